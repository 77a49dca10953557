"""Random nests for vector lanes, panels, tiles of steps, threads in turns, and calls that leave their loop.

Some differ from those in one detail: an operand that the nest writes, steps that follow
the lanes, a second value for errno.
"""

import frame

# n, m, p. Past a block's rows and lanes, a tile of steps, and a strip of rows.
PRODUCTS = [(0, 3, 2), (3, 0, 2), (3, 2, 0), (1, 1, 1), (2, 70, 9), (7, 17, 5), (19, 67, 21), (9, 33, 270)]
PRODUCTS += [(197, 9, 4), (8, 64, 16), (5, 530, 3)]
TRIANGLES = [(0, 0), (1, 1), (5, 9), (48, 3), (49, 17), (59, 34), (99, 5)]
# Past a few blocks of rows and tiles of columns.
GRIDS = [(0, 9, 1), (9, 0, 1), (6, 7, 2), (23, 19, 3), (41, 150, 2), (70, 75, 1), (140, 12, 2)]


class Folds(frame.Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.sum = self.pick(["double", "float", "float", "unsigned", "int", "unsigned short"])
        self.floating = self.sum in frame.FLOATS
        self.elements = [self.sum] * 4
        self.flat = self.chance(0.5)
        self.lengths = ["n"] * 4
        self.only_guarded = False

    def at(self, array: str, row: str, column: str) -> str:
        if self.flat:
            return f"X({array}[({row}) * {array}_row + {column}])"
        return f"X({array}[{row}][{column}])"

    def matrix(self, array: str, row: str, column: str, ends: dict[str, str], turn: float = 0.35) -> str:
        if self.chance(turn):
            row, column = column, row
        self.lengths["ABCD".index(array)] = ends[column] + self.pick(["", "", " + 1"])
        return self.at(array, row, column)

    def update(self, target: str, left: str, right: str) -> str:
        """Signed sums stay far from overflow."""
        if self.sum == "unsigned short":
            left = f"1u * {left}"
        term = self.pick([f"{left} * {right}"] * 5 + [f"({left} + 1) * {right}", f"{left} * {right} + k % 4"])
        forms = [f"{target} += {term};"] * 6 + [f"{target} -= {term};", f"{target} = {target} / 2 + {term};"]
        forms += [f"{{ {self.sum} v = {left} + {right}; {target} = v < {target} ? v : {target}; }}"]
        forms += [f"{target} += {left} > {right} ? {left} - {right} : {right} - {left};"]
        forms += [f"if ({left} > 1) {target} += {right};", f"if ({right} > 1) {target} += {left};"]
        forms += [f"if ({left} > 1) {target} += {left} * {right};"]
        return self.pick(forms[-3:] if self.only_guarded else forms)

    def loop(self, counter: str, start: str, end: str) -> str:
        if self.chance(0.06):
            return f"for (int {counter} = {end} - 1; {counter} >= {start}; {counter}--)"
        return f"for (int {counter} = {start}; {counter} < {end}; {counter}++)"

    def let_sums_wrap(self) -> None:
        if not self.floating:
            self.sum, self.elements = "unsigned", ["unsigned"] * 4

    def product(self) -> None:
        self.shapes.add("products")
        if self.sum in ("int", "unsigned") and self.chance(0.7):
            self.shapes.add("narrow factors")
            self.elements[1:3] = [self.pick(["signed char", "unsigned char", "short"]) for _ in "BC"]
        ends = {"i": "n", "j": "m", "k": "p", "j + k": "m + p", "0": "1"}
        lanes = self.pick([("0", "m")] * 5 + [("i", "m"), ("0", "least(i + 1, m)"), ("1", "m")])
        steps = self.pick([("0", "p")] * 8 + [("0", "least(j, p)"), ("i", "p")])
        if self.chance(0.12):
            self.shapes.add("rows shorter than a vector")
            lanes = ("0", self.pick(["7", "11", "13", "15"]))
            self.emit(f"if (m >= {lanes[1]})")
        elif self.chance(0.12):
            self.shapes.add("tests in rows of a few vectors")
            self.only_guarded, lanes = True, ("0", self.pick(["10", "19", "31", "35", "45", "61"]))
            self.emit(f"if (m >= {lanes[1]})")
        loops = [self.loop("i", "0", "n"), self.loop("j", *lanes), self.loop("k", *steps)]
        target = self.matrix("A", "i", "j", ends, 0.15)
        left = self.matrix("B", *self.pick([("i", "k")] * 6 + [("0", "k")]), ends)
        right = self.matrix("C", *self.pick([("k", "j")] * 6 + [("0", "j + k"), ("i", "j + k")]), ends)
        if self.chance(0.08):
            left = self.at("A", *self.pick([("i", "0"), ("i + 1", "j"), ("i", "j + 1"), ("k % 4", "j")]))
        if self.chance(0.2):
            ends["u"] = "2"
            loops[2] += " for (int u = 0; u < 2 + p % 2; u++)"
            right = f"({right} + {self.matrix('D', 'u', 'j', ends, 0)})"
        elif self.chance(0.15):
            second = self.update(self.matrix("D", "i", "j", ends, 0), right, left)
            self.emit(f"{' '.join(loops)} {{ {self.update(target, left, right)} {second} }}")
            return
        if self.chance(0.5):
            rectangular = lanes[1] == "m" and lanes[0] != "i" and steps == ("0", "p")
            order = self.shuffled(loops) if rectangular else loops
            self.emit(f"{' '.join(order)} {self.update(target, left, right)}")
            return
        result = self.pick(["sum", "sum", "sum > 1 ? sum : 1", f"{target} + sum"])
        self.emit(f"{loops[0]} {loops[1]} {{")
        if self.floating and "int u" not in loops[2] and self.chance(0.2):
            # Whole numbers give the same bits in any order.
            self.shapes.add("sums in any order")
            self.emit(f'{self.sum} sum = 0; _Pragma("clang loop vectorize(assume_safety)")')
            self.emit(f"{loops[2]} sum {self.pick('++-')}= ({left} > 1 ? 3 : 1) + ({right} > 1);")
        else:
            self.emit(f"{self.sum} sum = {self.pick(['0', '0', target, self.at('D', '0', 'j')])};")
            self.emit(f"{loops[2]} {self.update('sum', left, right)}")
        self.emit(f"{target} = {result};")
        self.emit("}")

    def triangle(self) -> None:
        self.shapes.add("factorisations")
        self.let_sums_wrap()
        small = " * 0.0078125f" * self.floating

        def a(row: str, column: str) -> str:
            if self.chance(0.03):
                row, column = self.pick([(column, row), (f"{row} + 1", column), (row, f"{column} + 1")])
            return self.at("A", row, column)

        def divide(target: str, pivot: str) -> str:
            return f"{target} /= 4 + {pivot};" if self.floating else f"{target} *= 1 | {pivot};"

        rows, ij = "for (int i = 0; i < n; i++)", a("i", "j")
        form = self.pick(["crout", "gauss", "cholesky", "solve", "multiply"])
        if form in ("crout", "cholesky"):
            step = f"{ij} -= {a('i', 'k')} * {a('k', 'j') if form == 'crout' else a('j', 'k')}{small};"
            self.emit(f"{rows} {{")
            pivot = divide(ij, a("j", "j"))
            self.emit(f"for (int j = 0; j < i; j++) {{ for (int k = 0; k < j; k++) {step} {pivot} }}")
            end = "n" if form == "crout" else "i + 1"
            self.emit(f"for (int j = i; j < {end}; j++) for (int k = 0; k < i; k++) {step}")
            self.emit("}")
        elif form == "gauss":
            self.emit("for (int k = 0; k < n; k++) for (int i = k + 1; i < n; i++) {")
            self.emit(divide(a("i", "k"), a("k", "k")))
            self.emit(f"for (int j = k + 1; j < n; j++) {ij} -= {a('i', 'k')} * {a('k', 'j')}{small};")
            self.emit("}")
        else:
            self.lengths[0] = "m"
            factor = self.at("B", *self.shuffled(["i", "k"]))
            steps = "int k = 0; k < i" if form == "solve" else "int k = i + 1; k < n"
            self.emit(f"{rows} for (int j = 0; j < m; j++) {{")
            self.emit(f"for ({steps}; k++) {ij} -= {factor} * {a('k', 'j')}{small};")
            self.emit(divide(ij, self.at("B", "i", "i")))
            self.emit("}")

    def by_columns(self) -> None:
        self.shapes.add("factorisations by columns")
        self.let_sums_wrap()
        self.lengths = [self.pick(["n", "n", "n + 1", "100", "n + m - 3"])] * 4
        small = " * 0.0078125f" * self.floating
        turned = self.chance(0.3)

        def a(row: str, column: str, array: str = "A") -> str:
            if self.chance(0.02):
                row, column = self.pick([(column, row), (f"{row} + 1", column), (row, "n - 1")])
            return self.at(array, column, row) if turned else self.at(array, row, column)

        def divide(row: str, column: str, pivot: str) -> str:
            return f"{a(row, column)} {'/= 4 +' if self.floating else '*= 1 |'} {a(pivot, pivot)};"

        def fold(row: str, column: str, end: str, right: str) -> str:
            steps, term = f"for (int u = 0; u < {end}; u++)", f"{a(row, 'u')} * {right}{small}"
            if self.chance(0.5):
                return f"{steps} {a(row, column)} -= {term};"
            return f"{self.sum} sum = {a(row, column)}; {steps} sum -= {term}; {a(row, column)} = sum;"

        below, beside = self.loop("i", "k + 1", "n"), self.loop("j", "k + 1", "n")
        form = self.pick(["outer", "outer", "upper", "apart", "cholesky", "crout", "doolittle", "back"])
        self.emit("for (int k = n - 1; k >= 0; k--) {" if form == "back" else "for (int k = 0; k < n; k++) {")
        if form == "outer":
            self.emit(f"{below} {divide(*self.pick([('i', 'k', 'k'), ('k', 'i', 'k')]))}")
            rows, right = self.pick([(below, a("k", "j")), (self.loop("i", "j", "n"), a("j", "k"))])
            self.emit(f"{beside} {rows} {a('i', 'j')} -= {a('i', 'k')} * {right}{small};")
        elif form == "upper":
            self.emit(f"{beside} {divide('k', 'j', 'k')} {below} {self.loop('j', 'i', 'n')}")
            self.emit(f"{a('i', 'j')} -= {a('k', 'i')} * {a('k', 'j')}{small};")
        elif form == "apart":
            self.emit(f"{below} {{ {a('i', 'k', 'B')} = {a('i', 'k')} / 64;")
            self.emit(f"{a('k', 'i', 'C')} = {a('k', 'i')}; }}")
            self.emit(f"{below} {beside} {a('i', 'j')} -= {a('i', 'k', 'B')} * {a('k', 'j', 'C')}{small};")
        elif form == "back":
            self.emit(f"{self.loop('j', '0', 'n')} {{ {a('k', 'j')} += {a('k', 'k', 'B')};")
            self.emit(self.loop("i", "0", "k"))
            self.emit(f"{a('i', 'j')} -= {a('k', 'j')} * {a('i', 'k', 'B')}{small}; }}")
        else:
            first = {
                "cholesky": f"{{ {fold('k', 'k', 'k', a('k', 'u'))} }}",
                "crout": f"for (int i = 0; i <= k; i++) {{ {fold('i', 'k', 'i', a('u', 'k'))} }}",
                "doolittle": f"for (int j = k; j < n; j++) {{ {fold('k', 'j', 'k', a('u', 'j'))} }}",
            }
            right = a("k", "u") if form == "cholesky" else a("u", "k")
            self.emit(f"{first[form]} {below} {{ {fold('i', 'k', 'k', right)} {divide('i', 'k', 'k')} }}")
        self.emit("}")

    def by_vector(self) -> None:
        self.shapes.add("matrices times vectors")
        self.lengths = ["n + 1", "m + 2", "m + 2", "m + 2"]
        if self.chance(0.3):
            self.elements[1] = self.pick(["signed char", "short", "float" if self.floating else "int"])
        target = self.at("A", "0", "i")
        row, column = self.pick(["i"] * 4 + ["i + 1", "n - i"]), self.pick(["k"] * 4 + ["k + 2", "m - k"])
        left = self.at("B", row, column)
        right = self.at(*self.pick([("C", "0")] * 4 + [("C", "i"), ("B", "i"), ("A", "0")]), "k")
        steps = self.loop("k", *self.pick([("0", "m")] * 6 + [("1", "m"), ("0", "least(i, m)")]))
        if temporary := self.chance(0.25):
            self.emit(f"{self.sum} (*t)[m + 1] = __builtin_malloc(sizeof *t * (n + 1));")
            self.emit(f"for (int i = 0; i <= n; i++) {self.loop('k', '0', 'm')} t[i][k] = {left} / 2;")
            left = self.pick(["t[i][k]", "(t[i][k] + t[i + 1][k])"])
        self.emit(f"{self.loop('i', self.pick('0001'), 'n')} {{")
        if self.chance(0.4):
            self.emit(f"{steps} {self.update(target, left, right)}")
        else:
            self.emit(f"{self.sum} sum = 0; {steps} {self.update('sum', left, right)} {target} = sum;")
        self.emit(f"{steps} {self.at('D', self.pick('0i'), 'k')} += {left} + {target};" * self.chance(0.3))
        self.emit("}" + " __builtin_free(t);" * temporary)

    def symmetric(self) -> None:
        self.shapes.add("two products in one loop")
        self.let_sums_wrap()
        self.lengths = ["m + 1", "n + p", "m", "m"]
        factor = self.at(self.pick("BBBBA"), "i", "k")
        target = self.at("A", "k", "j")
        summed = self.pick([self.at("C", "k", "j")] * 4 + [target, self.at("A", "k", "j + 1")])
        folds = [self.update("sum", "f", summed), self.update(target, "f", self.at("C", "i", "j"))]
        self.emit(f"{self.loop('i', '0', 'n')} {self.loop('j', '0', 'm')} {{ {self.sum} sum = 0;")
        self.emit(f"{self.loop('k', '0', self.pick('iip'))} {{ {self.sum} f = {factor} / 2;")
        self.emit(f"{' '.join(self.shuffled(folds))} }}")
        self.emit(f"{self.at(self.pick('AAD'), 'i', 'j')} += sum; }}")

    def bordered(self) -> None:
        self.shapes.add("filters with borders")
        self.lengths = ["m", "m", "9", "m"]
        border = self.pick(["clamped", "limited", "mirrored", "periodic", "", ""])
        rows = self.chance(0.6)
        row, column = (f"{border}(i + u, n)", f"{border}(j + k, m)") if border else ("i + u", "j + k")
        source = self.at(self.pick("BBBBBBBA"), row if rows else "0", column)
        inside = "j + k >= 0 && j + k < m" + " && i + u >= 0 && i + u < n" * rows
        guard = f"if ({inside}{self.pick([''] * 5 + [' && k != 1', ' && k < j'])})" * (not border)
        taps = [self.loop(counter, "-r", "r + 1") for counter in "uk"[not rows:]]
        self.emit("int r = p % 4;")
        self.emit(f"{self.loop('i', '0', 'n') if rows else 'int i = 0;'} {self.loop('j', '0', 'm')} {{")
        self.emit(f"{self.sum} sum = 0;")
        weight = self.at("C", "u + r" if rows else "0", "k + r")
        self.emit(f"{' '.join(taps)} {guard} {self.update('sum', weight, source)}")
        self.emit(f"{self.at('A', 'i', 'j')} = sum;")
        self.emit("}")

    def work_array(self) -> None:
        """D is one row here."""
        self.shapes.add("work arrays")
        self.flat, self.lengths = True, ["m", "p", "m", "m"]
        first, end = self.pick([("0", "m")] * 6 + [("1", "m"), ("i", "m"), ("0", "least(i + 1, m)")])
        work = "X(D[j])"
        fill = self.pick([f"{work} = 0;"] * 6 + ["", f"if ({self.at('A', 'i', 'j')} > 1) {work} = 1;"])
        self.emit(f"{self.loop('i', '0', 'n')} {{")
        self.emit(f"{self.loop('j', first, end)} {{ {fill}")
        step = self.update(work, self.at("B", "i", "k"), self.at("C", "k", "j"))
        self.emit(f"{self.loop('k', '0', 'p')} {step} }}")
        result = self.pick([work] * 3 + ["X(D[m - 1 - j])", "X(D[j + 1])"])
        self.emit(self.loop("j", *self.pick([(first, end), ("0", "m")])))
        self.emit(f"{self.at('A', 'i', 'j')} = {result};")
        self.emit("}")

    def recurrence(self) -> None:
        self.shapes.add("wavefronts")
        self.let_sums_wrap()
        self.lengths = ["m + 4"] * 4
        row = self.pick(["i"] * 6 + ["1"])
        places = [(f"{row} - 1", "j"), (row, "j - 1")]
        places += [(f"{row} + {self.pick([-1, -1, 0, 1])}", f"j + {self.pick([-2, -1, 0, 1, 2, 3])}")
                   for _ in range(self.pick([0, 1, 1, 2, 3]))]
        places += [self.pick([(f"{row} - 1", "m"), (row, "0"), ("0", "j"), ("0", "0")])] * self.chance(0.2)
        value = " + ".join(self.at("A", *place) for place in places)
        guard = self.pick([""] * 6 + [f"if ({self.at('C', 'i', 'j')} > 1) ", "if (j != i) ", "if (j > 4) "])
        body = f"{guard}{self.at('A', row, 'j')} = ({value} + {self.at('B', 'i', 'j')} + v) / 7;"
        inner = self.pick(["", "", "", f"for (int u = 0; u < 3 + p; u++) v += {self.at('D', 'u', 'j')};"])
        after = self.pick(["", "", f"{self.at('C', 'i', 'j')} = {self.at('A', row, 'j')} / 2;"])
        start = f"{self.sum} v = {self.at('D', 'i', '0')};"
        before, each = self.pick([("", start)] * 4 + [(start, ""), (start, "v = v / 2 + 1;")])
        self.emit(self.loop("t", "0", "p") * self.chance(0.3))
        self.emit(f"{self.loop('i', '2', 'n')} {{ {before}")
        self.emit(f"{self.loop('j', '2', 'm')} {{ {each} {inner} {body} {after} }} }}")

    def pivoted(self) -> None:
        self.shapes.add("pivots")
        self.let_sums_wrap()
        self.lengths = ["n + 1"] * 4
        row, column = (self.pick(["k"] * 8 + ["k + 1", "0"]) for _ in "ij")
        first = self.pick("001")
        loops = [self.loop("i", first, "n"), self.loop("j", first, "n")]
        left, right, target = self.at("A", "i", column), self.at("A", row, "j"), self.at("A", "i", "j")
        mean = f"{target} = ({target} + {left} + {right}) / 4 + 1;"
        least = f"if ({left} + {right} < {target}) {target} = {left} + {right};"
        steps = self.loop("k", first, self.pick(["n", "n", "least(m, n)"]))
        self.emit(f"{steps} {' '.join(self.shuffled(loops))} {self.pick([mean, mean, least])}")

    def normalise(self) -> None:
        self.shapes.add("repeated calls")
        self.sum = self.pick(frame.FLOATS)
        self.elements, self.lengths = [self.sum] * 4, ["m"] * 4
        calls = ["sqrt(#)"] * 3 + ["exp(# * 400)", "log(#)", "sin(#)", "sqrt(#) + exp(# * 400)"]
        source = self.at(self.pick("BBBA"), "0", self.pick("iiiij"))
        value = f"({self.pick(calls).replace('#', source)} + 2)"
        guard = self.pick([""] * 4 + [f"if ({self.at('C', 'i', 'j')} > 2) ", "if (j > 3) "])
        loops = [self.loop("i", "0", "n"), self.loop("j", "0", "m")]
        loops = [self.loop("k", "0", "p % 3")] * self.chance(0.4) + self.pick([loops, loops, loops[::-1]])
        self.emit(f"{' '.join(loops)} {guard}{self.at('A', 'i', 'j')} /= {value};")


def kernel(seed: int) -> frame.Kernel:
    nest = Folds(seed)
    rare = [nest.normalise, nest.work_array, nest.pivoted, nest.symmetric]
    usual = [nest.triangle, nest.by_columns, nest.bordered, nest.recurrence, nest.by_vector]
    write = nest.pick([nest.product] * 7 + usual * 2 + rare)
    triangular = write in (nest.triangle, nest.by_columns)
    tables = triangular and not nest.flat and nest.chance(0.5)
    write()
    overlap = nest.chance(0.3)
    lines = [f"int {name}_row = {length};" for name, length in zip("ABCD", nest.lengths)]
    parameters = ["int n, int m, int p"]
    arguments = ["n, m, p"]
    for slot, (name, element, length) in enumerate(zip("ABCD", nest.elements, nest.lengths)):
        pointer = f"*{'restrict ' * (not overlap)}{name}"
        if tables:
            nest.shapes.add("triangles through row pointers")
            variant, side = nest.pick(["0", "0", "0", "n % 8"]), "most(n, m) + 1"
            parameters.append(f"{element} *{pointer}")
            arguments.append(f"row_table(a[{slot}], {side}, {side}, sizeof({element}), {variant})")
        else:
            parameters.append(f"{element} {pointer if nest.flat else f'({pointer})[most({length}, 1)]'}")
            arguments.append(f"a[{slot}]")
    cases: list[tuple[int, ...]] = [*TRIANGLES] if triangular else [*PRODUCTS]
    if write in (nest.recurrence, nest.pivoted, nest.symmetric, nest.by_vector):
        cases = [*GRIDS]
    body = lines * nest.flat + nest.lines
    signature, call = ", ".join(parameters), ", ".join(arguments)
    return frame.Kernel(nest.elements, signature, call, body, cases, overlap, shapes=nest.shapes)
