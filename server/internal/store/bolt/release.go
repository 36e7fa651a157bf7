package bolt

import "time"

// bbolt maps its file into memory, and every page that it touches would stay in
// the process's resident memory. So the pages are released as they mount up.
const (
	// releaseAfter is how many bytes views read between looks at the mapped pages. It is small
	// because the kernel maps dozens of pages for each one that is read.
	releaseAfter = 1 << 20
	// seekBytes is what a seek counts as, since it reads a page of its own.
	seekBytes = 4096
	// releaseEvery is the time between releases during a flush, whose reads are
	// made inside bbolt and cannot be counted.
	releaseEvery = 10 * time.Millisecond
)

// countRead notes bytes that were read from the file, and releases its pages when it is time.
func (c cursor) countRead(size int) {
	if c.file.readBytes.Add(int64(size)) >= releaseAfter {
		c.file.readBytes.Store(0)
		if pagesHaveMountedUp() {
			releasePages(c.tx)
		}
	}
}

// keepReleasing releases the file's pages until stop is called, and once more then.
func (f *file) keepReleasing() (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for last := false; !last; {
			select {
			case <-stopping:
				last = true
			case <-time.After(releaseEvery):
			}
			_ = f.view(releasePages) // damage is for the flush to report
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}
