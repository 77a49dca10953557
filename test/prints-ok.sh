#!/usr/bin/env bash
# prints-ok.sh OUTPUT FLAGS... [--verdict=[FUNCTION:]NAME] SOURCE
# Runs the program at both positions, with and without the cost model, and with
# Polly's own DeLICM and scheduler in the place of our steps. It must print "ok"
# each time, and our steps must once reach the verdict, by default Optimised.
set -euo pipefail
# shellcheck source=test/checks.sh
source "$(dirname "$0")/checks.sh"

for position in early before-vectorizer; do
  for forced in false true; do
    for ours in true false; do
      clang "${flags[@]}" -o "$out" -mllvm -polly-position=$position \
        -mllvm -polly-process-unprofitable=$forced \
        -mllvm -polly-forward-homes=$ours -mllvm -polly-forward-order=$ours \
        -foptimization-record-passes=polly-forward -foptimization-record-file="$out.$position.$forced.$ours"
      "$out" | grep -w ok
    done
  done
done
expect_verdict "$out".{early,before-vectorizer}.{false,true}.true

if crosses; then
  run_on_aarch64 -mllvm -polly-process-unprofitable | grep -w ok
  note_crossing
fi
