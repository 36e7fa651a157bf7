package bolt

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"fortyrace/server/internal/store"
)

// residentBytes is how much of the store's file is in the process's resident memory.
func residentBytes(s *Store) int {
	_, mapping, _ := strings.Cut(string(must(os.ReadFile("/proc/self/smaps"))), s.file.db.Path()+"\n")
	_, field, _ := strings.Cut(mapping, "\nRss:")
	var kilobytes int
	must(fmt.Sscan(field, &kilobytes))
	return kilobytes << 10
}

func TestTheFileDoesNotStayInResidentMemory(t *testing.T) {
	const values, size = 256, 128 << 10
	s, ctx := open(t, t.TempDir()), t.Context()
	for i := range values {
		must(0, s.Put(ctx, fmt.Sprintf("%03d", i), make([]byte, size), 0))
	}
	must(0, s.flush())
	if resident := residentBytes(s); resident != 0 {
		t.Errorf("%d bytes are resident after a flush", resident)
	}
	must(0, s.Scan(ctx, store.KindValue, "", func(item store.Item) error {
		_, err := s.Get(ctx, item.Name)
		return err
	}))
	if resident := residentBytes(s); resident > values*size/2 {
		t.Errorf("%d bytes are resident after reading %d", resident, values*size)
	}
}
