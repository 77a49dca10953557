"""Kernels of random statements with affine subscripts, on arrays of rank 1 and 2."""

from frame import Kernel
from scope import FIELDS, RECORD, ROW, Array
from statements import Statements

SIZES = [(0, 0), (0, 3), (1, 1), (2, 0), (1, 6), (3, 2), (4, 5), (7, 4), (8, 9), (5, 12), (13, 10)]
SIZES += [(17, 19), (30, 27)]


def write_body(code: Statements) -> list[str]:
    code.emit(f"{code.type} total = 1;")
    for _ in range(code.pick([1] * 7 + [2])):
        if code.chance(0.2):
            code.declare(code.expression(1))
        for _ in range(depth := code.pick([0, 1, 1, 1, 2, 2])):
            code.open_loop()
        if depth:
            code.block(1)
        else:
            code.pick([code.window, code.rotation, code.loop, code.table, code.local_array])()
        for _ in range(depth):
            code.close_loop()
    code.emit("return total;")
    return code.lines


def parameter(code: Statements, array: Array) -> str:
    pointer = f"*{'restrict ' * code.restrict}{array.name}"
    if array.rank == 1 or code.layout in ("flat", "member"):
        return f"{array.element} {pointer}"
    return f"{array.element} ({pointer})[{'s' if code.layout == 'vla' else ROW}]"


def kernel(seed: int) -> Kernel:
    code = Statements(seed)
    cases = [(n, m, ROW - index % 2, 0, 0, index) for index, (n, m) in enumerate(SIZES)]
    if code.layout in ("flat", "member"):
        cases += [(n, m, m + index % 3, 0, 0, 0) for index, (n, m) in enumerate(SIZES)]
    result = Kernel(
        elements=[array.element for array in code.arrays],
        parameters="int n, int m, int s",
        arguments="n, m, p",
        body=write_body(code),
        cases=cases,
        may_overlap=not code.restrict and code.layout != "global",
        result=code.type,
        shapes=code.shapes,
    )
    if RECORD in result.elements:
        result.declarations.append(f"{RECORD} {{ {code.pick(FIELDS)} }};")
    pointers = [parameter(code, array) for array in code.arrays]
    if code.layout == "global":
        for index, array in enumerate(code.arrays):
            name = code.base(array)
            result.declarations.append(f"static {array.element} {name}{f'[{ROW}]' * array.rank};")
            result.setup.append(f"MOVE({name}, a[{index}], sizeof {name});")
            result.finish.append(f"MOVE(a[{index}], {name}, sizeof {name});")
    elif code.layout == "member":
        result.declarations.append(f"struct Arrays@ {{ {'; '.join(pointers)}; }};")
        result.setup.append("struct Arrays@ w[2] = {{a[0], a[1], a[2], a[3]}};")
        result.parameters += ", struct Arrays@ *w, struct Arrays@ *other"
        result.arguments += ", w, w + v % 2"
    else:
        result.parameters += ", " + ", ".join(pointers)
        result.arguments += ", a[0], a[1], a[2], a[3]"
    return result
