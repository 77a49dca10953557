"""Compares random kernels, or csmith programs, with the plugin and at -O0.

A seed fixes both the kernel and its options. A failing kernel is saved, with
its command, and reduced by cvise.
"""

import argparse
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import generate

HERE = Path(__file__).resolve().parent
CLANG = ["clang-22", "-w", "-ffp-contract=off", f"-I{HERE}", "-I/usr/include/csmith"]
BATCH = 20
COMPILE_SECONDS = 120
RUN_SECONDS = 30


@dataclass
class Tally:
    ran: int = 0
    fired: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    without_plugin: int = 0


def options_for(batch: int, plugin: Path, verify: float) -> list[str]:
    dice = random.Random(batch)
    flags = [dice.choice(["-O1", "-O2", "-O3", "-O3", "-O3"]), f"-fpass-plugin={plugin}"]
    flags += [flag for flag in ("-g", "-march=native") if dice.random() < 0.4]
    chances = {
        "-polly-process-unprofitable": 0.6,
        "-polly-position=early": 0.2,
        "-polly-parallel": 0.12,
        "-polly-parallel-force": 0.3,
        "-polly-invariant-load-hoisting": 0.12,
        f"-polly-forward-max-ops={int(10 ** dice.uniform(0, 4))}": 0.1,
        "-polly-forward-homes=false": 0.05,
        "-polly-forward-order=false": 0.04,
        "-polly-forward-sizes=false": 0.05,
        "-polly-forward-verify": verify,
        # LLVM's own pass forwards across narrow stores.
        "-opt-disable=loop-load-elim": 1,
    }
    for option, chance in chances.items():
        if dice.random() < chance:
            flags += ["-mllvm", option]
    return flags


def attempt(command: list[str], folder: Path, seconds: int) -> tuple[str, str]:
    """Returns what went wrong, if anything, and the output."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            text=True,
            timeout=seconds,
            env=os.environ | {"OMP_NUM_THREADS": "2", "OMP_WAIT_POLICY": "passive"},
        )
    except subprocess.TimeoutExpired:
        return "time-out", ""
    return (f"exit {done.returncode} {done.stderr[:300]}" if done.returncode else ""), done.stdout


def check_kernels(source: Path, flags: list[str], harness: Path) -> str:
    """Returns the failure, if any. Builds in the source's folder."""
    folder = source.parent
    reference = [*CLANG, "-O0", "-DREFERENCE=1", "-c", source.name, "-o", "reference.o"]
    subprocess.run(reference, cwd=folder, check=True)
    build = [*CLANG, *flags, "-c", source.name, "-o", "tested.o"]
    if failure := attempt(build, folder, COMPILE_SECONDS)[0]:
        return f"compile: {failure}"
    link = ["clang-22", str(harness), "reference.o", "tested.o", "-lm", "-lgomp"]
    subprocess.run(link, cwd=folder, check=True)
    failure = attempt(["./a.out"], folder, RUN_SECONDS)[0]
    return failure and f"mismatch: {failure}"


def count_actions(folder: Path, tally: Tally) -> None:
    """Counts only what reached generated code."""
    for report in folder.glob("*.json"):
        for function in json.loads(report.read_text())["functions"]:
            kept = [scop for scop in function["scops"] if not scop["refusal"]]
            tally.fired["(SCoPs generated)"] += len(kept)
            for part in kept + [function["preparation"]] * bool(kept):
                tally.fired.update(action["kind"] for action in part["actions"])


def without_plugin(flags: list[str]) -> list[str]:
    return [*flags, "-mllvm", "-polly-forward=false"]


def reduce(source: Path, flags: list[str], harness: Path, failure: str) -> None:
    """Deletes lines only, which cannot introduce undefined behaviour."""
    script = source.with_suffix(".sh")
    check = f"import fuzz, pathlib as p, sys; sys.exit(not fuzz.check_kernels(p.Path({source.name!r}), {flags!r}, p.Path({str(harness)!r})).startswith({failure[:8]!r}))"  # noqa: E501
    command = ["env", f"PYTHONPATH={HERE}", sys.executable, "-c", check]
    script.write_text(f"#!/bin/sh\ngrep -q 'return total' {source.name} && {shlex.join(command)}\n")
    script.chmod(0o755)
    passes = source.with_suffix(".passes")
    lines = [{"pass": "lines", "arg": "None"}]
    passes.write_text(json.dumps({"first": [], "main": lines, "last": []}))
    cvise = ["cvise", "--tidy", "--pass-group-file", passes.name, script.name, source.name]
    subprocess.run(cvise, cwd=source.parent, capture_output=True, check=False)


def run_batch(batch: int, args: argparse.Namespace, harness: Path) -> Tally:
    seeds = range(batch * BATCH, (batch + 1) * BATCH)
    flags = options_for(batch, args.plugin, args.verify)
    tally = Tally(ran=len(seeds))
    with tempfile.TemporaryDirectory() as name:
        source = Path(name, "kernels.c")
        source.write_text(generate.program(seeds))
        report = ["-mllvm", f"-polly-forward-report={name}"]
        whole = check_kernels(source, flags + report, harness)
        count_actions(source.parent, tally)
        for seed in seeds if whole else ():
            source.write_text(generate.program(range(seed, seed + 1)))
            if not (failure := check_kernels(source, flags, harness)):
                continue
            if check_kernels(source, without_plugin(flags), harness):
                tally.without_plugin += 1
                continue
            args.failures.mkdir(parents=True, exist_ok=True)
            saved = args.failures / f"kernel{seed}.c"
            saved.write_text(source.read_text())
            if args.reduce:
                reduce(saved, flags, harness, failure)
            tally.failures.append(f"{shlex.join([*CLANG, *flags, '-c', str(saved)])}\n  {failure}")
    if whole and not tally.failures and not tally.without_plugin:
        tally.failures.append(f"seeds {seeds} fail only together: {whole}")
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
        count_actions(folder, tally)
        if got != wanted and output(without_plugin(flags), RUN_SECONDS) != wanted:
            tally.without_plugin += 1
        elif got != wanted:
            tally.failures.append(f"{shlex.join(csmith)}; {shlex.join(flags)}\n  {got}")
        return tally


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run fuzz", description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--count", type=int, default=20000)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--csmith", action="store_true", help="csmith programs instead")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--verify", type=float, default=0.25, help="share with the verifier")
    parser.add_argument("--failures", type=Path, default=Path("build/fuzz-failures"))
    parser.add_argument("--no-reduce", dest="reduce", action="store_false")
    args = parser.parse_args()
    args.plugin = args.plugin.resolve()

    size, work = (1, run_csmith) if args.csmith else (BATCH, run_batch)
    units = range(args.seed // size, -(-(args.seed + args.count) // size))
    total = Tally()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(args.jobs) as pool:
        harness = Path(name, "harness.o")
        subprocess.run([*CLANG, "-O2", "-c", HERE / "harness.c", "-o", harness], check=True)
        for done, tally in enumerate(pool.map(lambda unit: work(unit, args, harness), units), 1):
            total.ran += tally.ran
            total.fired += tally.fired
            total.failures += tally.failures
            total.without_plugin += tally.without_plugin
            for failure in tally.failures:
                print(f"FAILED {failure}", flush=True)
            if done % 25 == 0:
                print(f"{done * size}/{args.count}: {len(total.failures)} failed", flush=True)
    for kind, count in sorted(total.fired.items()):
        print(f"{count:8} {kind}")
    if total.without_plugin:
        print(f"{total.without_plugin} fail without the plugin too")
    print(f"fuzz: {total.ran - len(total.failures)} passed, {len(total.failures)} failed")
    return bool(total.failures)


if __name__ == "__main__":
    sys.exit(main())
