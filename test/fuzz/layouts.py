"""The ways in which C programs spell an array and its subscripts.

A layout adds its parameters to the kernel, and gives the text of an element.
The case's `v` chooses between regular arguments, at 0, and those for which a
run-time check must fail.
"""

from collections.abc import Callable
from dataclasses import dataclass

from frame import Kernel, Writer


@dataclass
class Array:
    slot: int
    element: str
    # Expressions in the sizes n, m, p, q and r.
    extents: list[str]
    qualifier: str

    @property
    def name(self) -> str:
        return "ABCD"[self.slot]

    @property
    def memory(self) -> str:
        return f"({self.element} *)a[{self.slot}]"


Access = Callable[[list[str]], str]
Layout = Callable[[Writer, Kernel, Array], Access]


def add_parameter(kernel: Kernel, parameter: str, argument: str) -> None:
    kernel.parameters += f", {parameter}"
    kernel.arguments += f", {argument}"


def add_pointer(kernel: Kernel, array: Array) -> None:
    add_parameter(kernel, f"{array.element} *{array.qualifier}{array.name}", array.memory)


def product(factors: list[str]) -> str:
    return " * ".join(f"({factor})" for factor in factors) or "1"


def nested_offset(subscripts: list[str], extents: list[str]) -> str:
    offset = subscripts[0]
    for subscript, extent in zip(subscripts[1:], extents[1:]):
        offset = f"({offset}) * ({extent}) + {subscript}"
    return offset


def expanded_offset(subscripts: list[str], extents: list[str]) -> str:
    return " + ".join(product([each, *extents[index + 1:]]) for index, each in enumerate(subscripts))


def variable_length(_: Writer, kernel: Kernel, array: Array) -> Access:
    rows = "".join(f"[{extent}]" for extent in array.extents[1:])
    add_parameter(kernel, f"{array.element} (*{array.qualifier}{array.name}){rows}", f"a[{array.slot}]")
    return lambda subscripts: f"X({array.name}{''.join(f'[{each}]' for each in subscripts)})"


def flat(dice: Writer, kernel: Kernel, array: Array) -> Access:
    add_pointer(kernel, array)
    offset = dice.pick([nested_offset, expanded_offset])
    extents = array.extents.copy()
    if dice.chance(0.25):
        row = f"{array.name}row"
        length = f"{extents[-1]} + (v + 1) % 4 - 1 - v / 7"
        add_parameter(kernel, f"{dice.pick(['int', 'long'])} {row}", length)
        extents[-1] = row
    return lambda subscripts: f"X({array.name}[{offset(subscripts, extents)}])"


def strided(dice: Writer, kernel: Kernel, array: Array) -> Access:
    """A stride for each dimension, as in a Fortran descriptor."""
    add_pointer(kernel, array)
    kind = dice.pick(["int", "long"])
    strides = [f"{array.name}stride{index}" for index in range(len(array.extents))]
    for index, stride in enumerate(strides):
        factor = f"(v == {dice.random.randint(1, 7)} ? {dice.pick([0, -1, -1, 2])} : 1)"
        add_parameter(kernel, f"{kind} {stride}", f"{product(array.extents[index + 1:])} * {factor}")

    def access(subscripts: list[str]) -> str:
        terms = [f"({subscript}) * {stride}" for subscript, stride in zip(subscripts, strides)]
        return f"X({array.name}[{' + '.join(terms)}])"

    return access


def row_pointers(dice: Writer, kernel: Kernel, array: Array) -> Access:
    if len(array.extents) == 1:
        return flat(dice, kernel, array)
    first, *rest = array.extents
    variant = dice.pick(["v", "v", "v", "0", "v * 3 % 8"])
    table = f"row_table({array.memory}, {first}, {product(rest)}, sizeof({array.element}), {variant})"
    add_parameter(kernel, f"{array.element} **{array.qualifier}{array.name}", table)
    return lambda subscripts: f"X({array.name}[{subscripts[0]}][{nested_offset(subscripts[1:], rest)}])"


def gathered(dice: Writer, kernel: Kernel, array: Array) -> Access:
    """One subscript goes through a table, which may repeat itself."""
    add_pointer(kernel, array)
    index, table = dice.random.randrange(len(array.extents)), f"{array.name}index"
    extent = array.extents[index]
    add_parameter(kernel, f"const int *{array.qualifier}{table}", f"index_table({extent}, {extent}, v)")

    def access(subscripts: list[str]) -> str:
        looked_up = [f"{table}[{each}]" if at == index else each for at, each in enumerate(subscripts)]
        return f"X({array.name}[{nested_offset(looked_up, array.extents)}])"

    return access


def checked(dice: Writer, kernel: Kernel, array: Array) -> Access:
    """Subscripts are checked against limits, which may be one too small."""
    array.qualifier = ""  # A store through a restrict pointer is dead if the program then aborts.
    add_pointer(kernel, array)
    check = dice.pick(["or_abort", "or_trap", "or_stop"])
    whole = dice.chance(0.35)
    limits = []
    for index, extent in enumerate([product(array.extents)] if whole else array.extents):
        limits.append(f"{array.name}limit{index}")
        add_parameter(kernel, f"int {limits[-1]}", f"{extent} - (v == {dice.random.randint(1, 9)})")
    extents = limits if not whole and dice.chance(0.5) else array.extents

    def access(subscripts: list[str]) -> str:
        if whole:
            return f"X({array.name}[{check}({nested_offset(subscripts, extents)}, {limits[0]})])"
        each = [f"{check}({subscript}, {limit})" for subscript, limit in zip(subscripts, limits)]
        return f"X({array.name}[{nested_offset(each, extents)}])"

    return access


def in_member(dice: Writer, kernel: Kernel, array: Array) -> Access:
    """The pointer is loaded at each use, from a struct or a global."""
    name = array.name
    if dice.chance(0.3):
        kernel.declarations.append(f"static {array.element} *{name}@;")
        kernel.setup.append(f"{name}@ = {array.memory};")
        base = f"{name}@"
    else:
        kernel.declarations.append(f"struct {name}@ {{ long unused; {array.element} *data; }};")
        add_parameter(kernel, f"struct {name}@ *{name}", f"&(struct {name}@){{0, {array.memory}}}")
        base = f"{name}->data"
    return lambda subscripts: f"X({base}[{nested_offset(subscripts, array.extents)}])"
