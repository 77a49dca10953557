"""What the nests compute: the kinds of loops that the plugin has something to gain on."""

from layouts import add_parameter, product
from nest import Nest

SIZES = ["n", "m", "p", "q", "r"]


def contraction(nest: Nest, depth: int) -> None:
    """A sum of products over some loops, for each point of the others."""
    free = nest.random.randint(max(1, depth - 2), max(1, depth - 1))
    ends = SIZES[:depth]

    def some(among: range, needed: list[int]) -> list[int]:
        return nest.shuffled([each for each in among if each in needed or nest.chance(0.4)])

    summed = list(range(free, depth))
    uses = [some(range(free), list(range(free))), some(range(depth), [0, *summed])]
    uses.append(some(range(depth), [free - 1, summed[-1]]))
    if depth == 3 and nest.chance(0.5):
        uses, free = [[0, 1], [0, 2], [2, 1]], 2
    arrays = [nest.array(*(ends[each] for each in use)) for use in uses]

    def at(index: int, counters: list[str]) -> str:
        return arrays[index]([counters[each] for each in uses[index]])

    with nest.loops(*ends[:free], rectangular=False) as outer:
        target = at(0, outer)
        scoped = "scoped arrays" in nest.shapes
        total = "sums[1]" if scoped else nest.pick(["sum", "sum", target])
        if scoped:
            length = nest.pick(["lanes", "lanes", "2 + p % 3", f"2 + {outer[0]}", "2"])
            nest.emit(f"const int lanes = 2; {nest.sum_type} sums[{length}]; sums[0] = sums[1] = 0;")
        elif total == "sum":
            nest.emit(f"{nest.sum_type} sum = {nest.pick(['0', '0', target])};")
        elif nest.chance(0.5):
            nest.emit(f"{target} = 0;")
        with nest.loops(*ends[free:]) as inner:
            left, right = at(1, outer + inner), at(2, outer + inner)
            left = nest.called(left) if nest.chance(0.3) else left
            nest.emit(nest.combined(total, f"{left} {nest.pick('***+')} {right}"))
            if scoped:
                nest.emit(f"for (int u = 0; u < lanes; u++) sums[u] += {right} + u;")
        if total != target:
            nest.emit(f"{target} {nest.pick(['=', '=', '+='])} {nest.called(total)}{' + sums[0]' * scoped};")


def window(nest: Nest, depth: int) -> None:
    """A filter. Its window may be wider than the image."""
    rank = max(1, min(depth // 2, 2))
    ends, side = SIZES[:rank], "(2 * p + 1)"
    border = ""
    if "borders" in nest.shapes:
        border = nest.pick(["clamped", "limited", "skipped", "skipped", "padded", "periodic"])
        # These fold once, so a wide window leaves the image, but not the harness's memory.
        in_tables = nest.shapes & {"row pointers", "gathers", "containers", "nested vectors"}
        if not in_tables and nest.chance(0.35):
            border = nest.pick(["mirrored", "reflected", "wrapped", "cyclic"])
    stride = nest.argument("stride", "v % 4") if nest.shapes & {"steps", "strides"} and not border else "1"
    result = nest.array(*ends)
    image = nest.array(*(end if border else f"{end} * {3 if stride != '1' else 1} + {side}" for end in ends))
    weights = nest.array(*[side] * rank)

    def tap(outer: list[str], offsets: list[str]) -> tuple[str, str]:
        """The condition for the tap to count, and its value."""
        if not border:
            return "1", image([f"{i} * {stride} + p + {offset}" for i, offset in zip(outer, offsets)])
        places = [f"{i} + {offset}" for i, offset in zip(outer, offsets)]
        inside = " && ".join(f"{place} >= 0 && {place} < {end}" for place, end in zip(places, ends))
        if border == "skipped":
            return inside, image(places)
        if border == "padded":
            return "1", f"({inside} ? {image(places)} : 0)"
        return "1", image([f"{border}({place}, {end})" for place, end in zip(places, ends)])

    with nest.loops(*ends) as outer:
        nest.emit(f"{nest.sum_type} sum = 0;")
        if border and nest.chance(0.3):
            for _ in range(nest.pick([2, 3])):
                inside, value = tap(outer, [str(nest.random.randint(-2, 2)) for _ in ends])
                nest.emit(f"if ({inside}) sum += {value};")
        else:
            with nest.loops(*[side] * rank) as inner:
                inside, value = tap(outer, [f"{u} - p" for u in inner])
                nest.emit(f"if (!({inside})) continue; {nest.combined('sum', f'{value} * {weights(inner)}')}")
        nest.emit(f"{result(outer)} = {nest.called('sum')};")


def recurrence(nest: Nest, depth: int) -> None:
    """Each cell from cells near it, with the loops in any order."""
    rank = nest.pick([depth, depth, max(2, depth - 1)])
    order = nest.shuffled(range(depth))[:rank]
    order = nest.pick([order, sorted(order), sorted(order, reverse=True)])
    cells = nest.array(*(f"{SIZES[each]} + 2" for each in order))
    other = nest.array(*(f"{SIZES[each]} + 2" for each in order))
    with nest.loops(*SIZES[:depth], rectangular=False) as counters:

        def near(shifts: list[int]) -> list[str]:
            return [f"{counters[each]} + {nest.pick(shifts)}" for each in order]

        first, second, third = cells(near([0, 1, 1])), cells(near([0, 1, 1, 1, 2])), other(near([1]))
        terms = nest.pick([first, f"({first} < {second} ? {first} : {second})", f"{first} - {second}"])
        nest.emit(f"{cells(near([1]))} = {terms} + {nest.called(third)};")
        if nest.chance(0.25):
            nest.emit(f"{other(near([1, 1, 0]))} += {nest.called(cells(near([1, 1, 0, 2])))};")


def table(nest: Nest, _depth: int) -> None:
    """A chain along each row, which only lanes of several rows can vectorise."""
    cells, cost = nest.array("n + 2", "m + 3"), nest.array("n", "m")
    edge = nest.array("m")
    with nest.loops("n", "m") as (i, j):

        def near() -> str:
            up, left = nest.pick([(1, 0), (1, 0), (1, 1), (1, 1), (0, 2), (1, -1), (2, 1)])
            cell = cells([f"{i} + {2 - up}", f"{j} + {2 - left}"])
            return nest.pick([cell, cell, cell, cost([i, j]), edge([j])])

        nest.emit(f"{nest.sum_type} best = {cells([f'{i} + 2', f'{j} + 1'])};")
        for _ in range(nest.pick([1, 2, 3])):
            nest.emit(f"{nest.sum_type} {(other := nest.fresh('t'))} = {near()} + {near()};")
            nest.emit(nest.pick([f"best = best < {other} ? best : {other};", f"best = best / 2 + {other};"]))
        nest.emit(f"{cells([f'{i} + 2', f'{j} + 2'])} = best {nest.pick('+-')} {nest.called(cost([i, j]))};")


def paths(nest: Nest, _depth: int) -> None:
    """Every pair through every third, in place."""
    cells = nest.array("n", "n")
    with nest.loops("n", "n", "n") as (k, i, j):
        nest.emit(nest.combined(cells([i, j]), f"{cells([i, k])} + {cells([k, j])}"))


def total(nest: Nest, depth: int) -> None:
    """One or two reductions of a whole array, whose running value may be used."""
    order = nest.pick([nest.shuffled(range(depth)), list(reversed(range(depth)))])
    data = nest.array(*(SIZES[each] for each in order))
    copy = nest.array(*(SIZES[each] for each in order))
    target = nest.pick(["sum", "sum", nest.array("1", plain=True)(["0"])])
    nest.kernel.result = "double"
    nest.emit(f"{nest.sum_type} sum = 3, second = 5;")
    with nest.loops(*SIZES[:depth], rectangular=False) as counters:
        place = [counters[each] for each in order]
        guard = f"if ({copy(place)} > 1) " * nest.chance(0.2)
        nest.emit(guard + nest.combined(target, nest.called(data(place))))
        if nest.chance(0.35):
            nest.emit(nest.combined(nest.pick(["second", "second", target]), copy(place)))
        if nest.chance(0.3):
            nest.emit(f"{copy(place)} = {nest.pick([target, data(place), data(place)])};")
    nest.emit(f"return {'sum - second' if nest.floating else '(sum ^ second * 3ul) % 1000000007'};")


def bumped(nest: Nest, _depth: int) -> None:
    """A product in which pointers advance, and are compared with their ends."""
    kind = nest.type
    for slot, name in enumerate("ABC"):
        add_parameter(nest.kernel, f"{kind} *{name}", f"({kind} *)a[{slot}]")
    down = nest.pick(["m", nest.argument("step", "v % 4 == 3 ? -m : v == 5 ? 0 : m + v % 4")])
    nest.emit(nest.pick(["while (n--) {", "for (; n > 0; n--) {", f"for ({kind} *z = A + n * m; A < z;) {{"]))
    nest.emit(f"for ({kind} *column = C, *last = C + m; column {nest.pick(['!=', '<'])} last; column++) {{")
    nest.emit(f"{kind} *x = B, *y = column, *end = B + p; {nest.sum_type} sum = 0;")
    header = nest.pick(["while (x < end)", "while (x != end)", "for (int k = p; k--;)"])
    nest.emit(f"{header} {{ {nest.combined('sum', 'X(*x++) * X(*y)')} y += {down}; }}")
    store = f"X(*A++) = {nest.called('sum')};"
    nest.emit(f"if (sum > 1) {store}" if "A < z" not in nest.lines[0] and nest.chance(0.1) else store)
    nest.emit("}")
    nest.emit(f"B += {nest.pick(['p', 'p', '1', product(['p', '2'])])};")
    nest.emit("}")
