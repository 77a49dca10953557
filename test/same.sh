#!/usr/bin/env bash
# same.sh OUTPUT FLAGS... SOURCE
# Fails unless the program prints the same with the plugin as at -O0. Prints the
# plugin's remarks.
set -euo pipefail
# shellcheck source=test/checks.sh
source "$(dirname "$0")/checks.sh"
clang "${flags[@]}" -O0 -o "$out.reference" -lm
clang "${flags[@]}" -g -R{pass,pass-missed,pass-analysis}=polly-forward -fno-caret-diagnostics \
  -o "$out" -lm 2>&1
"$out.reference" >"$out.expected"
"$out" | diff "$out.expected" - >&2

if crosses; then
  run_on_aarch64 -O0 >"$out.expected"
  run_on_aarch64 | diff "$out.expected" - >&2
  note_crossing
fi
