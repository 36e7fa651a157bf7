package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
)

const repository = "../.."

// builds are the paths of the Fortyrace programs to measure.
type builds struct{ current, release string }

func (b builds) of(c contender) string {
	if c.isRelease() {
		return b.release
	}
	return b.current
}

// build compiles the working tree into a folder, and a git revision too unless that is empty.
func build(ctx context.Context, dir, revision string) (builds, error) {
	b := builds{current: filepath.Join(dir, "fortyrace")}
	steps := [][]string{{"go", "build", "-C", repository, "-o", b.current, "./cmd/fortyrace"}}
	if revision != "" {
		b.release = filepath.Join(dir, "fortyrace-release")
		archive := filepath.Join(dir, "release.tar")
		steps = append(steps,
			[]string{"git", "-C", repository, "archive", "--prefix=release/", "--output", archive, "--end-of-options", revision},
			[]string{"tar", "-x", "-f", archive, "-C", dir},
			[]string{"go", "build", "-C", filepath.Join(dir, "release"), "-o", b.release, "./cmd/fortyrace"},
		)
	}
	for _, step := range steps {
		if output, err := exec.CommandContext(ctx, step[0], step[1:]...).CombinedOutput(); err != nil {
			return b, fmt.Errorf("can't build Fortyrace (run the bench in server/bench): %s: %w\n%s", step[0], err, output)
		}
	}
	return b, nil
}
