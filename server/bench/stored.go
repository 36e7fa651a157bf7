package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
)

var usedMemory = regexp.MustCompile(`used_memory:(\d+)`)

// storedBytes is the memory that a site's Redis uses, or else the disk that its embedded store takes.
func (s site) storedBytes() (total int64, err error) {
	if s.redisURL != "" {
		info, err := exec.Command("redis-cli", "-u", s.redisURL, "info", "memory").Output()
		if found := usedMemory.FindSubmatch(info); found != nil {
			return strconv.ParseInt(string(found[1]), 10, 64)
		}
		return 0, fmt.Errorf("redis-cli didn't tell the memory in use: %q, %w", info, err)
	}
	files, err := os.ReadDir(s.dataDir())
	for _, file := range files {
		// A journal may have been removed since.
		if info, err := file.Info(); err == nil {
			total += info.Sys().(*syscall.Stat_t).Blocks * 512
		}
	}
	return total, err
}

func (s site) dataDir() string { return filepath.Join(s.dir, "data") }
