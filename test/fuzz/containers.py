"""The ways in which C++ programs spell an array. The caller fills a container, and observes it afterwards."""

from frame import Kernel, Writer
from layouts import Access, Array, add_parameter, nested_offset, product


def short(dice: Writer, checked: bool) -> str:
    """Whether a case has one element too few, which only a checked access may meet."""
    return f"(v == {dice.random.randint(1, 9)}{'' if checked else ' && HARDENED'})"


def vector(dice: Writer, kernel: Kernel, array: Array) -> Access:
    name, kind = array.name, f"std::vector<{array.element}>"
    at = dice.chance(0.5)
    count = f"{product(array.extents)} - {short(dice, at)}"
    kernel.setup.append(f"{kind} {name} = filled({array.memory}, {count});")
    kernel.finish.append(f"observe_all({name});")
    add_parameter(kernel, f"{kind} &{name}", name)
    form = f"{name}.at({{}})" if at else f"{name}[{{}}]"
    return lambda subscripts: form.format(nested_offset(subscripts, array.extents))


def matrix(dice: Writer, kernel: Kernel, array: Array) -> Access:
    if len(array.extents) != 2:
        return vector(dice, kernel, array)
    check = dice.pick(["Unchecked", "Asserted", "Thrown", "At"])
    name, kind = array.name, f"Matrix<{array.element}, {check}>"
    rows, columns = (
        extent + f" - (v == {dice.random.randint(1, 12)})" * (check != "Unchecked")
        for extent in array.extents
    )
    data = f"filled({array.memory}, {product([rows, columns])})"
    kernel.setup.append(f"{kind} {name}{{{rows}, {columns}, {data}}};")
    kernel.finish.append(f"observe_all({name}.cells);")
    add_parameter(kernel, f"{kind} &{name}", name)
    return lambda subscripts: f"{name}({', '.join(subscripts)})"


def nested_vector(dice: Writer, kernel: Kernel, array: Array) -> Access:
    """Rows may be longer than needed, shuffled in memory or, where they are checked, too short."""
    if len(array.extents) == 1:
        return vector(dice, kernel, array)
    name, kind = array.name, f"std::vector<std::vector<{array.element}>>"
    first, *rest = array.extents
    at = dice.chance(0.25)
    rows = f"filled_rows({array.memory}, {first}, {product(rest)}, v, {short(dice, at)})"
    kernel.setup.append(f"{kind} {name} = {rows};")
    kernel.finish.append(f"observe_rows({name});")
    add_parameter(kernel, f"{kind} &{name}", name)
    form = f"{name}.at({{}}).at({{}})" if at else f"{name}[{{}}][{{}}]"
    return lambda subscripts: form.format(subscripts[0], nested_offset(subscripts[1:], rest))
