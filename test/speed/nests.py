"""Ordinary loop nests, and the sizes and data to run them on.

A nest has the sizes n, m and p, reads the arrays a, b and x, and writes c and
y. Only `a` decides branches, so their pattern stays the same from call to call.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

TYPES = ["float", "double"] * 3 + ["unsigned", "unsigned long", "short", "unsigned char"]
DATA = ["dense", "sparse", "random"]
SIZES = "nmp"
MAX_WORK = 1 << 21
BOUND = {"i": "n", "j": "m", "k": "p"}


@dataclass(frozen=True)
class Shape:
    sizes: tuple[int, ...]
    data: str

    def __str__(self) -> str:
        return f"{'x'.join(map(str, self.sizes))} {self.data}"


class Nest:
    """One function, drawn from its seed."""

    def __init__(self, seed: int) -> None:
        self.seed: int = seed
        self.name: str = f"nest{seed}"
        self.random: random.Random = random.Random(seed)
        self.type: str = self.random.choice(TYPES)
        self.real: bool = self.type in ("float", "double")
        # How many of the sizes it uses, and the work for each of their points.
        self.rank: int = 2
        self.weight: int = 1
        # The last size is the width of a window.
        self.window: bool = False
        # The least size at which its loops run.
        self.least: int = 2
        self.guarded: bool = self.chance(0.25)
        family = self.random.choice(FAMILIES)
        self.family: str = family.__name__
        self.body: str = family(self)
        self.restrict: bool = self.chance(0.4)
        self.fixed: tuple[int, ...] | None = self.draw_sizes() if self.chance(0.25) else None

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def pick_order(self, *choices: str) -> tuple[str, str]:
        counters = self.pick(*choices)
        return counters[0], counters[1]

    def scale(self, value: str) -> str:
        return f"({value}) * (T)0.25" if self.real else f"(({value}) >> 2)"

    def term(self, left: str, right: str) -> str:
        forms = [f"{left} * {right}"] * 3 + [f"({left} + {right})"]
        forms.append(f"({left} - {right}) * ({left} - {right})")
        if self.real:
            forms.append(f"{left} / ({right} + 2)")
        return self.random.choice(forms)

    def fold(self, total: str, value: str) -> str:
        if self.chance(0.8):
            return f"{total} += {value};"
        return self.pick(
            f"{{ T v = {value}; if (v > {total}) {total} = v; }}",
            f"{{ T v = {value}; {total} = v < {total} ? v : {total}; }}",
        )

    def guard(self, element: str, statement: str) -> str:
        return f"if ({element} != 0) {statement}" if self.guarded else statement

    def matrix(self, array: str, row: str, column: str, flipped: float = 0) -> str:
        if self.chance(flipped):
            row, column = column, row
        return f"{array}[{row} * {BOUND[column]} + {column}]"

    def order(self, counters: str) -> str:
        """Mostly the order that is given."""
        if self.chance(0.55):
            return counters
        return "".join(self.random.sample(counters, len(counters)))

    def draw_sizes(self) -> tuple[int, ...]:
        while True:
            most = 16 if self.chance(0.15) else 4096
            sizes = []
            for _ in range(self.rank):
                size = 2 ** self.random.uniform(1, math.log2(most))
                sizes.append(2 ** round(math.log2(size)) if self.chance(0.35) else round(size))
            work = math.prod(sizes) * self.weight
            if self.window:
                sizes[-1] = self.random.choice([2, 3, 3, 5, 7, 16, 31])
                work = math.prod(sizes) * (sizes[-1] if self.weight > 1 else 1)
            runs = min(sizes) >= self.least and (not self.window or sizes[-1] < min(sizes[:-1]))
            if runs and work <= MAX_WORK:
                return tuple(sizes)

    def draw_shape(self) -> Shape:
        return Shape(self.fixed or self.draw_sizes(), self.pick(*DATA))

    def elements(self, shape: Shape) -> int:
        """At least as many as any array has."""
        largest = sorted(shape.sizes)[-2:]
        return (largest[0] + 2) * (largest[1] + 2) * self.weight

    def source(self) -> str:
        pointer = "T *restrict " if self.restrict else "T *"
        arrays = [f"const {pointer}{name}" for name in "abx"] + [pointer + name for name in "cy"]
        sizes = "".join(f"  {name} = {size};\n" for name, size in zip(SIZES, self.fixed or ()))
        return (
            f"#define T {self.type}\n"
            f"void {self.name}(int n, int m, int p, {', '.join(arrays)}) {{\n"
            f"{sizes}  {self.body}\n}}\n#undef T\n"
        )


def loops(counters: str, body: str, first: int = 0, short: str = "") -> str:
    heads = [f"for (int {v} = {first}; {v} < {BOUND[v]}{short}; {v}++) " for v in counters]
    return f"{''.join(heads)}{{ {body} }}"


def pointwise(nest: Nest) -> str:
    left = nest.matrix("a", "i", "j", 0.2)
    right = nest.pick(nest.matrix("b", "i", "j", 0.3), "x[i]", "x[j]", "x[i] * b[j]")
    store = f"c[i * m + j] {nest.pick('=', '+=')} {nest.term(left, right)};"
    return loops(nest.order("ij"), nest.guard(left, store))


def stencil(nest: Nest) -> str:
    nest.least = 3
    array = nest.pick("a", "a", "c")
    around = [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)]
    points = sorted(nest.random.sample(around, nest.random.choice([2, 3, 5, 9])))
    total = " + ".join(f"{array}[(i + {row}) * m + j + {column}]" for row, column in points)
    store = f"c[i * m + j] = {nest.scale(total)};"
    return loops(nest.order("ij"), nest.guard("a[i * m + j]", store), 1, " - 1")


def totals(nest: Nest) -> str:
    outer, inner = nest.pick_order("ij", "ji")
    value = nest.term("a[i * m + j]", nest.pick(f"x[{inner}]", "b[i * m + j]"))
    if nest.chance(0.4):
        update = nest.guard("a[i * m + j]", nest.fold(f"y[{outer}]", value))
        return loops(nest.order(outer + inner), update)
    update = nest.guard("a[i * m + j]", nest.fold("s", value))
    return loops(outer, f"T s = 0; {loops(inner, update)} y[{outer}] = s;")


def two_passes(nest: Nest) -> str:
    outer, inner = nest.pick_order("ij", "ji")
    first = nest.guard("a[i * m + j]", nest.fold("s", "a[i * m + j]"))
    second = nest.pick("c[i * m + j] = a[i * m + j] - s;", f"y[{inner}] += b[i * m + j] * s;")
    between = f"s = {nest.scale('s')};"
    return loops(outer, f"T s = 0; {loops(inner, first)} {between} {loops(inner, second)}")


def scan(nest: Nest) -> str:
    outer, inner = nest.pick_order("ij", "ij", "ji")
    forms = ["{} + a[i * m + j]", nest.scale("{}") + " + a[i * m + j]"]
    if nest.real:
        forms.append(f"({{}} + x[{inner}]) / (2 + a[i * m + j])")
    step = nest.pick(*forms)
    if nest.chance(0.5):
        update = nest.guard("a[i * m + j]", f"s = {step.format('s')};")
        return loops(outer, f"T s = 0; {loops(inner, update + ' c[i * m + j] = s;')}")
    lag = nest.random.choice([1, 1, 1, 2, 3, 4])
    nest.least = lag + 1
    before = f"c[i * m + j - {lag}]" if inner == "j" else f"c[(i - {lag}) * m + j]"
    update = nest.guard("a[i * m + j]", f"c[i * m + j] = {step.format(before)};")
    return loops(outer, loops(inner, update, lag))


def table(nest: Nest) -> str:
    best = "T u = c[(i - 1) * m + j], l = c[i * m + j - 1], v = u < l ? u : l;"
    corner = "c[(i - 1) * m + j - 1]"
    if nest.guarded:
        store = f"if (a[i * m + j] != 0) c[i * m + j] = {corner} + 1; else c[i * m + j] = v;"
    else:
        cost = nest.pick("a[i * m + j]", "x[i] * b[j]")
        store = f"c[i * m + j] = ({corner} < v ? {corner} : v) + {cost};"
    return loops(nest.order("ij"), f"{best} {store}", 1)


def product(nest: Nest) -> str:
    nest.rank = 3
    left = nest.matrix("a", "i", "k", 0.25)
    value = nest.term(left, nest.matrix("b", "k", "j", 0.35))
    if nest.chance(0.5):
        return loops(nest.order("ikj"), nest.guard(left, nest.fold("c[i * m + j]", value)))
    inner = loops("k", nest.guard(left, nest.fold("s", value)))
    store = nest.pick("s", "s + x[j]", "s > 1 ? s : 1")
    return loops(nest.order("ij"), f"T s = 0; {inner} c[i * m + j] = {store};")


def triangle(nest: Nest) -> str:
    nest.rank = 3
    left = nest.matrix("a", "i", "k", 0.5)
    inner = loops("k", nest.guard(left, f"s += {left} * {nest.matrix('b', 'j', 'k', 0.5)};"))
    columns = nest.pick("int j = i; j < m", "int j = 0; j <= i && j < m")
    return loops("i", f"for ({columns}; j++) {{ T s = 0; {inner} c[i * m + j] = s; }}")


def window(nest: Nest) -> str:
    nest.rank, nest.window = 3, True
    if nest.chance(0.5):
        element = nest.pick("a[i * m + j + k]", "a[(i + k) * m + j]")
        inner = loops("k", nest.guard(element, nest.fold("s", f"{element} * x[k]")))
    else:
        nest.weight = 2
        element = "a[(i + k) * m + j + l]"
        update = nest.fold("s", nest.pick(element, f"{element} * x[k * p + l]"))
        inner = loops("k", f"for (int l = 0; l < p; l++) {nest.guard(element, update)}")
    return loops(nest.order("ij"), f"T s = 0; {inner} c[i * m + j] = s;", 0, " - p + 1")


def fields(nest: Nest) -> str:
    nest.least = 3
    count = nest.weight = nest.random.choice([2, 3, 4, 5, 8])

    def cell(array: str, row: str = "i", column: str = "j") -> str:
        return f"{array}[(({row}) * m + {column}) * {count} + f]"

    value = nest.pick(
        f"{cell('a', 'i - 1')} + {cell('a')} + {cell('a', 'i + 1')}",
        f"{cell('a', 'i', 'j - 1')} + {cell('a', 'i', 'j + 1')}",
        f"{cell('c', 'i', 'j - 1')} + {cell('a')}",
        f"{cell('a')} * x[f]",
    )
    target = nest.pick(cell("c"), cell("c"), f"y[j * {count} + f]")
    update = nest.guard(cell("a"), f"{target} += {nest.scale(value)};")
    return loops(nest.order("ij"), f"for (int f = 0; f < {count}; f++) {update}", 1, " - 1")


FAMILIES: list[Callable[[Nest], str]] = [
    pointwise,
    stencil,
    totals,
    two_passes,
    scan,
    table,
    product,
    product,
    triangle,
    window,
    fields,
]
