#!/usr/bin/env bash
# Usage: gotest.sh GOTESTSUM [go test's arguments]. Like go test, but a skipped test is a failure:
# a missing program must not pass for a working one.
set -euo pipefail

events=$(mktemp)
trap 'rm -f "$events"' EXIT

"$1" --format pkgname --format-hide-empty-pkg --jsonfile "$events" -- "${@:2}"
if grep -q '"Action":"skip".*"Test":' "$events"; then
  echo 'FAIL: the tests listed above were skipped, and here every test must run.' >&2
  exit 1
fi
