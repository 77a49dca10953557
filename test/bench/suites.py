"""The benchmarks, and their smaller versions."""

import re
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

HERE = Path(__file__).resolve().parent
DRIVERS = {
    ".c": ("clang-22", "gcc"),
    ".cpp": ("clang++-22", "g++"),
    ".f90": ("flang-22", "gfortran"),
    ".F90": ("flang-22", "gfortran"),
}


@dataclass
class Program:
    suite: str
    source: Path
    defines: list[str] = field(default_factory=list)
    # The same computation in its simplest spelling.
    clean: "Program | None" = None
    variant: str = ""

    @property
    def name(self) -> str:
        return self.source.stem + self.variant

    @property
    def is_fortran(self) -> bool:
        return self.source.suffix.lower() == ".f90"

    @property
    def timed_outside(self) -> bool:
        """It has no clock of its own, and no sizes to shrink."""
        return self.suite == "missed"

    @property
    def is_dense(self) -> bool:
        """It is timed beside OpenBLAS, and takes seconds for one run at -O3."""
        return self.suite in ("products", "dense")

    @property
    def libraries(self) -> list[str]:
        return ["-lm"] + ["-lopenblas"] * self.is_dense

    @property
    def uses_openmp(self) -> bool:
        return "pragma omp" in self.source.read_text()


def suite(folder: str) -> list[Program]:
    return [Program(folder, path) for path in sorted((HERE / folder).iterdir()) if path.suffix in DRIVERS]


def fixed(folder: str) -> list[Program]:
    return [Program(f"{folder}-fixed", each.source, ["-DFIXED"]) for each in suite(folder)]


def clean_by(macro: str, program: Program) -> Program:
    return replace(program, clean=replace(program, defines=[*program.defines, f"-D{macro}"]))


def dense() -> list[Program]:
    def made(suite_name: str, stem: str, **macros: object) -> Program:
        defines = [f"-D{name}={value}" for name, value in macros.items()]
        variant = "".join(f"-{name.lower() if value == 1 else value}" for name, value in macros.items())
        source = HERE / "dense" / f"{stem}.c"
        return Program(suite_name, source, ["-ffp-contract=on", *defines], None, variant)

    forms = product(("update", "dot", "transposed"), ("float", "double"), (48, 101, 250, 601, 1024, 1500))
    return [
        *(made("products", "product", FORM=form, REAL=real, ORDER=order) for form, real, order in forms),
        *(made("dense", each.name) for each in suite("dense") if each.name != "product"),
        made("dense", "lu", BY_ROWS=1),
        made("dense", "lu", BY_COLUMNS=1),
        made("dense", "cholesky", APART=1),
        made("dense", "cholesky", BY_COLUMNS=1),
        made("dense", "back_substitution", BY_ROWS=1),
        made("dense", "int8_product", TRANSPOSED=1),
    ]


def programs() -> list[Program]:
    found = suite("kernels") + suite("classic") + fixed("classic") + suite("variants") + fixed("variants")
    staged = sorted(path.name for path in HERE.glob("staged*/"))
    for folder in ("held-out", "missed", "fortran", "slower", *staged):
        found += suite(folder)
    for each in suite("spelled"):
        found.append(replace(each, clean=Program("spelled", each.source.parent / "clean" / each.source.name)))
    found += [clean_by("CLEAN", each) for each in suite("respelled")]
    for each in suite("restated"):
        found.append(clean_by("REWRITE", each))
        if each.is_fortran:
            across = replace(each, defines=["-DACROSS", "-DALLOC"], variant="-across")
            found.append(clean_by("REWRITE", across))
    return found + dense()


def shrink(program: Program, folder: Path, repeats: int) -> Program:
    """The program with every size a tenth, repeated so that it can be timed."""

    def tenth(size: re.Match[str]) -> str:
        value = int(size[1])
        # Some of the spelled programs take four rows at a time.
        unit = 4 if program.suite == "spelled" else 1
        return f"= {value // (10 * unit) * unit if value >= 40 else value}"

    text = re.sub(
        r"^ *(volatile int v|enum \{).*$",
        lambda line: re.sub(r"= (\d+)", tenth, line[0]),
        program.source.read_text(),
        flags=re.M,
    )
    if program.suite.startswith("staged"):
        text = re.sub(r"(#define \w+ |SIZE\(\w+, )(\d{3,})", lambda size: size[1] + size[2][:-1], text)
    text = re.sub(r"\bint main\(", "__attribute__((noinline)) int once(", text)
    text += f"int main(void) {{ for (int n = {repeats}; n--;) once(); }}\n"
    folder.mkdir(exist_ok=True)
    source = folder / program.source.name
    source.write_text(text.replace("seconds %.6f", "seconds %.9f"))
    return replace(
        program,
        source=source,
        defines=[*program.defines, "-DSHRINK=10", f"-I{program.source.parent}"],
        clean=program.clean and shrink(program.clean, folder / "clean", repeats),
    )
