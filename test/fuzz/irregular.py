"""Kernels whose bounds, steps, subscripts and checks are any integer arithmetic, in any type.

Nothing keeps them in range: the reference drops a case that strays or does not end.
"""

from frame import Kernel, Writer

CASTS = ["unsigned", "int", "long", "unsigned long", "short", "unsigned char", "signed char"]
COUNTERS = ["int"] * 5 + ["long"] + CASTS
USUAL = [(5, 6, 4, 1, 2), (9, 8, 3, 1, 4), (12, 16, 5, 2, 16), (7, 13, 13, 3, 1), (20, 9, 2, 1, 9)]
ODD = [0, 0, 1, 1, 2, 3, -1, -1, -2, -5, 7, 127, 130, 255, 260]


class Irregular(Writer):
    """n, m and p are sizes; q and r are steps, strides and divisors."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.type = self.pick(["float", "double", "unsigned", "unsigned"])
        # Each variable that moves, with the size that it usually stays below.
        self.moving: dict[str, str] = {}
        self.oddness = self.pick([0.08, 0.15, 0.3])

    def odd(self) -> bool:
        return self.chance(self.oddness)

    def fixed(self) -> str:
        return self.pick(["n", "m", "p", "q", "q", "r", "r", "2", "3", "4", "(n - m)", "(m * p)", "(n / 2)"])

    def bent(self, i: str) -> str:
        """The counter, usually as it is."""
        if not self.odd():
            return i
        by, other, size = self.fixed(), self.pick(list(self.moving)), self.moving[i]
        shifted = f"({i} {self.pick('+-')} {self.pick([by, other, '1', '1', '2'])})"
        x = self.pick([i, shifted, shifted])
        return self.pick([
            shifted, shifted, f"({by} - {i})", f"({size} - 1 - {i})", f"{x} * {by}", f"{i} * {other}",
            f"{x} / {by}", f"{x} % {by}", f"{x} % {size}", f"({x} + {size}) % {size}", f"({x} >> 1)",
            f"({x} & {self.pick([1, 3, 7, -2])})", f"({x} | 1)", f"({x} ^ 1)", f"({self.pick(CASTS)}){x}",
            f"least({x}, {by})", f"most({x}, {by})", f"clamped({x}, {size})", f"mirrored({x}, {size})",
            f"wrapped({x}, {size})", f"({x} < 0 ? -{x} : {x})", f"({x} == {by} ? 0 : {x})",
        ])

    def offset(self) -> str:
        first, *rest = self.shuffled(list(self.moving))[: self.pick([1, 2, 2, 2, 3])]
        offset = self.bent(first)
        for i in rest:
            offset = f"({offset}) * {self.fixed() if self.odd() else self.moving[i]} + {self.bent(i)}"
        return f"({self.pick(CASTS[:4])})({offset})" if self.odd() else offset

    def element(self, arrays: str) -> str:
        return f"X({self.pick(arrays)}[NEAR({self.offset()})])"

    def test(self) -> str:
        i = self.pick(list(self.moving))
        left = self.offset() if self.odd() else self.bent(i)
        return f"{left} {self.pick(['<', '>=', '>=', '>', '==', '!='])} {self.pick([self.fixed(), '0', 'v'])}"

    def open_loop(self, size: str) -> None:
        i, kind = self.fresh("i"), self.pick(COUNTERS)
        outer = [self.bent(each) for each in self.moving]
        first = self.pick([self.fixed(), f"-{self.fixed()}", "1", *outer]) if self.odd() else "0"
        end = self.pick([self.fixed(), f"{size} * q", f"{size} - r", *outer]) if self.odd() else size
        step = self.pick(["q", "q", "r", "2", "3"]) if self.odd() else "1"
        header = f"{kind} {i} = {first}; TICK({i} < {end}); {i} += {step}"
        if self.odd():
            header = self.pick([
                f"{kind} {i} = {first}; TICK({i} {self.pick(['<=', '!='])} {end}); {i} += {step}",
                f"{kind} {i} = {end}; TICK({i} {self.pick(['>', '>=', '!='])} {first}); {i} -= {step}",
                f"{kind} {i} = {first}; TICK({i} < {end} && {i} {self.pick(['<', '!='])} r); {i} += {step}",
                f"{kind} {i} = {first}; TICK({i} * q + {step} <= {end}); {i}++",
                f"{kind} {i} = {end}; TICK({i}-- > 0);",
            ])
        if len(self.moving) < 2 and self.chance(0.12):
            self.shapes.add("flat loops")
            at, length = self.fresh("at"), self.pick(["p", "p", "r", "4"])
            self.emit(f"for ({kind} {at} = {first}; TICK({at} < {end} * {length}); {at} += {step}) {{")
            self.emit(f"{self.pick(COUNTERS)} {i} = {at} / {length}, {i}x = {at} % {length};")
            self.moving[f"{i}x"] = length
        else:
            self.emit(f"for ({header}) {{")
        self.moving[i] = size

    def extra(self) -> None:
        """A check, a way out, or a variable that advances."""
        if not self.odd():
            return
        i = self.pick(list(self.moving))
        self.emit(self.pick([
            f"if ({self.test()}) continue;",
            f"if ({self.test()}) break;",
            f"if ({self.test()}) stop({i});",
            f"or_stop({self.bent(i)}, {self.moving[i]} + v % 3 - 1);",
            f"or_stop({self.offset()}, n * m * p - v);",
            f"X(D[NEAR(walk)]) += 1; walk += {self.pick(['1', '1', 'q', i])};",
            f"if ({self.test()}) walk++;",
            f"last = {self.bent(i)};",
        ]))

    def nest(self) -> None:
        sizes = self.shuffled("nmp")[: self.pick([2, 2, 3])]
        for size in sizes[:-1]:
            self.open_loop(size)
            self.extra()
        summed, outer = self.chance(0.6), dict(self.moving)
        if summed:
            self.emit(f"{self.type} sum = 0;")
        self.open_loop(sizes[-1])
        self.extra()
        value = f"{self.element('BBBA')} {self.pick('+*')} {self.element('CCB')}"
        target = "sum" if summed else self.element("A")
        self.emit(f"{target} {'+=' if summed else self.pick(['=', '+='])} {value};")
        self.extra()
        self.emit("}")
        self.moving = outer
        if summed:
            self.emit(f"{self.element('A')} {self.pick(['=', '+='])} sum;")
        self.extra()
        while self.indent > 1:
            self.emit("}")


def kernel(seed: int) -> Kernel:
    code = Irregular(seed)
    code.emit(f"{code.pick(COUNTERS)} walk = 0, last = 0;")
    code.nest()
    code.emit(f"return {code.pick(['0', 'walk + 1000L * last'])};")
    cases: list[tuple[int, ...]] = [(*sizes, code.random.randrange(8)) for sizes in USUAL]
    for sizes in cases * 5:
        changed = code.shuffled(range(5))[: code.pick([1, 1, 2])]
        cases.append(tuple(code.pick(ODD) if index in changed else each for index, each in enumerate(sizes)))
    kind = code.pick(["int", "int", "int", "long", "unsigned", "unsigned long"])
    return Kernel(
        elements=[code.type] * 4,
        parameters=", ".join([f"{kind} {size}" for size in "nmpqrv"] + [f"{code.type} *{a}" for a in "ABCD"]),
        arguments="n, m, p, q, r, v, a[0], a[1], a[2], a[3]",
        body=code.lines,
        cases=cases,
        may_overlap=True,
        result="long",
        shapes=code.shapes,
    )
