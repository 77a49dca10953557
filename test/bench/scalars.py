"""Scalars left, and time spent forwarding, with stock Polly and the plugin.

Scalars are the writes inside loops to a scalar or to a one-element array, in
the JScop that `-polly-optimizer=none -polly-export` writes. The time is that of
`<simplify;optree>` less that of `<simplify>`, on the IR that Polly would see.
"""

import argparse
import json
import re
import resource
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from bench import FLAGS, mllvm, processor_time
from suites import DRIVERS, Program, programs


def compile_with(program: Program, flags: list[str], folder: str) -> str:
    command = [DRIVERS[program.source.suffix][0], *FLAGS, *program.defines, *flags]
    command += ["-c", str(program.source), "-o", "/dev/null"]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stderr


def scalars(program: Program, flags: list[str]) -> int:
    count = 0
    with tempfile.TemporaryDirectory() as folder:
        export = mllvm("-polly", "-polly-optimizer=none", "-polly-export")
        compile_with(program, flags + export, folder)
        for path in Path(folder).glob("*.jscop"):
            scop = json.loads(path.read_text())
            accesses = [each for stmt in scop["statements"] for each in stmt["accesses"]]
            moving = set(re.findall(r"-> (\w+)\[[^]]*[io]\d", json.dumps(accesses)))
            for access in accesses:
                found = re.search(r"\w\[[^]]+\] -> (\w+)\[", access["relation"])
                count += bool(found and access["kind"] == "write" and found[1] not in moving)
    return count


def forwarding_seconds(module: str, pipeline: str, plugin: Path) -> float:
    def run(steps: str) -> float:
        command = ["opt-22", f"-load-pass-plugin={plugin}", "-disable-output"]
        before = processor_time(resource.getrusage(resource.RUSAGE_CHILDREN))
        subprocess.run([*command, f"-passes={pipeline}<{steps}>"], input=module, text=True, check=True)
        return processor_time(resource.getrusage(resource.RUSAGE_CHILDREN)) - before

    return run("prepare;simplify;optree") - run("prepare;simplify")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    plugin = parser.parse_args().plugin.resolve()
    totals: Counter[tuple[str, str]] = Counter()
    seconds = {"polly-custom": 0.0, "polly-forward-custom": 0.0}
    for program in programs():
        if program.suite not in ("kernels", "classic", "classic-fixed"):
            continue
        stock, ours = scalars(program, []), scalars(program, [f"-fpass-plugin={plugin}"])
        print(f"{program.suite}/{program.source.stem}: stock {stock}, forward {ours}", flush=True)
        totals[program.suite, "stock"] += stock
        totals[program.suite, "forward"] += ours
        # The last module pass before Polly.
        dump = mllvm("-print-after=recompute-globalsaa", "-print-module-scope")
        module = compile_with(program, dump, ".")
        for pipeline in seconds:
            seconds[pipeline] += forwarding_seconds(module, pipeline, plugin)
    for (suite, who), count in totals.items():
        print(f"scalars in {suite}, {who}: {count}")
    for pipeline, total in seconds.items():
        print(f"forwarding in {pipeline}: {total:.2f} s")


if __name__ == "__main__":
    main()
