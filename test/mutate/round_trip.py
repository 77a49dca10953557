"""Exports the plans of each source, imports them, and exports them again.

Fails unless the text and the object code stay the same and every plan is proved. Without
sources it takes the benchmarks.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent / "bench"
DRIVERS = {".c": "clang-22", ".cpp": "clang++-22", ".f90": "flang-22"}


def round_trip(source: Path, flags: list[str], folder: Path) -> tuple[int, list[str]]:
    """Returns the number of plans, and what went wrong."""

    def build(output: str, *options: str) -> str:
        words = [word for each in options for word in ("-mllvm", f"-polly-forward-{each}")]
        command = [DRIVERS[source.suffix], *flags, *words, "-c", str(source), "-o", output]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        return done.stderr[:500] if done.returncode else ""

    def plans(name: str) -> dict[str, str]:
        return {plan.name: plan.read_text() for plan in folder.glob(f"{name}/*")}

    if error := build("first.o", "export-plan=first", "report=."):
        return 0, [error]
    faults = [
        f"{scop['proof']}: {scop['proof_detail']}"
        for report in folder.glob("*.json")
        for function in json.loads(report.read_text())["functions"]
        for scop in function["scops"]
        if scop["proof"] != "proved" and (scop["proof"] or not scop["refusal"])
    ]
    if not plans("first"):
        return 0, faults
    if error := build("second.o", "import-plan=first", "export-plan=second"):
        return 0, [error]
    if plans("first") != plans("second"):
        faults.append("the text differs")
    if (folder / "first.o").read_bytes() != (folder / "second.o").read_bytes():
        faults.append("the object code differs")
    return len(plans("first")), faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--flags", default="-march=native", help="more for the compiler")
    parser.add_argument("sources", type=Path, nargs="*")
    args = parser.parse_args()
    flags = ["-O3", "-ffp-contract=off", f"-fpass-plugin={args.plugin.resolve()}"]
    sources = args.sources or sorted(each for each in BENCH.glob("*/*") if each.suffix in DRIVERS)
    total = failed = 0
    for source in sources:
        with tempfile.TemporaryDirectory() as name:
            count, faults = round_trip(source.resolve(), flags + args.flags.split(), Path(name))
        total += count
        failed += bool(faults)
        for fault in faults:
            print(f"{source}: {fault}", flush=True)
    print(f"round trip: {total} plans in {len(sources)} sources, {failed} failed")
    return bool(failed or not total)


if __name__ == "__main__":
    sys.exit(main())
