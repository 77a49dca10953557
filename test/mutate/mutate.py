"""Mutates plans at random, runs them unproved, and compares with the verifier's answers.

Fails if the verifier proves a mutant that gives a wrong result, or refutes fewer than 95%
of those. No mutant is tried twice.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

import mutations

HERE = Path(__file__).resolve().parent
CLANG = ["clang-22", "-w", "-ffp-contract=off", f"-I{HERE}"]
INCLUDE = '#include "kernel.h"\n'
BATCH = 100
# So many draws in a row that give nothing new mean that there is nothing left.
PATIENCE = 20000


@dataclass
class Mutant:
    kernel: str
    kind: str
    # The last part of its file's name, and its text.
    nest: str
    plan: str
    # As the report has it, or "malformed".
    answer: str = ""
    wrong: bool = False


class Workshop:
    """Builds in `folder`, with the kernels of kernels.c: all, or `only` those."""

    def __init__(self, plugin: Path, folder: Path, only: set[str] | None = None) -> None:
        self.folder = folder
        self.flags = ["-O2", f"-fpass-plugin={plugin}", "-mllvm", "-polly-process-unprofitable"]
        pattern = r"^(?:KERNEL|SHARING)\((\w+)\).*?^}\n"
        found = re.finditer(pattern, (HERE / "kernels.c").read_text(), re.M | re.S)
        self.sources = {kernel[1]: kernel[0] for kernel in found if not only or kernel[1] in only}
        (folder / "kernels.c").write_text(INCLUDE + "".join(self.sources.values()))
        self.clang("-O1", "-c", str(HERE / "harness.c"), "kernels.c")

    def clang(self, *arguments: str) -> None:
        subprocess.run([*CLANG, *arguments], cwd=self.folder, check=True, timeout=600)

    def export(self) -> Iterator[Mutant]:
        export = ["-mllvm", "-polly-forward-export-plan=plans"]
        self.clang(*self.flags, *export, "-S", "-emit-llvm", "kernels.c")
        for plan in sorted((self.folder / "plans").iterdir()):
            kernel, nest = plan.name.removeprefix("kernels.c.").split(".", 1)
            yield Mutant(kernel, "unchanged", nest, plan.read_text())

    def write(self, batch: list[Mutant], folder: Path) -> list[str]:
        """Writes one source with a function for each, and the plans. Returns how to compile."""
        code, table = [INCLUDE], []
        for number, mutant in enumerate(batch):
            own, source = f"m{number}", self.sources[mutant.kernel]
            plan = mutant.plan.replace(f'function: "{mutant.kernel}"', f"function: {own}")
            (folder / f"batch.c.{own}.{mutant.nest}").write_text(plan)
            code += [source.replace(f"({mutant.kernel})", f"({own})", 1)]
            code += [f"Kernel {mutant.kernel};\n"]
            table += [f'{{"{own}", {own}, {mutant.kernel}, {int("SHARING" in source)}}},']
        code += ["const struct Mutant mutants[] = {", *table, "{0}};\n"]
        (folder / "batch.c").write_text("".join(code))
        return [*self.flags, "-mllvm", f"-polly-forward-import-plan={folder}", f"{folder}/batch.c"]

    def judge(self, batch: list[Mutant]) -> None:
        """Sets each mutant's answer, and whether it is wrong."""
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            flags = self.write(batch, Path(name))
            for option in ("trust-plans", f"report={name}"):
                flags += ["-mllvm", f"-polly-forward-{option}"]
            self.clang(*flags, "harness.o", "kernels.o")
            # Threads that spin while they wait would use up the harness's time limit.
            run = ["env", "OMP_WAIT_POLICY=passive", "./a.out"]
            done = subprocess.run(run, cwd=self.folder, capture_output=True, check=True)
            report = json.loads(next(Path(name).glob("*.json")).read_text())
        for function in report["functions"]:
            mutant = batch[int(function["name"][1:])]
            scop = function["scops"][int(mutant.nest.split(".")[0]) - 1]
            mutant.answer = "malformed" if scop["refusal"] else scop["proof"]
            mutant.wrong = function["name"] in done.stdout.decode().split()


def draw(originals: list[Mutant], dice: Random) -> Iterator[Mutant]:
    seen = {each.plan for each in originals}
    misses = 0
    while misses < PATIENCE:
        original, mutation = dice.choice(originals), dice.choice(mutations.ALL)
        plan = mutation(original.plan, dice)
        misses = misses + 1 if plan in seen else 0
        if not misses:
            seen.add(plan)
            yield Mutant(original.kernel, mutation.__name__, original.nest, plan)


def summarise(tried: list[Mutant]) -> None:
    print(f"{'mutation':20} tried malformed proved wrong wrong+refuted")
    for kind in sorted({each.kind for each in tried}):
        own = [each for each in tried if each.kind == kind]
        answers = Counter(each.answer for each in own)
        wrong = [each.answer for each in own if each.wrong]
        print(
            f"{kind:20} {len(own):5} {answers['malformed']:9} {answers['proved']:6}"
            f" {len(wrong):5} {wrong.count('refuted'):13}"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--wrong", type=int, default=1000, help="wrong mutants to collect")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        workshop = Workshop(args.plugin.resolve(), Path(name))
        tried = list(workshop.export())
        workshop.judge(tried)
        sound = all(each.answer == "proved" for each in tried)
        mutants = draw(list(tried), Random(args.seed))
        while (missing := args.wrong - sum(each.wrong for each in tried)) > 0:
            batch = list(islice(mutants, min(BATCH, 2 * missing + 5)))
            if not batch:
                break
            workshop.judge(batch)
            tried += batch
    summarise(tried)
    wrong = Counter(each.answer for each in tried if each.wrong)
    for each in tried:
        if each.wrong and each.answer in ("proved", "malformed"):
            print(f"{each.answer}, but wrong: {each.kind} of {each.kernel}\n{each.plan}")
    print(
        f"mutate: {wrong.total()} of {len(tried)} are wrong:"
        f" {wrong['proved']} proved, {wrong['refuted']} refuted, {wrong['unknown']} unknown"
    )
    enough = wrong.total() >= args.wrong and wrong["refuted"] >= 0.95 * wrong.total()
    return not (sound and enough) or bool(wrong["proved"] + wrong["malformed"])


if __name__ == "__main__":
    sys.exit(main())
