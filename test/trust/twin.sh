#!/usr/bin/env bash
# twin.sh OUTPUT clang FLAGS... SOURCE
# Runs the kernels of twin.h without lifting at both positions, and then with lifting. Each run
# must print "ok", and without lifting each kernel must once reach the verdict that it names.
set -euo pipefail
# shellcheck source=test/checks.sh
source "$(dirname "$0")/../checks.sh" "$1" "${@:3}" -mllvm -polly-process-unprofitable

for way in early.false before-vectorizer.false before-vectorizer.true; do
  clang "${flags[@]}" -o "$out" -lm -mllvm -polly-position=${way%.*} -mllvm -polly-forward-lift=${way#*.} \
    -foptimization-record-passes=polly-forward -foptimization-record-file="$out.$way"
  "$out" | diff - <(echo ok)
done
verdicts=$(grep -oP '^KERNEL\(\K\w+, \w+' "${!#}")
for verdict in ${verdicts//, /:}; do
  expect_verdict "$out".{early,before-vectorizer}.false
done

if crosses; then
  run_on_aarch64 -mllvm -polly-forward-lift=false | diff - <(echo ok)
  note_crossing
fi
