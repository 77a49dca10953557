"""Compares random kernels, or csmith programs, with the plugin and at -O0.

A seed fixes both the kernel and its options. A failing kernel is saved, with
its command, and reduced by cvise.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import generate
from check import CLANG, COMPILE_SECONDS, HERE, RUN_SECONDS, attempt, build_harness, check
from generate import BATCH
from options import COUNTING, options_for, without_plugin
from tally import Tally


def reduce(source: Path, flags: list[str], harness: Path, failure: str) -> None:
    """Deletes lines only, and keeps the kind of failure."""
    script = source.with_suffix(".sh")
    command = [sys.executable, str(HERE / "check.py"), str(harness), failure.split()[0], source.name, *flags]
    script.write_text(f"#!/bin/sh\n{shlex.join(command)}\n")
    script.chmod(0o755)
    passes = source.with_suffix(".passes")
    lines = [{"pass": "lines", "arg": "None"}]
    passes.write_text(json.dumps({"first": [], "main": lines, "last": []}))
    cvise = ["cvise", "--tidy", "--pass-group-file", passes.name, script.name, source.name]
    subprocess.run(cvise, cwd=source.parent, capture_output=True, check=False)


def function_at(place: str, source: Path) -> str:
    """A place is a line, or without debug information a function."""
    if not place.isdigit():
        return place
    before = "".join(source.read_text().splitlines()[: int(place)])
    return "".join(re.findall(r"TESTED [^(]*\((\w+)", before)[-1:])


def run_batch(batch: int, args: argparse.Namespace, harness: Path) -> Tally:
    seeds = range(batch * BATCH, (batch + 1) * BATCH)
    named = [family for family in generate.FAMILIES if family.name == args.family]
    family = named[0] if named else generate.family_of(batch)
    flags = options_for(batch, args.plugin, args.verify)
    tally = Tally(ran=len(seeds))

    def record(seed: int, failure: str) -> None:
        args.failures.mkdir(parents=True, exist_ok=True)
        saved = args.failures.resolve() / f"{family.name}{seed}{family.suffix}"
        saved.write_text(generate.program(family, [seed]))
        if args.reduce and failure != "refuted":
            reduce(saved, flags, harness, failure)
        tally.failures.append(f"{shlex.join([*CLANG, *flags, '-c', str(saved)])}\n  {failure}")

    with tempfile.TemporaryDirectory() as name:
        source = Path(name, f"kernels{family.suffix}")
        source.write_text(generate.program(family, seeds))
        whole = check(source, [*flags, "-mllvm", f"-polly-forward-report={name}"], harness)
        tally.totals.update({"cases compared": whole.compared, "cases dropped as undefined": whole.dropped})
        optimised, refuted = tally.read_reports(source.parent)
        running = {function_at(place, source) for place in whole.new_code_ran}
        for seed in seeds:
            shapes = family.kernel(seed).shapes | {f"({family.name})"}
            tally.shapes.update(shapes)
            if f"body{seed}" in optimised:
                tally.optimised_shapes.update(shapes)
                tally.counting_shapes.update(shapes if COUNTING in flags and not whole.of_file else ())
                tally.running_shapes.update(shapes if f"body{seed}" in running else ())
            if f"body{seed}" in refuted:
                record(seed, "refuted")
            elif whole.of_file or seed in whole.of_seeds:
                source.write_text(generate.program(family, [seed]))
                if not (failure := check(source, flags, harness).failure()):
                    continue
                faulty_generator = failure.startswith(("invalid", "reference"))
                if not faulty_generator and check(source, without_plugin(flags), harness).failure():
                    tally.without_plugin.append(seed)
                else:
                    record(seed, failure)
    if whole.failure() and not tally.failures and not tally.without_plugin:
        tally.failures.append(f"seeds {seeds} fail only together: {whole.failure()}")
    return tally


def run_csmith(seed: int, args: argparse.Namespace, _harness: Path) -> Tally:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shape = ["--no-volatiles", "--no-jumps", "--max-funcs", "4"] if seed % 2 else []
        csmith = ["csmith", "--seed", str(seed), *shape, "-o", "random.c"]
        subprocess.run(csmith, cwd=folder, check=True)

        def output(flags: list[str], seconds: int) -> tuple[str, str]:
            build = [*CLANG, *flags, "random.c", "-lgomp"]
            failure = attempt(build, folder, COMPILE_SECONDS)[0]
            return (failure, "") if failure else attempt(["./a.out"], folder, seconds)

        wanted = output(["-O0"], 1)
        if wanted[0]:  # csmith does not promise that a program ends.
            return Tally()
        tally = Tally(ran=1)
        flags = options_for(seed, args.plugin, args.verify)
        got = output([*flags, "-mllvm", f"-polly-forward-report={name}"], RUN_SECONDS)
        refuted = tally.read_reports(folder)[1]
        if got != wanted and output(without_plugin(flags), RUN_SECONDS) != wanted:
            tally.without_plugin.append(seed)
        elif got != wanted or refuted:
            tally.failures.append(f"{shlex.join(csmith)}; {shlex.join(flags)}\n  {refuted or got}")
        return tally


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run fuzz", description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--count", type=int, default=20000)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--family", choices=[family.name for family in generate.FAMILIES])
    parser.add_argument("--csmith", action="store_true", help="csmith programs instead")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--verify", type=float, default=0.1, help="share with the verifier")
    parser.add_argument("--failures", type=Path, default=Path("build/fuzz-failures"))
    parser.add_argument("--no-reduce", dest="reduce", action="store_false")
    args = parser.parse_args()
    args.plugin = args.plugin.resolve()
    if not args.plugin.is_file():
        parser.error(f"no plugin at {args.plugin}")

    size, work = (1, run_csmith) if args.csmith else (BATCH, run_batch)
    units = range(args.seed // size, -(-(args.seed + args.count) // size))
    total = Tally()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(args.jobs) as pool:
        build_harness(Path(name))
        for done, tally in enumerate(pool.map(lambda unit: work(unit, args, Path(name)), units), 1):
            total.add(tally)
            for failure in tally.failures:
                print(f"FAILED {failure}", flush=True)
            if done % 25 == 0:
                print(f"{done * size}/{args.count}: {len(total.failures)} failed", flush=True)
    total.print()
    return bool(total.failures)


if __name__ == "__main__":
    sys.exit(main())
