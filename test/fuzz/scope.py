"""Arrays, loops and expressions of the affine kernels.

Counters stay in [0, MAX_SIZE], so every subscript stays inside its row. No
floating-point value is converted to an integer.
"""

from dataclasses import dataclass

from frame import FLOATS, SIGNED, UNSIGNED, Writer

MAX_SIZE = 30
ROW = 80
LAYOUTS = ["vla", "vla", "flat", "fixed", "fixed", "global", "member"]
TYPES = {"floating": FLOATS, "signed": SIGNED, "narrow": SIGNED[3:] + UNSIGNED[3:]}
RECORD = "struct Cell@"
# None has padding, whose bytes a copy need not keep.
FIELDS = [
    "unsigned a, b, c;",
    "unsigned a : 24; unsigned char b; unsigned c;",
    "unsigned char a, b, c;",
    "unsigned a : 3, b : 13, c : 16;",
    "int a : 7, b : 9; short c;",
    "unsigned long a : 40; unsigned char b; unsigned short c;",
    "union { unsigned a; unsigned short b; unsigned char c; };",
    "unsigned char a; unsigned b __attribute__((packed)); unsigned char c;",
]


@dataclass
class Array:
    name: str
    element: str
    rank: int
    local: bool = False


class Scope(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.layout = self.pick(LAYOUTS)
        self.restrict = self.layout in ("vla", "flat", "fixed") and self.chance(0.5)
        data = self.pick(["floating"] * 4 + ["unsigned"] * 2 + ["signed", "narrow", "struct"])
        self.shapes.add(f"{data} data")
        self.floating = data == "floating"
        others = TYPES.get(data, UNSIGNED)
        self.type = self.pick(others[:3])
        self.arrays = [
            Array(name, self.pick(others) if self.chance(0.15) else self.type, rank)
            for name, rank in zip("ABCD", (2, 2, self.pick([1, 2]), 1))
        ]
        for array in self.arrays:
            if data == "struct" and self.chance(0.7):
                array.element = RECORD
        self.counter_type = self.pick(["int"] * 4 + ["long"] * 2 + ["unsigned", "unsigned long", "short"])
        self.row = self.pick(["s", "s", "(unsigned)s", "(s / 2 + m)"])
        self.counters: list[str] = []
        self.scalars = ["total"]

    def subscript(self) -> str:
        offset = self.pick([0, 0, 0, 0, 1, 1, 2, 3, self.random.randint(0, 9)])
        if not self.counters or self.chance(0.08):
            return str(offset)
        i, j = self.pick(self.counters), self.pick(self.counters)
        rare = [f"2 * {i}", f"{i} + {j}", f"{MAX_SIZE} - {i}", f"{i} / 2", f"{i} % 3"]
        rare += [f"{i} + m", self.pick(["n", "m"])]
        return f"{self.pick(rare) if self.chance(0.12) else i} + {offset}"

    def base(self, array: Array) -> str:
        if array.local:
            return array.name
        return {"member": f"w->{array.name}", "global": f"{array.name}@"}.get(self.layout, array.name)

    def place(self, array: Array, *subscripts: str) -> str:
        """A whole element, which may be a struct."""
        base, column = self.base(array), subscripts[-1]
        if array.rank == 1:
            return f"{base}[{column}]"
        if self.layout in ("flat", "member"):
            return f"{base}[({subscripts[0]}) * {self.row} + {column}]"
        return f"{base}[{subscripts[0]}][{column}]"

    def number_in(self, array: Array, place: str) -> str:
        return f"X({place})" + (f".{self.pick('abc')}" if array.element == RECORD else "")

    def at(self, array: Array, *subscripts: str) -> str:
        return self.number_in(array, self.place(array, *subscripts))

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
