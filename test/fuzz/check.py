"""Builds a file of kernels twice, and runs the harness on it.

As a script, `check.py HARNESS KIND SOURCE FLAGS...` succeeds if the file fails in that way.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
CLANG = ["clang-22", "-w", "-ffp-contract=off", f"-I{HERE}", "-I/usr/include/csmith"]
REFERENCE = ["-O0", "-DREFERENCE=1", "-fsanitize=signed-integer-overflow,integer-divide-by-zero,vla-bound"]
REFERENCE += ["-fsanitize-trap=all"]
COMPILE_SECONDS = 120
RUN_SECONDS = 30


@dataclass
class Outcome:
    """Each failure starts with one word for its kind."""

    of_file: str = ""
    of_seeds: dict[int, str] = field(default_factory=dict)
    compared: int = 0
    dropped: int = 0
    # Lines or functions, if the program counts.
    new_code_ran: list[str] = field(default_factory=list)

    def failure(self) -> str:
        return self.of_file or next(iter(self.of_seeds.values()), "")


def attempt(command: list[str], folder: Path, seconds: int, team: int = 2) -> tuple[str, str]:
    """Returns what went wrong, if anything, and the output."""
    threads = {"OMP_NUM_THREADS": str(team), "OMP_WAIT_POLICY": "passive"}
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, timeout=seconds, env=os.environ | threads
        )
    except subprocess.TimeoutExpired:
        return "time-out", ""
    failure = f"exit {done.returncode} {done.stderr[:300]}" if done.returncode else ""
    return failure, done.stdout + done.stderr


def build_harness(folder: Path) -> None:
    subprocess.run([*CLANG, "-O2", "-c", HERE / "harness.c"], cwd=folder, check=True)
    subprocess.run([*CLANG, "-O0", "-c", HERE / "containers.cpp"], cwd=folder, check=True)


def check(source: Path, flags: list[str], harness: Path) -> Outcome:
    """Builds in the source's folder."""
    folder = source.parent
    defines = [flag for flag in flags if flag.startswith("-D")]
    for kind, options in (("reference", REFERENCE + defines), ("tested", flags)):
        build = [*CLANG, *options, "-c", source.name, "-o", f"{kind}.o"]
        if failure := attempt(build, folder, COMPILE_SECONDS)[0]:
            return Outcome(f"{kind}-compile {failure}")
    # The linker keeps the first copy of a template, which is to be the reference's.
    objects = [str(harness / "harness.o"), "reference.o", "tested.o", "-lm", "-lgomp"]
    objects += [str(harness / "containers.o"), "-lstdc++"] * (source.suffix == ".cpp")
    subprocess.run(["clang-22", *objects], cwd=folder, check=True)
    failure, output = attempt(["./a.out"], folder, RUN_SECONDS, 3 if "-O3" in flags else 2)
    outcome = Outcome(failure and f"crash {failure}")
    outcome.new_code_ran = re.findall(r"^polly-forward: [^:]*:(\w+): the new code ran", output, re.M)
    for line in [] if failure else re.findall(r"^\d+ .*", output, re.M):
        seed, compared, dropped, *verdict = line.split(maxsplit=3)
        outcome.compared += int(compared)
        outcome.dropped += int(dropped)
        outcome.of_seeds |= {int(seed): each for each in verdict}
    return outcome


if __name__ == "__main__":
    found = check(Path(sys.argv[3]).resolve(), sys.argv[4:], Path(sys.argv[1])).failure()
    print(found)
    sys.exit(not found.startswith(sys.argv[2]))
