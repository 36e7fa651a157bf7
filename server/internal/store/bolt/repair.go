package bolt

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// damagedPrefix starts the name of a damaged original. Its report has the same name, with reportSuffix.
	damagedPrefix = fileName + ".damaged-"
	reportSuffix  = ".txt"
	rebuildName   = fileName + ".repairing"
	// maxLogged is how many lines of a report go in the log.
	maxLogged = 20
	// repairEvery is the least time from a repair that mended nothing to the next, as each reads the whole file.
	repairEvery = time.Minute
)

// withRepair calls do, and if that meets damage, repairs the file and calls it again. The caller holds no lock.
func (s *Store) withRepair(do func() error) error {
	repairs := s.repairs.Load()
	err := do()
	if !errors.Is(err, errSuspect) {
		return err
	}
	if err := s.repair(repairs, err); err != nil {
		return err
	}
	return do()
}

// repair replaces the file with a copy of all that is sound in it, unless there have been more than the
// given number of repairs. Writers wait for it, and so do the readers that have met the damage.
func (s *Store) repair(repairs int64, cause error) error {
	s.flushMu.Lock()
	defer s.flushMu.Unlock()
	switch {
	case s.released:
		return errClosed
	case s.repairs.Load() != repairs:
		return nil
	case time.Now().Before(s.nextRepair):
		return cmp.Or(s.unrepaired.get(), cause)
	}
	found, err := surveyFile(s.file)
	if err == nil && len(found.findings) == 0 {
		s.nextRepair = time.Now().Add(repairEvery)
		if p, ok := errors.AsType[*panicError](cause); ok {
			s.log.Error("a panic in the store, whose file is sound", "error", cause, "stack", string(p.stack))
		}
		s.unrepaired.set(nil)
		return cause
	}
	if err == nil {
		s.log.Warn("the store is damaged, and is being repaired", "file", filepath.Join(s.dir, fileName))
		if err = s.replaceFile(found); err != nil {
			err = fmt.Errorf("%s is damaged (%s), and the repair failed: %w", fileName, found.findings[0], err)
		}
	}
	if s.unrepaired.set(err); err != nil {
		s.nextRepair = time.Now().Add(repairEvery)
	}
	return err
}

// replaceFile also flushes, since the headers in the journal count parts that may be lost. The caller holds flushMu.
func (s *Store) replaceFile(found *survey) error {
	s.commitLock <- struct{}{}
	defer func() { <-s.commitLock }()
	flushed := s.journal.generation
	if len(s.recent.changes) == 0 {
		flushed--
	}
	path, rebuilt := filepath.Join(s.dir, fileName), filepath.Join(s.dir, rebuildName)
	defer os.Remove(rebuilt)
	losses, err := s.rebuild(rebuilt, found, flushed)
	if err != nil {
		return err
	}
	original := s.nameForOriginal()
	report := strings.Join(append(found.findings, losses...), "\n") + "\n"
	if err := os.WriteFile(original+reportSuffix, []byte(report), 0o600); err != nil {
		return errors.Join(err, os.Remove(original+reportSuffix))
	}
	copyOwner(path, rebuilt, original+reportSuffix)

	s.mu.Lock()
	defer s.mu.Unlock()
	// Windows cannot rename a file that is open. Its handles are closed whatever the error.
	_ = s.file.close()
	swapErr := swapFiles(path, rebuilt, original)
	f, _, err := openFile(path)
	if err == nil {
		s.file = f
	}
	if swapErr != nil {
		return errors.Join(swapErr, os.Remove(original+reportSuffix))
	}
	s.recent, s.flushing, s.sets = layer{changes: changes{}}, layer{}, map[string]*cachedSet{}
	if flushed == s.journal.generation {
		s.journal.next()
	}
	if err != nil {
		return err
	}
	s.repairs.Add(1)
	s.warnOf(readReport(original))
	return errors.Join(syncDir(s.dir), s.loadDueLocked())
}

// rebuild writes a new file with the sound keys and the journal's changes, and returns what has lost parts.
func (s *Store) rebuild(path string, found *survey, flushed int64) (losses []string, err error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	if err := createFile(path, meta{format: s.format, salt: s.journal.salt, checksums: s.file.checksums}); err != nil {
		return nil, markFull(err)
	}
	f, _, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.close()) }()
	if err := found.copyTo(f); err != nil {
		return nil, err
	}
	if err := errors.Join(f.save(s.flushing.changes, 0), f.save(s.recent.changes, 0)); err != nil {
		return nil, err
	}
	fixes, losses, err := reconcile(f, s.now().UnixMilli())
	if err != nil {
		return nil, err
	}
	// The second commit makes both of the file's heads describe the finished copy.
	return losses, errors.Join(f.save(fixes, flushed), f.save(nil, flushed))
}

func (s *Store) nameForOriginal() string {
	for at := s.now(); ; at = at.Add(time.Second) {
		name := filepath.Join(s.dir, damagedPrefix+at.UTC().Format("20060102-150405"))
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// swapFiles puts next at path, and keeps what was there as old. Where the
// file system has hard links, path is never missing, even in a crash.
func swapFiles(path, next, old string) error {
	undo := func() error { return os.Remove(old) }
	if os.Link(path, old) != nil {
		if err := os.Rename(path, old); err != nil {
			return err
		}
		undo = func() error { return os.Rename(old, path) }
	}
	if err := os.Rename(next, path); err != nil {
		return errors.Join(err, undo())
	}
	return nil
}

// Damage returns a warning for each thing that repairs have found, for as long as the damaged originals are kept.
func (s *Store) Damage() (warnings []string) {
	files, _ := os.ReadDir(s.dir) // what can't be listed can't be reported
	for _, file := range files {
		if name := file.Name(); strings.HasPrefix(name, damagedPrefix) && !strings.HasSuffix(name, reportSuffix) {
			warnings = append(warnings, readReport(filepath.Join(s.dir, name))...)
		}
	}
	return warnings
}

func readReport(original string) []string {
	warnings := []string{fmt.Sprintf("the store was damaged and has been repaired; the original is kept as %s, and this warning is repeated until that is moved or deleted", original)}
	report, _ := os.ReadFile(original + reportSuffix) // the operator may have deleted it
	for line := range strings.Lines(string(report)) {
		if len(warnings) > maxLogged {
			return append(warnings, "the rest of the damage is listed in "+original+reportSuffix)
		}
		warnings = append(warnings, "in the damaged store, "+strings.TrimSpace(line))
	}
	return warnings
}

func (s *Store) warnOf(warnings []string) {
	for _, warning := range warnings {
		s.log.Warn(warning)
	}
}
