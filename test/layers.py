"""Fails if a source includes a header of a layer above its own, or if two define one type."""

import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# From the bottom up. A file is in the layer with the longest prefix of its path. Some
# installed headers lie in the folder of a higher layer, and keep their place.
LAYERS = [
    ["isl-utils/"],
    ["Support/", "Prepare/Polynomial.h"],
    ["Bridge/"],
    ["Report/", "Forward/Action."],
    ["Analysis/", "Model/Environment.h", "Prepare/Polynomial."],
    ["Model/", "Shapes/", "Verify/ModelFaults.h"],
    ["Prepare/", "Sweeps/Sweeps.h"],
    ["Forward/"],
    ["Registers/", "Vectors/Fold.", "Vectors/VectorNest.h"],
    ["Cost/", "Vectors/"],
    ["Plan/"],
    ["Verify/"],
    ["CodeGen/"],
    ["Order/"],
    ["Sweeps/"],
    ["Transform/"],
    ["ScopDriver.", "PlanDriver.", "Extension.h"],
    ["Lift/"],
    [""],
]
# What checks or obeys a plan shares nothing with what chooses it, nor the other way round.
STRANGERS = [
    ({"Verify/", "CodeGen/"}, {"Cost/", "Vectors/Blocks.h", "Analysis/Conflicts.h", "Analysis/Known"}),
    ({"Order/", "Sweeps/", "Transform/", "CodeGen/"}, {"Verify/"}),
]


def layer_of(path: str) -> tuple[int, str]:
    """The height of its layer, and the prefix that puts it there."""
    found = [(at, each) for at, layer in enumerate(LAYERS) for each in layer if path.startswith(each)]
    return max(found, key=lambda entry: len(entry[1]))


def faults_in(source: str, text: str) -> list[str]:
    height, prefix = layer_of(source)
    faults = []
    if not prefix and "/" in source:
        faults.append(f"{source}: its folder is in no layer")
    for header in re.findall(r'^#include "(?:polly-ext/|(?=isl-utils/))(.*)"', text, re.M):
        if layer_of(header)[0] > height:
            faults.append(f"{source}: includes {header}, of a higher layer")
        elif any(prefix in own and header.startswith(tuple(other)) for own, other in STRANGERS):
            faults.append(f"{source}: includes {header}, of which it must be independent")
    return faults


def defined_twice(texts: list[str]) -> list[str]:
    """The linker would silently take the members of one such type for the other's."""
    shared = [re.sub(r"^namespace \{.*?^\} // namespace$", "", text, flags=re.S | re.M) for text in texts]
    names = Counter(re.findall(r"^(?:struct|class) (\w+)(?: :[^:;{][^;{]*)? \{", "".join(shared), re.M))
    return [f"{name}: two sources define it" for name, count in names.items() if count > 1]


def main() -> int:
    assert faults_in("Plan/Plan.h", '#include "polly-ext/Verify/Proof.h"')
    sources = sorted([*ROOT.glob("isl-utils/*"), *ROOT.glob("polly-ext/**/*")])
    faults = [
        fault
        for source in sources
        if source.suffix in (".h", ".cpp")
        for fault in faults_in(
            str(source.relative_to(ROOT)).removeprefix("polly-ext/"), source.read_text()
        )
    ]
    assert defined_twice(["struct Term {\n"] * 2)
    faults += defined_twice([each.read_text() for each in sources if each.suffix in (".h", ".cpp")])
    for fault in faults:
        print(fault)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
