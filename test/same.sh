#!/usr/bin/env bash
# same.sh OUTPUT FLAGS... SOURCE
# Fails unless the program prints the same with the plugin as at -O0. Prints the
# plugin's remarks.
set -euo pipefail
out=$1
shift
clang "$@" -O0 -o "$out.reference" -lm
clang "$@" -g -R{pass,pass-missed,pass-analysis}=polly-forward -fno-caret-diagnostics \
  -o "$out" -lm 2>&1
"$out.reference" >"$out.expected"
"$out" | diff "$out.expected" - >&2
