"""Run time and compile time of the plugin beside its peers.

All compilers' binaries of one program run in turn, several rounds over, and
the fastest run of each counts. Figures are ratios to `clang -O3`.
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
from dataclasses import asdict, dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
FLAGS = ["-O3", "-march=native", "-ffp-contract=off"]
DRIVERS = {
    ".c": ("clang-22", "gcc"),
    ".cpp": ("clang++-22", "g++"),
    ".f90": ("flang-22", "gfortran"),
}
MEMORY_CAP = 4 << 30
COMPILE_SECONDS = 120
SMALL_REPEATS = 25


@dataclass
class Program:
    suite: str
    source: Path
    defines: list[str] = field(default_factory=list)


@dataclass
class Result:
    suite: str
    name: str
    compile_seconds: dict[str, float] = field(default_factory=dict)
    run_seconds: dict[str, float] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)
    untouched: list[str] = field(default_factory=list)

    def speed(self, config: str) -> float:
        """Object code that is the same as O3's, byte for byte, differs by noise only."""
        if config in self.untouched:
            return 1.0
        return self.run_seconds["O3"] / self.run_seconds[config]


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


def programs() -> list[Program]:
    def sources(folder: str) -> list[Path]:
        return sorted(p for p in (HERE / folder).iterdir() if p.suffix in DRIVERS)

    found = [Program("kernels", p) for p in sources("kernels")]
    found += [Program("classic", p) for p in sources("classic")]
    found += [Program("classic-fixed", p, ["-DFIXED"]) for p in sources("classic")]
    found += [Program("variants", p) for p in sources("variants")]
    found += [Program("variants-fixed", p, ["-DFIXED"]) for p in sources("variants")]
    for folder in ("held-out", "missed", "fortran"):
        found += [Program(folder, p) for p in sources(folder)]
    return found


def shrink(program: Program, folder: Path) -> Program:
    """The program with every size a tenth, repeated so that it can be timed."""

    def tenth(size: re.Match[str]) -> str:
        value = int(size[1])
        return f"= {value // 10 if value >= 40 else value}"

    text = re.sub(
        r"^ *(volatile int v|enum \{).*$",
        lambda line: re.sub(r"= (\d+)", tenth, line[0]),
        program.source.read_text(),
        flags=re.M,
    )
    text = re.sub(r"\bint main\(", "__attribute__((noinline)) int once(", text)
    text += f"int main(void) {{ for (int n = {SMALL_REPEATS}; n--;) once(); }}\n"
    source = folder / program.source.name
    source.write_text(text.replace("seconds %.6f", "seconds %.9f"))
    extra = ["-DSHRINK=10", f"-I{program.source.parent}"]
    return Program(program.suite, source, program.defines + extra)


def build(program: Program, config: str, flags: list[str], binary: Path) -> float:
    """Returns the processor time of compiling, without linking."""
    driver = DRIVERS[program.source.suffix][config == "gcc"]
    target = binary.with_suffix(".o")
    command = [driver, *FLAGS, *flags, *program.defines, "-c", str(program.source)]
    limits = ["prlimit", f"--as={MEMORY_CAP}", f"--cpu={COMPILE_SECONDS}"]
    compiler = subprocess.Popen([*limits, *command, "-o", str(target)], cwd=binary.parent)
    _, status, usage = os.wait4(compiler.pid, 0)
    if status:
        sys.exit(f"bench: {config} cannot compile {program.source}")
    libraries = ["-lm"] + (["-lgomp"] if config.endswith("threads") else [])
    subprocess.run([driver, str(target), "-o", str(binary), *libraries], check=True)
    return processor_time(usage)


def processor_time(usage: resource.struct_rusage) -> float:
    return usage.ru_utime + usage.ru_stime


def run(binary: Path, timed_outside: bool) -> tuple[str, float]:
    """Returns the checksum and the seconds."""
    started = time.perf_counter()
    # Stock Polly packs matrices into buffers of many MiB on the stack.
    command = ["prlimit", "--stack=unlimited", str(binary)] + ["time"] * timed_outside
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    if timed_outside:
        return output, time.perf_counter() - started
    seconds = min(map(float, re.findall(r"seconds +(\S+)", output)))
    return re.findall(r"checksum +(\S+)", output)[-1], seconds


def measure(program: Program, configs: dict[str, list[str]], rounds: int) -> Result:
    result = Result(program.suite, program.source.stem)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        times = pool.map(
            lambda name: build(program, name, configs[name], Path(folder, name)),
            configs,
        )
        result.compile_seconds = dict(zip(configs, times))
        plain = Path(folder, "O3.o").read_bytes()
        result.untouched = [
            name for name in configs if Path(folder, f"{name}.o").read_bytes() == plain
        ]
        for _ in range(rounds):
            for name in configs:
                checksum, seconds = run(Path(folder, name), program.suite == "missed")
                if result.checksums.setdefault(name, checksum) != checksum:
                    result.checksums[name] = "unstable"
                result.run_seconds[name] = min(
                    seconds, result.run_seconds.get(name, seconds)
                )
    return result


def print_row(label: str, speeds: list[str], seconds: list[float]) -> None:
    cells = "".join(f"{cell:>9}" for cell in speeds)
    costs = "".join(f"{cost:8.2f}" for cost in seconds)
    print(f"{label:34}{cells}  |{costs}", flush=True)


def summarize(results: list[Result], names: list[str]) -> None:
    for suite in dict.fromkeys(result.suite for result in results):
        rows = [result for result in results if result.suite == suite]
        speeds = [[row.speed(name) for row in rows] for name in names[1:]]
        costs = [[row.compile_seconds[name] for row in rows] for name in names]
        means = [f"{statistics.geometric_mean(each):.2f} " for each in speeds]
        print_row(f"{suite}: geomean, sum", means, [sum(each) for each in costs])
        worst = [f"{min(each):.2f} " for each in speeds]
        print_row(f"{suite}: worst", worst, [max(each) for each in costs])


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help="regex on suite/name")
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--configs", default="polly,early,gcc,forward")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--tenth", action="store_true", help="every size a tenth")
    parser.add_argument("--json", type=Path, help="also write the results here")
    args = parser.parse_args()

    known = configurations(args.plugin.resolve())
    names = ["O3", *args.configs.split(",")]
    if unknown := set(names) - set(known):
        parser.error(f"unknown {sorted(unknown)}; choose from {', '.join(known)}")
    chosen = [
        program
        for program in programs()
        if re.search(args.filter, f"{program.suite}/{program.source.stem}")
        and not (args.tenth and program.suite in ("missed", "fortran"))
    ]
    if not chosen:
        parser.error(f"no benchmark matches '{args.filter}'")

    print(f"speed over O3: {' '.join(names[1:])} | compile seconds: {' '.join(names)}")
    results = []
    wrong = []
    for index, program in enumerate(chosen, 1):
        with tempfile.TemporaryDirectory() as folder:
            if args.tenth:
                program = shrink(program, Path(folder))
            result = measure(program, {n: known[n] for n in names}, args.rounds)
        results.append(result)
        differing = [n for n in names if result.checksums[n] != result.checksums["O3"]]
        wrong += [(result.name, n) for n in differing]
        marks = dict.fromkeys(result.untouched, "=") | dict.fromkeys(differing, "!")
        print_row(
            f"{index:>3}/{len(chosen)} {result.suite}/{result.name}",
            [f"{result.speed(n):.2f}{marks.get(n, ' ')}" for n in names[1:]],
            list(result.compile_seconds.values()),
        )
    summarize(results, names)
    if args.json:
        args.json.write_text(json.dumps([asdict(row) for row in results], indent=1))
    print(f"checksums differ (!): {wrong}" if wrong else "all checksums equal")
    return any(known[name][:1] == known["forward"] for _, name in wrong)


if __name__ == "__main__":
    sys.exit(main())
