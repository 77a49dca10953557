"""Random pipelines, time-stepped stencils and interval tables.

Most are legal to fuse, tile in time or reorder. The rest differ from those in one
detail: a periodic boundary, a temporary that is read afterwards, a transposed read.
"""

import frame

COUNTERS = "ijk"
# Subscripts stay this far inside the arrays.
MARGIN = 2


class Grid(frame.Writer):
    """Arrays of one shape, with sweeps over them."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.element = self.pick(["double", "float", "unsigned", "unsigned short"])
        self.rank = self.pick([1, 2, 2, 2, 3])
        self.sizes = [["n"], ["n", "m"], ["n", "m", "m"]][self.rank - 1]
        self.flat = self.rank == 1 or (self.rank == 2 and self.chance(0.3))
        self.restrict = self.chance(0.4)
        self.own: set[str] = set()
        self.releases: list[str] = []

    def pointer(self, name: str) -> str:
        rows = "" if self.flat else "".join(f"[{size}]" for size in self.sizes[1:])
        return f"{self.element} (*{name}){rows}"

    def at(self, array: str, subscripts: list[str]) -> str:
        if self.flat and self.rank == 2:
            subscripts = [f"({subscripts[0]}) * m + {subscripts[1]}"]
        place = array + "".join(f"[{each}]" for each in subscripts)
        return place if array in self.own else f"X({place})"

    def near(self, reach: int) -> list[str]:
        return [f"{c} + {self.random.randint(-reach, reach)}" for c in COUNTERS[: self.rank]]

    def mix(self, terms: list[str]) -> str:
        if self.element in frame.FLOATS:
            return f"({' + '.join(terms)}) * 0.25f"
        return " + ".join(f"{2 * index + 1}u * {term}" for index, term in enumerate(terms))

    def nest(self, margin: int, statement: str, skip: int = -1) -> None:
        loops = []
        for axis, (c, size) in enumerate(zip(COUNTERS, self.sizes)):
            if axis == skip:
                continue
            if self.chance(0.04):
                loops.append(f"for (int {c} = {size} - {margin + 1}; {c} >= {margin}; {c}--)")
            else:
                loops.append(f"for (int {c} = {margin}; {c} < {size} - {margin}; {c}++)")
        self.emit(" ".join([*loops, statement]))

    def sweep(self, target: str, sources: list[str], margin: int, reach: int) -> None:
        reads = [self.at(self.pick(sources), self.near(reach)) for _ in range(self.pick([1, 2, 3]))]
        if self.chance(0.04):
            reads.append(self.at(sources[0], ["n - 1 - i", *self.near(0)[1:]]))
        self.nest(margin, f"{self.at(target, self.near(0))} = {self.mix(reads)};")

    def boundary(self, array: str) -> None:
        axis = self.random.randrange(self.rank)
        last = f"{self.sizes[axis]} - 1"
        kinds = [[("0", "1")], [(last, f"{last} - 1")], [("0", "1"), (last, f"{last} - 1")]]
        periodic = [("0", f"{last} - 1"), (last, "1")]
        copies = []
        for to, source in periodic if self.chance(0.2) else self.pick(kinds):
            here, there = self.near(0), self.near(0)
            here[axis], there[axis] = to, source
            copies.append(f"{self.at(array, here)} = {self.at(array, there)}")
        self.nest(0, ", ".join(copies) + ";", skip=axis)

    def temporary(self) -> str:
        """Zeroed, so that a read of an element that no sweep wrote is defined."""
        name = self.fresh("tmp")
        count = " * ".join(self.sizes)
        if self.chance(0.3):
            self.emit(f"{self.element} {name}s[{count}];")
            self.emit(f"__builtin_memset({name}s, 0, sizeof {name}s);")
            self.emit(f"{self.pointer(name)} = (void *){name}s;")
        else:
            self.emit(f"{self.pointer(name)} = __builtin_calloc({count}, sizeof({self.element}));")
            self.releases.append(f"__builtin_free({name});")
        self.own.add(name)
        return name

    def pipeline(self) -> None:
        count = self.pick([2, 2, 3, 4])
        middle = [self.temporary() if self.chance(0.6) else self.pick("BC") for _ in range(count - 1)]
        outer = self.chance(0.15)
        if outer:
            self.emit("for (int t = 0; t < p; t++) {")
        chain = ["A", *middle, self.pick("DDDA")]
        margin = 0
        for index in range(1, len(chain)):
            reach = self.pick([0, 0, 1, 1, 2])
            margin = max(margin, reach) if self.chance(0.15) else margin + reach
            sources = [chain[index - 1]] * 3 + [self.pick(chain[:index])]
            self.sweep(chain[index], sources, margin, reach)
            if self.chance(0.1):
                self.boundary(chain[index])
        if outer:
            self.emit("}")
        if self.own and self.chance(0.15):
            self.emit(f"observe({self.at(min(self.own), [f'{s} / 2' for s in self.sizes])});")

    def stencil(self) -> None:
        form = self.pick(["in place", "two", "copy", "swap", "rotate", "fields", "parity"])
        reach = self.pick([1, 1, MARGIN])
        spare = self.temporary() if form == "copy" and self.chance(0.6) else "B"
        spare = "fresh" if form == "copy" and spare == "B" and self.chance(0.6) else spare
        steps = {
            "in place": [("A", ["A", "A", "B"])],
            "two": [("B", ["A"]), ("A", ["B"])],
            "copy": [(spare, ["A"])],
            "swap": [("v", ["u"])],
            "parity": [("u[~t & 1]", ["u[t & 1]"])],
            "rotate": [("w", ["u", "v"])],
            "fields": [("A", ["A", "C"]), ("B", ["B", "C"]), ("C", ["A", "B", "C"])],
        }[form]
        if form == "parity":
            sizes = [" * ".join(self.sizes)] if self.flat else self.sizes
            planes = "".join(f"[{size}]" for size in sizes)
            self.emit(f"{self.element} (*u){planes} = (void *)A;")
        if form in ["swap", "rotate"]:
            for name, start in zip("uvw", "ABC"):
                self.emit(f"{self.pointer(name)} = {start};")
        self.emit(self.pick(["for (int t = 0; t < p; t++) {"] * 4 + ["for (int t = p; t > 0; t--) {"]))
        if spare == "fresh":
            count = " * ".join(self.sizes)
            self.emit(f"{self.pointer(spare)} = __builtin_malloc(sizeof({self.element}) * {count});")
            self.own.add(spare)
        for target, sources in steps:
            self.sweep(target, sources, reach, reach)
            if self.chance(0.3) and target != "fresh":
                self.boundary(target)
        if form == "copy":
            self.nest(reach, f"{self.at('A', self.near(0))} = {self.at(spare, self.near(0))};")
        if spare == "fresh":
            self.emit("__builtin_free(fresh);")
        centre = self.at("A" if form == "copy" else steps[-1][0], [f"{size} / 2" for size in self.sizes])
        if self.chance(0.15):
            self.emit(self.pick([f"{centre} += t;", f"X((({self.element} *)D)[t]) = {centre};"]))
        if form == "swap":
            self.emit("void *old = u; u = v; v = old;")
        if form == "rotate":
            self.emit("void *old = u; u = v; v = w; w = old;")
        self.emit("}")

    def table(self) -> None:
        self.rank, self.sizes, self.flat = 2, ["n", "n"], False
        first = self.pick([1, 2])
        cells = ["[i + 1][j]", "[i][j - 1]", "[i + 1][j - 1]", "[i][j]"]
        # These see a neighbour of the same or a longer span, old or new.
        others = ["[i - 1][j]", "[i][j + 1]", "[i + 1][j + 1]", "[i - 1][j - 1]", "[j][i]"]
        reads = [self.pick(others if self.chance(0.15) else cells) for _ in range(self.pick([1, 2, 3]))]
        self.emit(f"for (int span = {first}; span < n; span++)")
        if self.chance(0.7):
            self.emit("for (int i = 1; i < n - 1 - span; i++) { int j = i + span; {")
        else:
            self.emit("for (int j = span + 1; j < n - 1; j++) { int i = j - span; {")
        self.emit(f"{self.element} best = {self.mix([f'X(A{each})' for each in reads])};")
        if self.chance(0.8):
            split = self.mix(["X(A[i][k])", f"X({self.pick('AAB')}[k + 1][j])"])
            most = f"{{ {self.element} s = {split}; if (s > best) best = s; }}"
            fold = self.pick([f"best += {split};", most])
            self.emit(f"for (int k = i + {self.pick([0, 1])}; k < j; k++) {fold}")
        self.emit("X(A[i][j]) = best;")
        self.emit("} }")

    def alignment(self) -> None:
        self.rank, self.sizes, self.flat = 2, ["n", "m"], False
        self.element = self.pick(["unsigned", "unsigned short", "unsigned long"])
        self.emit(f"{self.element} best = 0; int row = 0;")
        self.emit("for (int i = 1; i < n; i++) for (int j = 1; j < m; j++) {")
        terms = ["X(A[i - 1][j - 1])", "X(A[i][j - 1])", self.pick(["X(A[i - 1][j])", "X(B[i][j])"])]
        self.emit(f"{self.element} cell = {self.mix(terms + ['best'] * self.chance(0.15))};")
        fold = self.pick(["if (cell > best) best = cell;", "if (cell > best) best = cell, row = i;"])
        for line in self.shuffled(["X(A[i][j]) = cell;", self.pick([fold, fold, "best += cell;"])]):
            self.emit(line)
        if self.chance(0.2):
            self.emit("X(C[i][j]) = 1;")
        self.emit("}")
        self.emit("observe(best), observe(row);")

    def kernel(self) -> frame.Kernel:
        shape = self.pick([self.pipeline, self.stencil] * 3 + [self.table, self.alignment])
        shape()
        arrays = ", ".join(self.pointer("restrict " * self.restrict + name) for name in "ABCD")
        large = [(2500, 1, 70), (41, 23, 19), (14, 29, 10)][self.rank - 1]
        cases = [(size, self.pick([5, 6, 9, 13]), self.pick([1, 2, 3, 5, 7])) for size in [5, 6, 9, 12, 17]]
        return frame.Kernel(
            elements=[self.element] * 4,
            parameters=f"int n, int m, int p, {arrays}",
            arguments="n, m, p, a[0], a[1], a[2], a[3]",
            body=self.lines + self.releases,
            cases=[(3, 3, 2), (7, 7, 0), *cases, large],
            may_overlap=not self.restrict,
            shapes={shape.__name__},
        )


def kernel(seed: int) -> frame.Kernel:
    return Grid(seed).kernel()
