#!/usr/bin/env bash
# prints-ok.sh OUTPUT FLAGS... SOURCE
# Runs the program at both positions, with and without the cost model, and with
# Polly's own DeLICM and scheduler in the place of our steps.
set -euo pipefail
out=$1
shift
for position in early before-vectorizer; do
  for forced in false true; do
    for ours in true false; do
      clang "$@" -o "$out" -mllvm -polly-position=$position \
        -mllvm -polly-process-unprofitable=$forced \
        -mllvm -polly-forward-homes=$ours -mllvm -polly-forward-order=$ours
      "$out" | grep -w ok
    done
  done
done
