"""Run time and compile time of the plugin beside its peers.

All compilers' binaries of one program run in turn, several rounds over, and
the fastest run of each counts. Figures are ratios to `clang -O3`. Where
a program has a clean spelling, "of clean" is the plugin's speed on the program
over its speed on that spelling; "of OpenBLAS" is its share of the library's speed.
"""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import sanitize
from suites import DRIVERS, HERE, Program, programs, shrink

FLAGS = ["-O3", "-march=native", "-ffp-contract=off"]
MEMORY_CAP = 4 << 30
COMPILE_SECONDS = 120
SMALL_REPEATS = 25


@dataclass
class Result:
    suite: str
    name: str
    compile_seconds: dict[str, float] = field(default_factory=dict)
    run_seconds: dict[str, float] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)
    untouched: list[str] = field(default_factory=list)
    # Builds whose object code is that of "forward".
    as_forward: list[str] = field(default_factory=list)

    def add_time(self, name: str, seconds: float) -> None:
        self.run_seconds[name] = min(seconds, self.run_seconds.get(name, seconds))

    def speed(self, config: str) -> float:
        """Object code that is the same as O3's, byte for byte, differs by noise only."""
        if config in self.untouched:
            return 1.0
        return self.run_seconds["O3"] / self.run_seconds[config]

    def ratios(self) -> dict[str, float]:
        """The plugin's speed over that of the clean spelling, and of another build of it."""
        times = self.run_seconds
        pairs = {name: (name, "forward") for name in ("clean", "baseline", "OpenBLAS")}
        pairs["one thread"] = ("forward", "forward-threads")
        return {
            label: 1.0 if {old, new} <= set(self.as_forward) else times[old] / times[new]
            for label, (old, new) in pairs.items()
            if old in times and new in times
        }


def mllvm(*options: str) -> list[str]:
    return [word for option in options for word in ("-mllvm", option)]


def configurations(plugin: Path) -> dict[str, list[str]]:
    ours = [f"-fpass-plugin={plugin}"]
    return {
        "O3": [],
        "polly": mllvm("-polly"),
        "early": mllvm("-polly", "-polly-position=early"),
        "gcc": [],
        "rewritten": ["-DREWRITTEN"],
        "forward": ours,
        "no-registers": ours + mllvm("-polly-forward-registers=false"),
        "polly-threads": mllvm("-polly", "-polly-parallel"),
        "forward-threads": ours + mllvm("-polly-parallel"),
    }


def build(program: Program, flags: list[str], binary: Path) -> float:
    """Returns the processor time of compiling, without linking. The folder is named for the config."""
    config = binary.parent.name
    binary.parent.mkdir()
    openmp = ["-fopenmp"] * program.uses_openmp
    driver = DRIVERS[program.source.suffix][config == "gcc"]
    target = binary.with_suffix(".o")
    command = [driver, *FLAGS, *flags, *openmp, *program.defines, "-c", str(program.source)]
    limits = ["prlimit", f"--as={MEMORY_CAP}", f"--cpu={COMPILE_SECONDS}"]
    compiler = subprocess.Popen([*limits, *command, "-o", str(target)], cwd=binary.parent)
    _, status, usage = os.wait4(compiler.pid, 0)
    if status:
        sys.exit(f"bench: {config} cannot compile {program.source}")
    libraries = [*program.libraries, *openmp] + ["-lgomp"] * config.endswith("threads")
    # An idle thread slows a program that would start none: page faults interrupt it.
    if config.endswith("threads") and b"GOMP_" in target.read_bytes():
        starter = str(binary.with_name("start.o"))
        subprocess.run(["clang-22", "-c", str(HERE / "start_threads.c"), "-o", starter], check=True)
        libraries.insert(0, starter)
    subprocess.run([driver, str(target), "-o", str(binary), *libraries], check=True)
    return processor_time(usage)


def processor_time(usage: resource.struct_rusage) -> float:
    return usage.ru_utime + usage.ru_stime


def run(binary: Path, program: Program) -> tuple[str, float, list[float]]:
    """Returns the checksum, the seconds, and those of the library if it was timed."""
    started = time.perf_counter()
    # Stock Polly packs matrices into buffers of many MiB on the stack.
    command = ["prlimit", "--stack=unlimited", str(binary)] + ["time"] * program.timed_outside
    environment = os.environ | ({"OMP_NUM_THREADS": "1"} if program.uses_openmp else {})
    if binary.parent.name.endswith("threads"):
        environment["OMP_PROC_BIND"] = "true"
    output = subprocess.run(command, check=True, capture_output=True, text=True, env=environment).stdout
    if program.timed_outside:
        return output, time.perf_counter() - started, []
    seconds = min(map(float, re.findall(r"seconds +(\S+)", output)))
    library = [float(each) for each in re.findall(r"library +(\S+)", output)]
    return re.findall(r"checksum +(\S+)", output)[-1], seconds, library


def measure(program: Program, configs: dict[str, list[str]], rounds: int, jobs: int) -> Result:
    result = Result(program.suite, program.name)
    builds = {name: (program, flags) for name, flags in configs.items()}
    if program.clean and "forward" in configs:
        builds["clean"] = (program.clean, configs["forward"])
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(jobs) as pool:
        times = pool.map(lambda name: build(*builds[name], Path(folder, name, "program")), builds)
        result.compile_seconds = dict(zip(builds, times))
        objects = {name: Path(folder, name, "program.o").read_bytes() for name in configs}
        result.untouched = [name for name in configs if objects[name] == objects["O3"]]
        result.as_forward = [name for name in configs if objects[name] == objects.get("forward")]
        for turn in range(rounds):
            for name in builds:
                if turn and program.is_dense and name == "O3":
                    continue
                checksum, seconds, library = run(Path(folder, name, "program"), program)
                if result.checksums.setdefault(name, checksum) != checksum:
                    result.checksums[name] = "unstable"
                result.add_time(name, seconds)
                if library and name == "forward":
                    result.add_time("OpenBLAS", min(library))
    return result


def print_row(label: str, speeds: list[str], seconds: list[float], notes: dict[str, float]) -> None:
    cells = "".join(f"{cell:>9}" for cell in speeds)
    costs = "".join(f"{cost:8.2f}" for cost in seconds)
    ratios = "".join(f"  {ratio:.2f} of {name}" for name, ratio in notes.items())
    print(f"{label:46}{cells}  |{costs}{ratios and '  |' + ratios}", flush=True)


def summarize(results: list[Result], names: list[str]) -> None:
    for suite in dict.fromkeys(result.suite for result in results):
        rows = [result for result in results if result.suite == suite]
        speeds = [[row.speed(name) for row in rows] for name in names[1:]]
        costs = [[row.compile_seconds[name] for row in rows] for name in names]
        ratios: dict[str, list[float]] = {}
        for row in rows:
            for name, ratio in row.ratios().items():
                ratios.setdefault(name, []).append(ratio)
        means = [f"{statistics.geometric_mean(each):.2f} " for each in speeds]
        notes = {name: statistics.geometric_mean(each) for name, each in ratios.items()}
        print_row(f"{suite}: geomean, sum", means, [sum(each) for each in costs], notes)
        worst = [f"{min(each):.2f} " for each in speeds]
        notes = {name: min(each) for name, each in ratios.items()}
        print_row(f"{suite}: worst", worst, [max(each) for each in costs], notes)


def run_sanitized(chosen: list[Program], plugin: list[str]) -> int:
    print(f"nests optimised under: {'; '.join(sanitize.SANITIZERS)}")
    failed = 0
    for program in chosen:
        with tempfile.TemporaryDirectory() as folder:
            small = program if program.timed_outside else shrink(program, Path(folder), 1)
            failures, counts = sanitize.check(small, FLAGS, plugin, Path(folder))
        failed += bool(failures)
        print(f"{program.suite + '/' + program.name:46}", *counts, *failures or ["ok"], flush=True)
    print(f"sanitized: {len(chosen) - failed} passed, {failed} failed")
    return bool(failed)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help="regex on suite/name")
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--configs", default="polly,early,gcc,forward")
    parser.add_argument("--baseline", type=Path, help="another build of the plugin, to compare with")
    parser.add_argument("--sanitize", action="store_true", help="run under ASan and UBSan; time nothing")
    parser.add_argument("--jobs", type=int, default=2, help="compilers at once")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--tenth", action="store_true", help="every size a tenth")
    parser.add_argument("--grow", type=int, default=1, help="a factor for the sizes of classic")
    parser.add_argument("--json", type=Path, help="also write the results here")
    args = parser.parse_args()

    known = configurations(args.plugin.resolve())
    names = ["O3", *args.configs.split(",")]
    if args.baseline:
        known["baseline"] = [f"-fpass-plugin={args.baseline.resolve()}"]
        names.append("baseline")
    if unknown := set(names) - set(known):
        parser.error(f"unknown {sorted(unknown)}; choose from {', '.join(known)}")
    chosen = [
        program
        for program in programs()
        if re.search(args.filter, f"{program.suite}/{program.name}")
        and not (args.tenth and program.timed_outside)
        and not ((args.tenth or args.sanitize) and program.is_fortran)
    ]
    if not chosen:
        parser.error(f"no benchmark matches '{args.filter}'")
    if args.sanitize:
        return run_sanitized(chosen, known["forward"])

    print(f"speed over O3: {' '.join(names[1:])} | compile seconds: {' '.join(names)}")
    results = []
    wrong = []
    for index, program in enumerate(chosen, 1):
        with tempfile.TemporaryDirectory() as folder:
            if args.tenth:
                program = shrink(program, Path(folder), SMALL_REPEATS)
            if program.suite.startswith("classic"):
                program = replace(program, defines=[*program.defines, f"-DGROW={args.grow}"])
            result = measure(program, {n: known[n] for n in names}, args.rounds, args.jobs)
        results.append(result)
        differing = [n for n, checksum in result.checksums.items() if checksum != result.checksums["O3"]]
        wrong += [(result.name, n) for n in differing]
        marks = dict.fromkeys(result.untouched, "=") | dict.fromkeys(differing, "!")
        print_row(
            f"{index:>3}/{len(chosen)} {result.suite}/{result.name}",
            [f"{result.speed(n):.2f}{marks.get(n, ' ')}" for n in names[1:]],
            [result.compile_seconds[n] for n in names],
            result.ratios(),
        )
    summarize(results, names)
    if args.json:
        args.json.write_text(json.dumps([asdict(row) for row in results], indent=1))
    print(f"checksums differ (!): {wrong}" if wrong else "all checksums equal")
    return any(name == "clean" or known[name][:1] == known["forward"] for _, name in wrong)


if __name__ == "__main__":
    sys.exit(main())
