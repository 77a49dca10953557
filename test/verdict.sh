#!/usr/bin/env bash
# verdict.sh OUTPUT FLAGS... --verdict=[FUNCTION:]NAME SOURCE
# Compiles once, to OUTPUT, and fails unless a nest has that verdict.
set -euo pipefail
# shellcheck source=test/checks.sh
source "$(dirname "$0")/checks.sh"
clang "${flags[@]}" -o "$out" -foptimization-record-passes=polly-forward -foptimization-record-file="$out.yaml"
expect_verdict "$out.yaml"
