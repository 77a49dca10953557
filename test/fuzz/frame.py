"""What a family of random kernels produces, and the C text that hands it to the harness.

A family is a function from a seed to a `Kernel`, listed in generate.py.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")
FLOATS = ["double", "float"]
UNSIGNED = ["unsigned", "unsigned", "unsigned long", "unsigned short", "unsigned char"]
SIGNED = ["int", "int", "long", "short", "signed char"]
SIZES = "int n, int m, int p, int q, int r, int v"


@dataclass
class Kernel:
    """A function, and how to call it.

    The harness owns four arrays, a[0] to a[3], each with a MiB of random elements
    on either side of its pointer. Every access to them is written X(element).
    `setup`, `arguments` and `finish` see a[], and n, m, p, q, r and v from the case.
    In any text, @ stands for a suffix that makes a global name unique.
    """

    elements: list[str]
    parameters: str
    arguments: str
    body: list[str]
    # Values of n, m, p, q, r, v. Those left out are 0.
    cases: Sequence[tuple[int, ...]]
    # Whether the cases also run with one array starting inside another of its type.
    may_overlap: bool = False
    result: str = "void"
    declarations: list[str] = field(default_factory=list)
    setup: list[str] = field(default_factory=list)
    finish: list[str] = field(default_factory=list)
    # Names under which the tally counts this kernel.
    shapes: set[str] = field(default_factory=set)


class Writer:
    """Seeded choices, and the lines of a body."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.shapes: set[str] = set()
        self.indent = 1
        self.names = 0

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.random.sample(items, len(items))

    def emit(self, line: str) -> None:
        self.indent -= line.startswith("}")
        self.lines.append("  " * self.indent + line)
        self.indent += line.endswith("{")

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"


def describe(element: str) -> str:
    kind = "FLOATING" if element in FLOATS else "SIGNED" if element in SIGNED else "UNSIGNED"
    return f"{{{'RECORD' if element.startswith('struct') else kind}, sizeof({element})}}"


def source(seed: int, kernel: Kernel) -> str:
    call = f"body@({kernel.arguments})"
    elements = ", ".join(map(describe, kernel.elements))
    cases = ", ".join(f"{{{', '.join(map(str, case))}}}" for case in kernel.cases)
    lines = [
        *kernel.declarations,
        f"TESTED {kernel.result} body@({kernel.parameters}) {{",
        *kernel.body,
        "}",
        f"CALLER run@({SIZES}, void **a) {{ {' '.join(kernel.setup)} "
        f"ATTEMPT({call if kernel.result == 'void' else f'observe({call})'}); "
        f"{' '.join(kernel.finish)} }} "
        f"static const int cases@[][6] = {{{cases}}}; "
        f"KERNEL({seed}, run@, cases@, {len(kernel.cases)}, {int(kernel.may_overlap)}, {{{elements}}})",
    ]
    return "\n".join(lines).replace("body@", f"NAME(body{seed})").replace("@", f"_{seed}") + "\n"
