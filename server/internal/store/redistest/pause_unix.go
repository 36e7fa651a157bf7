//go:build unix

package redistest

import "syscall"

// Pause makes the process hang, with its connections open, until resume.
func (s *Server) Pause() (resume func()) {
	signal := func(signal syscall.Signal) {
		if err := s.process.Signal(signal); err != nil {
			s.t.Errorf("Redis missed a signal: %v", err)
		}
	}
	signal(syscall.SIGSTOP)
	return func() { signal(syscall.SIGCONT) }
}
