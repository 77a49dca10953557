"""Speed over `clang -O3` of the benchmarks at tiny sizes, and at powers of two.

Where a short loop lies in its cache line changes its time by a quarter, so a
figure is the mean over the four places of a function. Fails under 0.9.
"""

import argparse
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path

import bench
from suites import HERE, Program, programs

ROUND = 0
PADDINGS = (0, 16, 32, 48)
SUITES = "kernels classic variants held-out slower staged staged-new spelled respelled".split()
LEAST_SECONDS, LOSS = 1e-3, 0.9


def make_sizable(folder: Path) -> None:
    """Copies the benchmarks, with the sizes and the number of calls left to the run."""
    shutil.copytree(HERE, folder)
    for path in folder.glob("*/*.[ch]*"):
        if path.suffix in (".c", ".cpp", ".h"):
            text = re.sub(
                r"volatile int \w+(##name)? = [^;]*",
                lambda sizes: re.sub(r"= ([^,]*)", r"= resized(\1)", sizes[0]),
                path.read_text(),
            )
            repeated = "#define kernel(...) REPEATED(kernel(__VA_ARGS__))\n"
            path.write_text(re.sub(r"^(?=int main\()", repeated, text, flags=re.M))


def build(program: Program, flags: list[str], folder: Path) -> list[Path]:
    def at(padding: int) -> Path:
        binary = Path(tempfile.mkdtemp(dir=folder), "forward", "program")
        place = ["-falign-functions=64", f"-fpatchable-function-entry={padding},{padding}"]
        bench.build(program, [*flags, *place, "-include", str(HERE / "sizes.h")], binary)
        return binary

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(at, PADDINGS))


def run_at(program: Program, binary: Path, size: int, calls: int) -> tuple[str, float]:
    os.environ.update(KERNEL_SIZE=str(size), KERNEL_CALLS=str(calls))
    return bench.run(binary, program)[:2]


def can_run(program: Program, binary: Path) -> bool:
    try:
        run_at(program, binary, 2, 1)
    except subprocess.CalledProcessError:
        return False
    return True


def measure(program: Program, pairs: list[tuple[Path, Path]], size: int, rounds: int) -> float:
    """Each pair is the binary without the plugin, and the one with it.
    Not a number if the kernel changes nothing at this size, as in a grid without an interior."""
    once = [run_at(program, binary, size, 1) for binary in pairs[0]]
    if once[0][0] != once[1][0]:
        sys.exit(f"sizes: the results of {program.name} differ at size {size}")
    if size > 0 and run_at(program, pairs[0][0], size, 0)[0] == once[0][0]:
        return math.nan
    if size == ROUND and once[0][1] > once[1][1]:
        return once[0][1] / once[1][1]
    calls = 1
    while run_at(program, pairs[0][0], size, calls)[1] < LEAST_SECONDS:
        calls *= 8
    best: dict[Path, float] = {}
    for _, pair in product(range(rounds), pairs[: 1 if size == ROUND else None]):
        for binary in pair:
            best[binary] = min(run_at(program, binary, size, calls)[1], best.get(binary, math.inf))
    return statistics.geometric_mean(best[old] / best[new] for old, new in pairs if old in best)


def print_row(label: str, speeds: list[float]) -> None:
    cells = (f"{'-':>7}" if math.isnan(speed) else f"{speed:7.2f}" for speed in speeds)
    print(f"{label:46}{''.join(cells)}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run sizes", description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help="regex on suite/name")
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=2, help="four times as many for a loser")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2, 4, 8, 16, 0], help="0: round; -1: usual")
    args = parser.parse_args()
    chosen = [
        each
        for each in programs()
        if each.suite in SUITES and not each.is_fortran
        if re.search(args.filter, f"{each.suite}/{each.name}")
    ]
    if not chosen:
        parser.error(f"no benchmark that can be sized matches '{args.filter}'")

    print(f"{'size':46}{''.join(f'{size:7}' for size in args.sizes)}")
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_sizable(folder / "bench")
        for each in chosen:
            each = replace(each, source=folder / "bench" / each.source.relative_to(HERE))
            plain = build(each, [], folder)
            ours = build(each, [f"-fpass-plugin={args.plugin.resolve()}"], folder)
            label = f"{each.suite}/{each.name}"
            if not re.search(r"resized|SIZE\(", each.source.read_text()) or not can_run(each, plain[0]):
                print(f"{label:46}cannot be sized")
                continue
            pairs, row = list(zip(plain, ours)), []
            for size in args.sizes:
                speed = measure(each, pairs, size, args.rounds)
                row.append(measure(each, pairs, size, 4 * args.rounds) if speed < LOSS else speed)
            rows.append(row)
            print_row(label, row)
    columns = [[cell for cell in column if not math.isnan(cell)] or [1] for column in zip(*rows)]
    print_row("geomean", [statistics.geometric_mean(column) for column in columns])
    print_row("worst", [min(column) for column in columns])
    return any(min(column) < LOSS for column in columns)


if __name__ == "__main__":
    sys.exit(main())
