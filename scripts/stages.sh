#!/usr/bin/env bash
# Runs make targets and times them. Each argument is a lane of targets that run in order, and the
# lanes run side by side. Every target runs even if another fails; its output is shown when it ends.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

run_lane() {
  for stage in $1; do
    local began=$SECONDS verdict=ok
    echo "==> $stage began"
    make --silent "$stage" >"$logs/$stage" 2>&1 </dev/null || verdict=FAILED
    printf '%-14s %-7s %4d s\n' "$stage" $verdict $((SECONDS - began)) >"$logs/$stage.verdict"
    printf '==> %s\n' "$(cat "$logs/$stage.verdict" "$logs/$stage")"
  done
}

# Each lane gets a process group, so that an interrupt ends all that it started.
lanes=()
set -m
for lane; do
  run_lane "$lane" &
  lanes+=($!)
done
set +m
trap 'for lane in "${lanes[@]}"; do kill -INT -- "-$lane" 2>/dev/null; done; wait; exit 130' INT TERM
wait

echo
passed=0 failed=0
for stage in $*; do
  cat "$logs/$stage.verdict"
  if grep -q ' ok ' "$logs/$stage.verdict"; then ((passed += 1)); else ((failed += 1)); fi
done
printf '%-22s %4d s\n' 'in all' $SECONDS
echo "stages: $passed passed, $failed failed"
[ $failed = 0 ]
