# shellcheck shell=bash
# What the test scripts share. Each takes the path of its program, then flags.
out=$1
verdict=Optimised
flags=()
for word in "${@:2}"; do
  if [[ $word == --verdict=* ]]; then verdict=${word#*=}; else flags+=("$word"); fi
done

# expect_verdict RECORD...
# Fails unless a nest has the verdict [FUNCTION:]NAME, which is Optimised or a refusal.
# Without a function, any but main will do.
expect_verdict() {
  local found
  found=$(awk '/^Pass:/ { pass = $2 } /^Name:/ { name = $2 } /^Function:/ { symbol = $2 }
    pass == "polly-forward" && /^  - String: +.loop nest (optimised|left)/ { print symbol ":" name }' "$@")
  if [[ $verdict == *:* ]]; then
    grep -qx -- "$verdict" <<<"$found" && return
  else
    grep -v '^main:' <<<"$found" | grep ":$verdict\$" >/dev/null && return
  fi
  printf 'expected the verdict %s, but found:\n%s\n' "$verdict" "$(sort -u <<<"$found")" >&2
  return 1
}

# run_on_aarch64 FLAGS...
# Builds the program for AArch64 and runs it. Its remarks go to $out.aarch64.log.
run_on_aarch64() {
  clang --target=aarch64-linux-gnu "${flags[@]/#-march=native/-mcpu=neoverse-v1}" "$@" \
    -o "$out.aarch64" -lm -Rpass=polly-forward 2>"$out.aarch64.log" || { cat "$out.aarch64.log" >&2 && return 1; }
  qemu-aarch64 -L /usr/aarch64-linux-gnu "$out.aarch64"
}

# Whether this run is one for AArch64, and the flags need nothing that only the host has.
crosses() {
  [[ ${CROSS_LOG:-} ]] || return 1
  local host_only=' -(m(32|avx|sse|fma|no-|tune|prefer|arch=[^n])|fsanitize|fopenmp|stdlib|-target)'
  [[ " ${flags[*]}" =~ $host_only ]] || return 0
  echo "host-only $out" >>"$CROSS_LOG"
  return 1
}

note_crossing() {
  local state=unchanged
  if grep -q 'loop nest optimised' "$out.aarch64.log"; then state=optimised; fi
  echo "$state $out" >>"$CROSS_LOG"
}
