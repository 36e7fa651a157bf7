#!/usr/bin/env bash
# Usage: fuzz.sh DURATION. Runs every fuzz test in turn, since go test fuzzes only one at a time.
set -euo pipefail
cd "$(dirname "$0")/.."

git grep --untracked -oE '^func Fuzz[A-Za-z0-9_]*' -- '*_test.go' | while IFS=: read -r file declaration; do
  name=${declaration#func }
  echo "==> $name in $file"
  go test -C "$(dirname "$file")" -run '^$' -fuzz "^$name\$" -fuzztime "$1" -fuzzminimizetime 2s </dev/null
done
