"""Times random loop nests with the plugin beside `clang -O3`.

Lists the nests that lose, and how well the estimate ranks the gains. Fails if
a result differs, if more than 1% run under 0.9, or if any runs under 0.75.
"""

import argparse
import json
import math
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from nests import Nest, Shape

HERE = Path(__file__).resolve().parent
FLAGS = ["-O3", "-ffp-contract=off", "-fPIC", "-shared", "-nostartfiles"]
NESTS_IN_FILE = 20
# A branch predictor may need hundreds of calls to learn the data.
ROUNDS, ROUNDS_AGAIN = 5, 100
SIDES = ("plain.so", "changed.so")
# The four places of a function in a cache line, and then as many of each in a page.
PADDINGS = (range(0, 64, 16), range(0, 4096, 208))
LOSS, BAD_LOSS, LOSERS_ALLOWED = 0.9, 0.75, 0.01
CODES = {
    "float": "f4",
    "double": "f8",
    "unsigned": "u4",
    "unsigned long": "u8",
    "short": "u2",
    "unsigned char": "u1",
}


@dataclass
class Case:
    nest: Nest
    shape: Shape
    plan: str
    estimate: float
    first_speed: float = 0
    speed: float = 0
    seconds: float = 0
    same: bool = True

    def __str__(self) -> str:
        sizes = "constant" if self.nest.fixed else "run-time"
        return (
            f"{self.speed:5.2f} (estimate {self.estimate:.1f}, {self.seconds * 1e9:.0f} ns) "
            f"seed {self.nest.seed}: {self.nest.family}, {self.nest.type}, "
            f"{sizes} {self.shape}: {self.plan}"
        )


def run(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"speed: {shlex.join(command)} ends with {done.returncode}\n{done.stderr}")
    return done.stdout


def read_plans(folder: Path) -> dict[str, tuple[str, float]]:
    """The loop rewrites and the estimated gain of each changed function."""
    plans = {}
    for report in folder.glob("*.json"):
        for function in json.loads(report.read_text())["functions"]:
            scops = [scop for scop in function["scops"] if not scop["refusal"]]
            if not scops:
                continue
            actions = [
                f"{action['kind']} {action['detail']}".strip()
                for scop in scops
                for action in scop["actions"]
                if action["kind"] in ("interchange", "distribute", "tile", "jam", "pack", "vectorize")
            ]
            before, after = (
                sum(scop[key] or math.inf for scop in scops)
                for key in ("cycles_before", "cycles_after")
            )
            plans[function["name"]] = (", ".join(actions) or "registers", before / after)
        report.unlink()
    return plans


def build(nests: list[Nest], flags: list[str], output: Path) -> None:
    run(["clang-22", *FLAGS, *flags, "-xc", "-", "-o", str(output)], "".join(map(Nest.source, nests)))


def time_cases(
    cases: list[Case], folder: Path, sides: tuple[str, str] = SIDES, rounds: int = ROUNDS
) -> list[tuple[float, float]]:
    """The seconds of a call on each side."""
    lines = [
        f"{case.nest.name} {CODES[case.nest.type]} {case.shape.data} "
        f"{case.nest.elements(case.shape)} {' '.join(map(str, (*case.shape.sizes, 1)[:3]))}\n"
        for case in cases
    ]
    command = [str(folder / name) for name in ("timer", *sides)]
    rows = run([*command, str(rounds)], "".join(lines)).splitlines()
    times = []
    for case, row in zip(cases, rows, strict=True):
        plain, changed, same = map(float, row.split())
        case.same &= bool(same)
        times.append((plain, changed))
    return times


def time_again(cases: list[Case], plain: list[str], ours: list[str], folder: Path, paddings: range) -> None:
    """Where a short loop lies in its cache line changes its time by a quarter,
    and whether the branch predictor learns the data depends on all the code's addresses.
    So this takes the mean over several places, with each side in its own process."""
    nests = list(dict.fromkeys(case.nest for case in cases))
    rounds = []
    for padding in paddings:
        place = ["-falign-functions=64", f"-fpatchable-function-entry={padding},{padding}"]
        build(nests, plain + place, folder / "plain.so")
        build(nests, ours + place, folder / "changed.so")
        # What one process leaves in the predictor can slow the next several times, so the best counts.
        timed = (time_cases(cases, folder, (side, side), ROUNDS_AGAIN) for side in 2 * SIDES)
        runs = [[min(both) for both in each] for each in timed]
        rounds.append([(min(times[0::2]), min(times[1::2])) for times in zip(*runs)])
    for case, times in zip(cases, zip(*rounds)):
        case.speed = statistics.geometric_mean(before / after for before, after in times)


def measure(nests: list[Nest], args: argparse.Namespace, folder: Path) -> list[Case]:
    plain = shlex.split(args.flags)
    ours = [*plain, f"-fpass-plugin={args.plugin.resolve()}"]
    build(nests, [*ours, "-mllvm", f"-polly-forward-report={folder}"], folder / "changed.so")
    plans = read_plans(folder)
    changed = [nest for nest in nests if nest.name in plans]
    build(changed, plain, folder / "plain.so")
    cases = [
        Case(nest, shape, *plans[nest.name])
        for nest in changed
        for shape in dict.fromkeys(nest.draw_shape() for _ in range(args.shapes))
    ]
    for case, (before, after) in zip(cases, time_cases(cases, folder)):
        case.seconds = before
        case.speed = case.first_speed = before / after
    for paddings in PADDINGS:
        if losers := [case for case in cases if case.speed < LOSS]:
            time_again(losers, plain, ours, folder, paddings)
    return cases


def ranks(values: list[float]) -> list[int]:
    ordered = sorted(values)
    return [ordered.index(value) for value in values]


def print_accuracy(label: str, cases: list[Case]) -> None:
    estimates, speeds = [case.estimate for case in cases], [case.speed for case in cases]
    if len(set(estimates)) < 2:
        return
    error = statistics.median(abs(math.log(e / s)) for e, s in zip(estimates, speeds))
    print(
        f"estimate, {len(cases)} cases with {label} sizes: rank correlation "
        f"{statistics.correlation(ranks(estimates), ranks(speeds)):.2f}, "
        f"median error a factor of {math.exp(error):.2f}"
    )


def summarize(cases: list[Case], drawn: int) -> bool:
    """Returns whether the plugin passes."""
    speeds = [case.speed for case in cases]
    print(
        f"{len(cases)} cases of {len({case.nest for case in cases})} changed nests, "
        f"of {drawn} drawn: geometric mean {statistics.geometric_mean(speeds):.2f}"
    )
    for label, each in (("first", [case.first_speed for case in cases]), ("again", speeds)):
        print(
            f"measured {label}: {sum(speed < LOSS for speed in each)} under {LOSS}, "
            f"{sum(speed < BAD_LOSS for speed in each)} under {BAD_LOSS}, worst {min(each):.2f}"
        )
    print_accuracy("constant", [case for case in cases if case.nest.fixed])
    print_accuracy("run-time", [case for case in cases if not case.nest.fixed])
    for case in cases:
        if not case.same:
            print(f"results differ: {case}")
    return (
        all(case.same for case in cases)
        and min(speeds) >= BAD_LOSS
        and sum(speed < LOSS for speed in speeds) <= LOSERS_ALLOWED * len(cases)
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run speed", description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=0, help="of the first nest")
    parser.add_argument("--count", type=int, default=100, help="changed nests to time")
    parser.add_argument("--shapes", type=int, default=1, help="to draw for each nest")
    parser.add_argument("--flags", default="-march=native", help="for both compilers")
    parser.add_argument("--list", type=float, default=LOSS, help="list cases under this speed")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one nest, and stop")
    args = parser.parse_args()
    if args.show is not None:
        print(Nest(args.show).source(), end="")
        return 0
    if not args.plugin.is_file():
        parser.error(f"there is no plugin at {args.plugin}")
    if min(args.count, args.shapes) < 1:
        parser.error("--count and --shapes must be at least 1")

    cases: list[Case] = []
    drawn = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(["clang-22", "-O2", str(HERE / "timer.c"), "-o", str(folder / "timer"), "-ldl"])
        while (missing := args.count - len({case.nest for case in cases})) > 0:
            if drawn > 10 * max(args.count, NESTS_IN_FILE):
                sys.exit(f"speed: the plugin changes too few of {drawn} nests")
            nests = [Nest(args.seed + drawn + at) for at in range(min(missing, NESTS_IN_FILE))]
            drawn += len(nests)
            for case in measure(nests, args, folder):
                cases.append(case)
                if case.speed < args.list:
                    print(case, flush=True)
    return not summarize(cases, drawn)


if __name__ == "__main__":
    sys.exit(main())
