"""Runs a benchmark under sanitizers: it must report nothing, and keep its checksum."""

import os
import re
import subprocess
from pathlib import Path

from suites import DRIVERS, Program

# UBSan's checks keep the plugin from many nests, so ASan also runs alone.
SANITIZERS = ["address", "address,undefined"]


def check(program: Program, flags: list[str], plugin: list[str], folder: Path) -> tuple[list[str], list[int]]:
    """Returns the failures, and the number of optimised nests under each of SANITIZERS."""
    command = [DRIVERS[program.source.suffix][0], *flags, *program.defines, str(program.source)]
    command += program.libraries
    command += ["-fopenmp"] * program.uses_openmp + ["-o", str(folder / "program")]
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0", "OMP_NUM_THREADS": "1"}

    def outcome(extra: list[str]) -> tuple[str, int]:
        built = subprocess.run(command + extra, capture_output=True, text=True)
        if built.returncode:
            return f"no compile: {built.stderr[:300]}", 0
        ran = subprocess.run([folder / "program"], capture_output=True, text=True, env=environment)
        printed = re.sub(r"seconds.*\n", "", ran.stdout) + ran.stderr[:300]
        return f"exit {ran.returncode}: {printed}", built.stderr.count("loop nest optimised")

    wanted = outcome([])[0]
    failures, counts = [] if wanted.startswith("exit 0") else [wanted], []
    for names in SANITIZERS:
        sanitized = [f"-fsanitize={names}", "-fno-sanitize-recover=all", "-Rpass=polly-forward"]
        got, count = outcome(plugin + sanitized)
        counts.append(count)
        if got != wanted:
            failures.append(f"{names}: {got}")
    return failures, counts
