"""Imports the edited plans of a test file, and checks what becomes of each.

    case KERNEL: proved    It is proved, and computes what the kernel does.
    case KERNEL: TEXT      It is an error with this text, in which `...` is anything.
    | LINE                 Replaces the plan from its order on.
    ~ OLD => NEW           Edits the plan; \\n is a line end.

The error must name the line that has `#!`, if one does.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from mutate import CLANG, Mutant, Workshop


def edited(original: Mutant, expected: str, script: str) -> Mutant:
    plan = original.plan
    if tail := re.findall(r"^\| (.*\n)", script, re.M):
        plan = re.split(r"^order:", plan, flags=re.M)[0] + "".join(tail)
    for old, new in re.findall(r"^~ (.*) => ?(.*)", script, re.M):
        plan, count = re.subn(old, new, plan, count=1, flags=re.M)
        if not count:
            sys.exit(f"nothing matches {old} in\n{plan}")
    return replace(original, kind=expected, plan=plan)


def errors_of(workshop: Workshop, batch: list[Mutant]) -> dict[int, str]:
    """For each position in the batch, the line number and the text of its error."""
    with tempfile.TemporaryDirectory() as name:
        flags = workshop.write(batch, Path(name))
        command = [*CLANG, *flags, "-ferror-limit=0", "-c", "-o", f"{name}/batch.o"]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 1:
        sys.exit(f"the compiler's status is {done.returncode}\n{done.stderr}")
    found = re.findall(r"^error: polly-forward: .*\.m(\d+)\.\d+\.yaml:(.*)", done.stderr, re.M)
    return {int(number): text for number, text in found}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--flags", default="", help="more for the compiler")
    parser.add_argument("test", type=Path)
    args = parser.parse_args()
    found = re.findall(r"^case (\w+): (.*)\n((?:[|~].*\n)*)", args.test.read_text(), re.M)
    faults = []
    with tempfile.TemporaryDirectory() as name:
        workshop = Workshop(args.plugin.resolve(), Path(name), {case[0] for case in found})
        workshop.flags += ["-g", *args.flags.split()]
        originals = {each.kernel: each for each in workshop.export()}
        cases = [edited(originals[kernel], expected, script) for kernel, expected, script in found]
        legal = [each for each in cases if each.kind == "proved"]
        illegal = [each for each in cases if each.kind != "proved"]
        workshop.judge(legal)
        for each in legal:
            if each.answer != "proved" or each.wrong:
                faults.append(f"{each.answer}, wrong={each.wrong}\n{each.plan}")
        errors = errors_of(workshop, illegal)
    for number, each in enumerate(illegal):
        line = each.plan.partition("#!")[0].count("\n") + 1 if "#!" in each.plan else r"\d+"
        text = re.escape(each.kind).replace(r"\.\.\.", ".*")
        if not re.match(f"{line}: {text}", errors.get(number, "")):
            faults.append(f"expected {line}: {each.kind}\n     got {errors.get(number)}")
    print(*faults, f"{len(cases) - len(faults)} of {len(cases)} cases pass", sep="\n")
    return bool(faults or not legal or not illegal)


if __name__ == "__main__":
    sys.exit(main())
