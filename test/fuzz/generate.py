"""Seeded affine C kernels without undefined behaviour.

Counters stay in [0, MAX_SIZE], so every subscript stays inside its row. Integer
arithmetic is unsigned, and no floating-point value is converted to an integer.
Each line is a whole statement or a brace, so deleting lines keeps all that true.
"""

import random
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
MAX_SIZE = 30
ROW = 80
INTEGERS = ["unsigned", "unsigned", "unsigned long", "unsigned short", "unsigned char"]
FLOATS = ["double", "float"]
LAYOUTS = ["vla", "vla", "flat", "fixed", "fixed", "global", "member"]


@dataclass
class Array:
    name: str
    element: str
    rank: int


class Kernel:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.layout = self.pick(LAYOUTS)
        self.restrict = self.layout in ("vla", "flat", "fixed") and self.chance(0.5)
        self.floating = self.chance(0.5)
        self.type = self.pick(FLOATS if self.floating else INTEGERS[:3])
        others = FLOATS if self.floating else INTEGERS
        self.arrays = [
            Array(name, self.pick(others) if self.chance(0.15) else self.type, rank)
            for name, rank in zip("ABCD", (2, 2, self.pick([1, 2]), 1))
        ]
        self.counter_type = self.pick(["int"] * 4 + ["long"] * 2 + ["unsigned", "unsigned long", "short"])
        self.row = self.pick(["s", "s", "(unsigned)s", "(s / 2 + m)"])
        self.counters: list[str] = []
        self.scalars = ["total"]
        self.names = 0
        self.lines: list[str] = []
        self.budget = self.random.randint(1, 5)

    def pick(self, choices: list[T]) -> T:
        return self.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def emit(self, line: str) -> None:
        self.lines.append("  " * (len(self.counters) + 1) + line)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def subscript(self) -> str:
        offset = self.pick([0, 0, 0, 0, 1, 1, 2, 3, self.random.randint(0, 9)])
        if not self.counters or self.chance(0.08):
            return str(offset)
        i, j = self.pick(self.counters), self.pick(self.counters)
        rare = [f"2 * {i}", f"{i} + {j}", f"{MAX_SIZE} - {i}", f"{i} / 2", f"{i} % 3"]
        rare += [f"{i} + m", self.pick(["n", "m"])]
        return f"{self.pick(rare) if self.chance(0.12) else i} + {offset}"

    def at(self, array: Array, *subscripts: str) -> str:
        column = subscripts[-1]
        base = f"v->{array.name}" if self.layout == "member" else array.name
        if self.layout == "global":
            base += f"_{self.seed}"
        if array.rank == 1:
            return f"X({base}[{column}])"
        if self.layout in ("flat", "member"):
            return f"X({base}[({subscripts[0]}) * {self.row} + {column}])"
        return f"X({base}[{subscripts[0]}][{column}])"

    def element(self) -> str:
        return self.at(self.pick(self.arrays), self.subscript(), self.subscript())

    def expression(self, depth: int = 2) -> str:
        if not depth or self.chance(0.25):
            leaves = [self.element()] * 6 + [self.pick(self.scalars[-3:])] * 4
            leaves += [str(self.random.randint(0, 5)), self.pick(["n", *self.counters])]
            return f"({self.type}){self.pick(leaves)}"
        left, right = self.expression(depth - 1), self.expression(depth - 1)
        if self.chance(0.08):
            return f"({left} < {right} ? {left} : {right})"
        if self.chance(0.08):
            return f"({left} / ({right} * {right} * 4 + 3))"
        if self.floating and self.chance(0.03):
            return f"sqrt(fabs({left}))"
        return f"({left} {self.pick(list('++-*' if self.floating else '++-*^'))} {right})"

    def declare(self, value: str) -> str:
        self.scalars.append(self.fresh("t"))
        self.emit(f"{self.type} {self.scalars[-1]} = {value};")
        return self.scalars[-1]

    def open_loop(self) -> str:
        i = self.fresh("i")
        first = self.pick(["0"] * 4 + ["1", "2"] + self.counters[-1:])
        end = self.pick(["n", "n", "m", "m", "19", *self.counters[-1:]])
        if self.chance(0.1):
            end = self.pick([f"({end} < m ? {end} : m)", f"({end} + 1) / 2", f"({end} > 4 ? {end} : 4)"])
        start = f"for ({self.counter_type} {i} ="
        if self.chance(0.85):
            step = self.pick([1] * 12 + [2, 3])
            self.emit(f"{start} {first}; {i} {self.pick(['<'] * 7 + ['+ 1 <='])} {end}; {i} += {step}) {{")
        elif self.counter_type.startswith("unsigned"):
            self.emit(f"{start} {end}; {i}-- > {first};) {{")
        else:
            self.emit(f"{start} {end} - 1; {i} >= {first}; {i}--) {{")
        self.counters.append(i)
        return i

    def close_loop(self) -> None:
        self.counters.pop()
        self.emit("}")

    def block(self, least: int = 0) -> None:
        visible = len(self.scalars)
        for _ in range(max(least, self.pick([0, 1, 1, 2, 3]))):
            if self.budget > 0 or least:
                self.budget -= 1
                least = 0
                self.statement()
        del self.scalars[visible:]

    def statement(self) -> None:
        shapes = [self.store] * 4 + [self.temporary, self.update, self.affine_branch]
        shapes += [self.data_branch, self.chosen_address, self.bytes]
        shapes += [self.pick([self.skip, self.cases])] * bool(self.counters)
        if len(self.counters) < 3:
            shapes += [self.loop] * 3 + [self.reduction] * 3 + [self.rotation] * 2
            shapes += [self.window] * 2 + [self.in_place_sum, self.pivot, self.saved_value, self.walk]
        if len(self.counters) < 2:
            shapes.append(self.table)
        self.pick(shapes)()

    def loop(self) -> None:
        self.open_loop()
        self.block(1)
        self.close_loop()

    def store(self) -> None:
        self.emit(f"{self.element()} {self.pick(['=', '=', '+='])} {self.expression()};")

    def temporary(self) -> None:
        self.declare(self.expression())
        self.store()

    def update(self) -> None:
        self.emit(f"{self.pick(self.scalars)} {self.pick(['=', '+='])} {self.expression(1)};")

    def saved_value(self) -> None:
        """A load whose element may change, or be copied, before its use."""
        place = self.element()
        value = self.declare(self.pick([place, f"{place} + {self.expression(0)}"]))
        if self.chance(0.6):
            self.emit(f"{self.element()} = {value};")
        if self.chance(0.6):
            self.emit(f"{place} = {self.expression(1)};")
        self.open_loop()
        self.emit(f"{self.element()} += {value};")
        self.close_loop()

    def affine_branch(self) -> None:
        left, right = self.subscript(), self.pick([self.subscript(), "m", "2"])
        self.emit(f"if ({left} {self.pick(['<', '>=', '=='])} {right}) {{")
        self.block(1)
        self.emit("} else {")
        self.block()
        self.emit("}")

    def data_branch(self) -> None:
        target = self.element()
        for start in ["if", "else if"][: self.pick([1, 2])]:
            test = f"{self.element()} {self.pick(['<', '>'])} {self.expression(0)}"
            extra = f" {self.element()} = 1;" if self.chance(0.2) else ""
            place = target if self.chance(0.85) else self.pick(self.scalars)
            self.emit(f"{start} ({test}) {{ {place} = {self.expression(1)} + 1;{extra} }}")
        if self.chance(0.7):
            self.emit(f"else {{ {target} = {self.expression(1)} + 1; }}")

    def skip(self) -> None:
        left = self.pick([self.subscript(), self.element()])
        self.emit(f"if ({left} {self.pick(['<', '>', '=='])} {self.pick(['2', 'm'])}) continue;")
        self.store()

    def cases(self) -> None:
        chooser = self.pick([self.subscript(), "m", f"({self.element()} > 1) + ({self.element()} > 2)"])
        arms = [
            f"{label}: {self.element()} = {self.expression(1)};{self.pick([' break;', ' break;', ''])}"
            for label in ("case 1", "case 2", "default")
        ]
        self.emit(f"switch ({chooser}) {{ {' '.join(arms)} }}")

    def walk(self) -> None:
        """A pointer that advances with its loop."""
        array, p = self.pick(self.arrays), self.fresh("p")
        self.emit(f"{array.element} *{p} = &{self.at(array, self.subscript(), '2')[2:-1]};")
        self.open_loop()
        terms = f"({self.type})X({p}[{self.random.randint(-2, 2)}]) + {self.expression(1)}"
        self.emit(f"X(*{p}) = {terms}; {p} += {self.pick([1, 1, 2])};")
        self.close_loop()

    def chosen_address(self) -> None:
        array = self.pick(self.arrays)
        row, test = self.subscript(), f"{self.subscript()} > 1"
        choices = [self.at(array, row, self.subscript()) for _ in range(2)]
        self.emit(f"{self.element()} = {test} ? {choices[0]} : {choices[1]};")

    def bytes(self) -> None:
        array = self.pick(self.arrays)
        start = self.at(array, self.subscript(), self.pick(["0", "1"]))
        if not self.floating and self.chance(0.4):
            self.emit(f"*(unsigned char *)&{start} = {self.expression(0)};")
        else:
            self.emit(f"FILL({start}, {self.pick([0, 0, 1])}, {self.pick(['n', 'm', '20'])});")

    def reduction(self) -> None:
        target = self.element()
        value = self.declare(self.pick(["0", "0", target, self.expression(1)]))
        self.open_loop()
        self.emit(f"{value} += {self.element()} * {self.expression(1)};")
        if self.chance(0.25):
            self.block()
        self.close_loop()
        self.emit(f"{target} {self.pick(['=', '=', '+='])} {value} {self.pick(['', '* 3'])};")

    def in_place_sum(self) -> None:
        target = self.element()
        if self.chance(0.6):
            self.emit(f"{target} = 0;")
        outer = self.counters[-2:]
        k = self.open_loop()
        left, right = self.pick(self.arrays), self.pick(self.arrays)
        factor = f"({self.type}){self.at(right, k, *outer[-1:] or [k])}"
        product = f"{self.at(left, *outer[:1], k)} * {factor}"
        guard = f"if ({self.element()} > 1) " if self.chance(0.15) else ""
        self.emit(f"{guard}{target} += {product};")
        self.close_loop()

    def rotation(self) -> None:
        """A chain of PHIs, sometimes with the values also in an array."""
        array, row = self.pick(self.arrays), self.subscript()
        length = self.random.randint(1, 3)
        stored = self.chance(0.5)
        chain = [
            self.declare(self.at(array, row, str(x)) if stored else str(x))
            for x in range(length)
        ]
        i = self.open_loop()
        visible = len(self.scalars)
        value = self.declare(f"{chain[0]} + {self.pick(chain)} * {self.expression(0)}")
        self.emit(f"{self.at(array, row, f'{i} + {length}')} = {value};")
        for older, newer in zip(chain, chain[1:] + [value]):
            self.emit(f"{older} = {newer};")
        del self.scalars[visible:]
        self.close_loop()

    def window(self) -> None:
        """Loads and stores of one row, a constant number of iterations apart."""
        array, row = self.pick(self.arrays), self.subscript()
        i = self.open_loop()
        stride = self.pick([1, 1, 1, 2])

        def near() -> str:
            shift = self.pick([0, 0, 0, 1, 2])
            distance = self.random.randint(0, self.pick([2, 4, 9]))
            return self.at(array, f"{row} + {shift}", f"{stride} * {i} + {distance}")

        for _ in range(self.pick([1, 1, 2, 3])):
            terms = [f"({self.type}){near()}" for _ in range(self.random.randint(0, 3))]
            target = self.pick([near(), near(), near(), self.element(), self.scalars[-1]])
            guard = f"if ({self.element()} > 1) " if self.chance(0.2) else ""
            self.emit(f"{guard}{target} = {' + '.join([self.expression(0), *terms])};")
        self.close_loop()

    def table(self) -> None:
        """Each cell from its neighbours, as in dynamic programming."""
        array = self.pick(self.arrays[:2])
        i, j = self.open_loop(), self.open_loop()

        def near() -> str:
            up, left = self.pick([(0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 1), (-1, 0)])
            cell = self.at(array, f"{i} + {2 - up}", f"{j} + {2 - left}")
            edge = self.at(self.arrays[3], self.pick([i, j, f"{MAX_SIZE} - {j}"]))
            return f"({self.type}){self.pick([cell] * 5 + [edge] * 2 + [i, j, self.scalars[-1]])}"

        def cell() -> str:
            first, second = near(), near()
            least = f"({first} < {second} ? {first} : {second})"
            return f"{self.pick([least, first])} {self.pick(list('++-*'))} {near()}"

        target = self.at(array, f"{i} + 2", f"{j} + 2")
        previous = self.declare(self.at(array, f"{i} + 2", f"{j} + 1"))
        self.scalars.pop()
        arms = [f"if ({near()} < {near()}) {target} = {cell()}; else " for _ in range(self.pick([0, 1, 2]))]
        self.emit(f"{''.join(arms)}{target} = {previous} {self.pick(list('+*'))} ({cell()});")
        if self.chance(0.2):
            self.pick([self.store, self.update])()
        self.close_loop()
        self.close_loop()

    def pivot(self) -> None:
        """A load that is invariant but for one iteration."""
        array, row, fixed = self.pick(self.arrays), self.subscript(), self.subscript()
        moving = self.at(array, row, self.open_loop())
        self.emit(f"{moving} += {self.at(array, row, fixed)} + {self.expression(0)};")
        self.close_loop()

    def parameter(self, array: Array) -> str:
        pointer = f"*{'restrict ' * self.restrict}{array.name}"
        if array.rank == 1 or self.layout in ("flat", "member"):
            return f"{array.element} {pointer}"
        return f"{array.element} ({pointer})[{'s' if self.layout == 'vla' else ROW}]"

    def source(self) -> str:
        for _ in range(self.pick([1] * 7 + [2])):
            if self.chance(0.2):
                self.declare(self.expression(1))
            for _ in range(depth := self.pick([0, 1, 1, 1, 2, 2])):
                self.open_loop()
            if depth:
                self.block(1)
            else:
                self.pick([self.window, self.rotation, self.loop, self.table])()
            for _ in range(depth):
                self.close_loop()
        return "\n".join(self.frame())

    def frame(self) -> list[str]:
        seed = self.seed
        parameters = [self.parameter(array) for array in self.arrays]
        arguments = ", ".join(f"a[{index}]" for index in range(4))
        storage = "0"
        lines = []
        if self.layout == "global":
            names = [f"{array.name}_{seed}" for array in self.arrays]
            for array, name in zip(self.arrays, names):
                shape = f"[{ROW}][{ROW}]" if array.rank == 2 else f"[{ROW * ROW}]"
                lines.append(f"static {array.element} {name}{shape};")
            storage, parameters, arguments = ", ".join(names), ["int unused"], "0"
        elif self.layout == "member":
            lines.append(f"struct V{seed} {{ {'; '.join(parameters)}; }};")
            parameters = [f"struct V{seed} *v"]
            arguments = f"&(struct V{seed}){{{arguments}}}"
        signature = f"NAME(body{seed})(int n, int m, int s, {', '.join(parameters)})"
        sizes = ", ".join(f"sizeof({array.element})" for array in self.arrays)
        overlaps = int(not self.restrict and self.layout != "global")
        narrow = int(self.layout in ("flat", "member"))
        return lines + [
            f"__attribute__((noinline)) {self.type} {signature} {{",
            f"  {self.type} total = 1;",
            *self.lines,
            "  return total; }",
            f"static double run{seed}(int n, int m, int s, void **a) {{ "
            f"return NAME(body{seed})(n, m, s, {arguments}); }}",
            f"KERNEL({seed}, run{seed}, {int(self.floating)}, {overlaps}, {narrow}, "
            f"{{{sizes}}}, {{{storage}}})",
            "",
        ]


def program(seeds: range) -> str:
    return '#include "kernel.h"\n' + "".join(Kernel(seed).source() for seed in seeds)
