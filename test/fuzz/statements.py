"""The statements of the affine kernels.

Each line is a whole statement or a brace, so deleting lines adds no undefined behaviour.
"""

from scope import MAX_SIZE, RECORD, ROW, Array, Scope


class Statements(Scope):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.budget = self.random.randint(1, 5)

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
        shapes += [self.assumption, self.copy]
        shapes += [self.fields] * 6 * (self.arrays[0].element == RECORD)
        shapes += [self.stored_pointer] * 3 * (self.layout == "member")
        shapes += [self.pick([self.skip, self.cases, self.jumps])] * bool(self.counters)
        if len(self.counters) < 3:
            shapes += [self.loop] * 3 + [self.reduction] * 3 + [self.rotation] * 2
            shapes += [self.window] * 2 + [self.in_place_sum, self.pivot, self.saved_value, self.walk]
        if len(self.counters) < 2:
            shapes += [self.table, self.local_array]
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
        test = f"{left} {self.pick(['<', '>', '=='])} {self.pick(['2', 'm'])}"
        if self.chance(0.1):
            shifted = f"(unsigned long)({self.subscript()} + m) >> {self.pick([4, 31, 58, 61])}"
            test = f"{shifted} != {self.pick(self.counters)}"
        # A skipped iteration that cannot be the last gets a back edge of its own.
        elif self.chance(0.4):
            test = f"{self.counters[-1]} {self.pick(['<', '=='])} {self.random.randint(1, 4)}"
        self.emit(f"if ({test}) continue;")
        self.store()

    def jumps(self) -> None:
        """Forward jumps that need not nest, between blocks that may end in a branch on data."""
        labels = [self.fresh("l") for _ in range(self.random.randint(3, 5))]
        parts = []
        for index, label in enumerate(labels[:-1]):
            parts.append(f"{label}: {self.element()} += {self.expression(0)};")
            if self.chance(0.4):
                parts.append(f"if ({self.element()} > 1) {self.element()} = {self.expression(0)};")
            later = labels[index:][1:]
            if self.chance(0.6):
                test = f"{self.pick(self.counters)} {self.pick(['<', '>='])} {self.pick(['m', '2'])}"
                parts.append(f"if ({test}) goto {self.pick(later)};")
            if self.chance(0.35):
                parts.append(f"goto {self.pick(later)};")
        self.emit(f"{{ {' '.join(parts)} {labels[-1]}:; }}")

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
        self.emit(f"{array.element} *{p} = &{self.place(array, self.subscript(), '2')};")
        self.open_loop()
        near = self.number_in(array, f"{p}[{self.random.randint(-2, 2)}]")
        terms = f"({self.type}){near} + {self.expression(1)}"
        self.emit(f"{self.number_in(array, f'*{p}')} = {terms}; {p} += {self.pick([1, 1, 2])};")
        self.close_loop()

    def chosen_address(self) -> None:
        array = self.pick(self.arrays)
        row, test = self.subscript(), f"{self.subscript()} > 1"
        choices = [self.at(array, row, self.subscript()) for _ in range(2)]
        self.emit(f"{self.element()} = {test} ? {choices[0]} : {choices[1]};")

    def bytes(self) -> None:
        array = self.pick(self.arrays)
        start = self.place(array, self.subscript(), self.pick(["0", "1"]))
        if not self.floating and self.chance(0.4):
            self.emit(f"*(unsigned char *)&X({start}) = {self.expression(0)};")
        elif self.chance(0.3):
            source = self.place(array, self.subscript(), self.pick(["0", "1"]))
            self.emit(f"MOVE(&{start}, &{source}, {self.pick(['n', 'm', '1'])} * sizeof {start});")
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

    def copy(self) -> None:
        """A whole element, which for a struct is a memcpy."""
        target = self.pick(self.arrays)
        source = self.pick([array for array in self.arrays if array.element == target.element])
        places = [self.place(array, self.subscript(), self.subscript()) for array in (target, source)]
        self.emit(f"X({places[0]}) = X({places[1]});")

    def fields(self) -> None:
        """Neighbours in one struct, which may share a storage unit."""
        place = self.place(self.arrays[0], self.subscript(), self.subscript())
        for name in self.shuffled("abc")[: self.pick([2, 2, 3])]:
            self.emit(f"X({place}).{name} = {self.expression(0)};")

    def assumption(self) -> None:
        """A fact that holds only where it is stated; then a test that it would settle."""
        self.shapes.add("assumption")
        fact = self.pick(["n >= m", "n < m", "m > 8", "n % 2 == 1", f"{self.subscript()} < m"])
        state = self.pick([f"ASSUME({fact});", f"ASSUME({fact});", f"if (!({fact})) UNREACHABLE();"])
        never = f"{self.element()} == {self.pick(['77', '(n + 99)'])}"
        guard = self.pick([never, never, f"{self.subscript()} > 20", "n == 8", "1"])
        self.emit(f"if ({guard}) {{ {state} {self.element()} = 1; }}")
        tests = [fact] + [f"{i} {self.pick(['<', '>='])} {self.pick('nm')}" for i in self.counters]
        self.emit(f"if ({self.pick(tests)}) {self.element()} += {self.expression(1)};")

    def local_array(self) -> None:
        """An array with a scope of its own, which may escape."""
        self.shapes.add("local array")
        array, k = Array(self.fresh("L"), self.type, 1, local=True), self.fresh("k")
        size = self.pick([str(ROW), str(ROW), f"{ROW} + m"])
        start = f"; for (int {k} = 0; {k} < {size}; {k}++) {array.name}[{k}] = {self.pick(['0', k])};"
        if size == str(ROW) and self.chance(0.5):
            start = " = {0};"
        self.emit(self.pick(["{", "{", "if (n != 5) {"]))
        self.emit(f"{self.type} {array.name}[{size}]{start}")
        self.arrays += [array] * 2
        self.loop()
        self.block()
        del self.arrays[-2:]
        i = self.open_loop()
        self.emit(f"{self.element()} += {array.name}[{i}];")
        self.close_loop()
        if self.chance(0.3):
            self.emit(f"observe(*({self.type} *)touch({array.name} + n, 0));")
        self.emit("}")

    def stored_pointer(self) -> None:
        """A pointer that later statements load. `other` may be the struct that holds them."""
        self.shapes.add("stored pointer")
        array = self.pick(self.arrays[:4])
        source = self.pick([each for each in self.arrays[:4] if each.element == array.element])
        guard = self.pick(["", "", f"if ({self.subscript()} == 2) ", f"if ({self.element()} > 1) "])
        holder = self.pick(["w", "other", "other"])
        self.emit(f"{guard}{holder}->{array.name} = w->{source.name} + {self.pick([0, 1])};")
        self.pick([self.store, self.loop] if len(self.counters) < 3 else [self.store])()
