"""A loop nest whose loops, arrays and arithmetic can each be spelled in several ways."""

from collections.abc import Iterator
from contextlib import contextmanager

import containers
import layouts
from frame import FLOATS, Kernel, Writer

LAYOUTS: dict[str, list[layouts.Layout]] = {
    "checks": [layouts.checked],
    "row pointers": [layouts.row_pointers],
    "strides": [layouts.strided, layouts.strided, layouts.flat],
    "gathers": [layouts.gathered, layouts.flat],
    "members": [layouts.in_member, layouts.in_member, layouts.flat],
    "containers": [containers.vector, containers.matrix],
    "nested vectors": [containers.nested_vector],
}
PRAGMAS = [
    "unroll", "unroll 4", "GCC unroll 2", "nounroll", "unroll_and_jam 2", "clang loop vectorize(disable)",
    "clang loop interleave_count(2)", "clang loop distribute(enable)",
]
# Calls that set errno to EDOM or to ERANGE for some of the values.
CALLS = [
    "sqrt$(#)", "log$(#)", "log1p$(#)", "acos$(#)", "exp$(# * 300)", "exp2$(# * 500)", "cosh$(# * 300)",
    "tanh$(#)", "sin$(#)", "cos$(#)", "erf$(#)", "pow$(#, 300.5f)", "fmod$(2, # * (# > 0))", "atan2$(#, 2)",
]


class Nest(Writer):
    """`shapes` names the spellings to use. `size` maps n, m, p, q and r to their text in the body."""

    def __init__(self, seed: int, shapes: set[str]) -> None:
        super().__init__(seed)
        self.shapes = set(shapes)
        self.kernel = Kernel([], "int n, int m, int p, int q, int r", "n, m, p, q, r", self.lines, [])
        self.kernel.shapes = self.shapes
        integers = ["int", "unsigned", "unsigned", "short", "unsigned char"]
        self.type = self.pick(FLOATS if "libm" in shapes else FLOATS * 3 + integers)
        if shapes & {"members", "integer reductions"} and "libm" not in shapes:
            self.type = self.pick(integers)
        self.floating = self.type in FLOATS
        self.sum_type = self.type if self.floating else self.pick([self.type, "int", "unsigned long"])
        self.counter = self.pick(["int", "int", "int", "long"])
        self.kernel.may_overlap = "members" in shapes or self.chance(0.6)
        self.kernel.elements = [self.type] * 4
        self.plain = self.pick([layouts.flat, layouts.flat, layouts.variable_length])
        self.slots = 0

    def array(self, *extents: str, plain: bool = False) -> layouts.Access:
        choices = [each for shape in sorted(self.shapes) for each in LAYOUTS.get(shape, [])]
        if plain or not choices:
            choices = [layouts.flat if choices else self.plain]
        qualifier = "" if self.kernel.may_overlap else "restrict "
        array = layouts.Array(self.slots, self.type, list(extents), qualifier)
        self.slots += 1
        return self.pick(choices)(self, self.kernel, array)

    def argument(self, prefix: str, value: str) -> str:
        name = self.fresh(prefix)
        layouts.add_parameter(self.kernel, f"int {name}", value)
        return name

    def called(self, value: str) -> str:
        """The value, through a function of libm if the kernel is to have those."""
        if "libm" not in self.shapes or self.chance(0.3):
            return value
        return self.pick(CALLS).replace("$", "f" * (self.type == "float")).replace("#", f"({value})")

    def combined(self, target: str, value: str) -> str:
        """A statement that reduces the value into the target."""
        operator = self.pick(["+"] * 5 + ["<", ">", "-"] + ["^", "|", "&", "<", "*"] * (not self.floating))
        if operator not in "<>":
            return f"{target} {operator}= {value};"
        new = f"{self.sum_type} value = {value};"
        if self.chance(0.5):
            return f"{{ {new} if (value {operator} {target}) {target} = value; }}"
        return f"{{ {new} {target} = value {operator} {target} ? value : {target}; }}"

    def open_plain(self, i: str, end: str) -> None:
        if "pragmas" in self.shapes and self.chance(0.6):
            self.emit(f'_Pragma("{self.pick(PRAGMAS)}")')
        if self.chance(0.9):
            self.emit(f"for ({self.counter} {i} = 0; {i} < {end}; {i}++) {{")
        else:
            self.emit(f"for ({self.counter} {i} = {end} - 1; {i} >= 0; {i}--) {{")

    def open_stepped(self, i: str, end: str) -> None:
        """A step of 0 comes only with an empty loop."""
        start = f"for ({self.counter} {i} ="
        form = self.pick(["up", "up", "down", "either", "groups"])
        steps = "(v % 4 == 3 ? -1 - v / 4 : 1 + v % 4)" if form == "either" else "(1 + v % 4)"
        step = self.argument("step", steps + " * (n > 0 || m > 0)" * (form != "groups"))
        if form == "up":
            self.emit(f"{start} 0; {i} < {end}; {i} += {step}) {{")
        elif form == "down":
            self.emit(f"{start} {end} - 1; {i} >= 0; {i} -= {step}) {{")
        elif form == "either":
            self.emit(f"{start} {step} > 0 ? 0 : {end} - 1; {i} >= 0 && {i} < {end}; {i} += {step}) {{")
        else:
            group, k = self.fresh("group"), self.fresh("k")
            self.emit(
                f"for (int {group} = 0; {group} + {step} <= {end}; {group} += {step}) "
                f"for (int {k} = 0, {i}; {i} = {group} + {k}, {k} < {step}; {k}++) {{"
            )

    def open_blocked(self, counters: list[str], ends: list[str]) -> None:
        block = self.argument("block", "v ? 1 + v * 3 % 7 : 16")
        outer = [f"for (int {i}b = 0; {i}b < {end}; {i}b += {block})" for i, end in zip(counters, ends)]
        form = self.pick(["{0} < least({0}b + {1}, {2})", "{0} < {0}b + {1} && {0} < {2}"])
        inner = [
            f"for (int {i} = {i}b; {form.format(i, block, end)}; {i}++)" for i, end in zip(counters, ends)
        ]
        self.emit(f"{' '.join(outer + inner)} {{")

    def open_flat(self, counters: list[str], ends: list[str]) -> None:
        at, kind = self.fresh("at"), self.pick(["int", "int", "long", "unsigned"])
        self.emit(f"for ({kind} {at} = 0; {at} < {layouts.product(ends)}; {at}++) {{")
        for index, (i, end) in enumerate(zip(counters, ends)):
            rest = ends[index + 1:]
            divisors = self.pick([[layouts.product(rest)], rest])
            quotient = at + "".join(f" / ({divisor})" for divisor in divisors)
            value = self.pick([f"{quotient} % ({end})", f"{quotient} - {quotient} / ({end}) * ({end})"])
            self.emit(f"{self.counter} {i} = {value if index else quotient};")

    @contextmanager
    def loops(self, *ends: str, rectangular: bool = True) -> Iterator[list[str]]:
        """Counters from 0 to each end, in loops of any spelling."""
        counters = [self.fresh("i") for _ in ends]
        before, done = self.indent, 0
        if len(ends) > 1 and "flat loops" in self.shapes:
            done = self.pick([2, len(ends)])
            self.open_flat(counters[:done], list(ends[:done]))
        elif "blocks" in self.shapes and before == 1:
            done = self.pick([1, 2, 2])
            self.open_blocked(counters[:done], list(ends[:done]))
        for index in range(done, len(ends)):
            end = ends[index]
            if index and not rectangular and self.chance(0.12):
                end = f"least({counters[index - 1]} + {self.pick([0, 1])}, {end})"
            stepped = "steps" in self.shapes and self.chance(0.5)
            (self.open_stepped if stepped else self.open_plain)(counters[index], end)
        yield counters
        while self.indent > before:
            self.emit("}")
