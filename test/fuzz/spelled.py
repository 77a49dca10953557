"""Kernels that cross a computation with one or two ways to spell it."""

import random
import re
from collections.abc import Callable

import computations
from frame import Kernel
from layouts import add_parameter
from nest import Nest

SPELLINGS = [
    "checks", "members", "row pointers", "borders", "flat loops", "steps", "blocks", "strides",
    "bumped pointers", "gathers", "libm", "scoped arrays", "pragmas", "integer reductions",
]
Computation = Callable[[Nest, int], None]
NEEDED: dict[str, Computation] = {
    "integer reductions": computations.total,
    "scoped arrays": computations.contraction,
    "borders": computations.window,
    "bumped pointers": computations.bumped,
}
# n, m, p, q, r. Each runs with regular arguments, and with two of the other variants.
SMALL = [(0, 0, 0, 0, 0), (3, 0, 2, 1, 2), (2, 3, 0, 2, 1), (1, 1, 1, 1, 1), (2, 1, 3, 2, 2), (5, 4, 1, 4, 5)]
SHALLOW = [(7, 9, 2), (9, 6, 5), (13, 17, 4), (19, 35, 3)]
DEEP = [(5, 6, 4, 5, 4), (9, 5, 2, 4, 9)]
# Each loop in turn is long enough for several tiles.
LONG = [(300, 9, 5), (5, 300, 9), (9, 5, 300), (5, 2200, 4), (4, 5, 2200), (110, 50, 7)]


def sizes_in_memory(nest: Nest) -> None:
    """Moves the sizes to a struct or to globals, where the nest's stores may change them."""
    kernel = nest.kernel
    kind = nest.type if nest.type in ("short", "unsigned char") else "int"
    if nest.chance(0.25):
        kernel.declarations.append(f"static struct {{ {kind} n, m, p, q, r; }} sizes@;")
        kernel.setup.append("sizes@ = (__typeof__(sizes@)){n, m, p, q, r};")
        holder = "sizes@."
    else:
        kernel.declarations.append(f"struct Sizes@ {{ {kind} n, m, p, q, r; }};")
        inside = "v % 2" if not nest.floating else "0"
        kernel.setup.append(
            f"struct Sizes@ apart, *sizes = {inside} ? (struct Sizes@ *)a[0] + v / 2 : &apart; "
            "X(*sizes) = (struct Sizes@){n, m, p, q, r};"
        )
        add_parameter(kernel, "struct Sizes@ *sizes", "sizes")
        holder = "sizes->"
    last = max(index for index, line in enumerate(nest.lines) if "X(" in line)
    if nest.chance(0.2):
        size, limit = nest.pick("nmp"), nest.argument("limit", "v ? 3 : 99")
        nest.lines.insert(last + 1, f"    if ({size} > {limit}) {size}--;")
    for index, line in enumerate(nest.lines):
        line = re.sub(r"\b([nmpqr])\b(?!--)", rf"SMALL({holder}\1)", line)
        line = re.sub(r"\b[nmp]--", rf"{holder}\g<0>", line)
        # Most stored values stay small, so that few cases are dropped.
        if not nest.floating:
            line = re.sub(r"^( *X\(A[^;]*?\)) \+?= ([^;]*);$", r"\1 = (\2) & 7;", line)
        nest.lines[index] = line


def write(seed: int, shapes: set[str], depth: int) -> Nest:
    nest = Nest(seed, shapes)
    choices: list[Computation] = [computations.total]
    choices += [computations.contraction] * 4 + [computations.recurrence] * 2
    if depth < 4:
        choices += [computations.window, computations.paths, computations.table]
    for shape, needed in NEEDED.items():
        if shape in shapes:
            choices = [needed]
    computation = nest.pick(choices)
    if computation is computations.window and depth < 4:
        depth = nest.pick([2, 4])
    computation(nest, depth)
    if "members" in shapes:
        sizes_in_memory(nest)
    sizes = SMALL + ([(*each, 1, 1) for each in SHALLOW] if depth < 4 or "borders" in shapes else DEEP)
    nest.kernel.cases = [(*each, v) for each in sizes for v in [0, *nest.random.sample(range(1, 8), 2)]]
    return nest


def kernel(seed: int) -> Kernel:
    dice = random.Random(-seed)
    shapes = {SPELLINGS[seed % len(SPELLINGS)]}
    if dice.random() < 0.3:
        shapes.add(dice.choice(SPELLINGS))
    # These two change the variables that other spellings rely on.
    if "bumped pointers" in shapes:
        shapes &= {"bumped pointers", "libm"}
    if "members" in shapes:
        shapes -= {"row pointers", "gathers", "scoped arrays"}
    return write(seed, shapes, dice.choice([2, 3, 3])).kernel


def container_kernel(seed: int) -> Kernel:
    dice = random.Random(-seed)
    shapes = {dice.choice(["containers", "nested vectors"])}
    if dice.random() < 0.2:
        shapes.add(dice.choice(["borders", "flat loops", "libm", "steps", "integer reductions"]))
    return write(seed, shapes, dice.choice([2, 3, 3])).kernel


def deep_kernel(seed: int) -> Kernel:
    depth = 4 + (seed % 3 == 0)
    return write(seed, {f"depth {depth}"}, depth).kernel


def long_kernel(seed: int) -> Kernel:
    nest = Nest(seed, {"long loops"})
    choices: list[Computation] = [computations.recurrence, computations.table, computations.table]
    nest.pick(choices + [computations.contraction] * 4)(nest, nest.pick([2, 3, 3, 3]))
    nest.kernel.cases = [*LONG, *SHALLOW]
    return nest.kernel
