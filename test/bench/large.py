"""Very large operand trees, as LLVM IR.

With a shape's name, prints its function. With --plugin, compares the time of
forwarding each shape with the time of modelling and simplifying it alone.
"""

import argparse
import subprocess
import time
from collections.abc import Callable


def load(name: str, index: str = "%i") -> list[str]:
    return [
        f"%p{name} = getelementptr inbounds double, ptr %B, i64 {index}",
        f"%{name} = load double, ptr %p{name}",
    ]


def use(value: str, number: int) -> list[str]:
    """A statement of its own that stores the value."""
    return [
        f"br label %use{number}",
        f"use{number}:",
        f"%at{number} = add nsw i64 %i, {number * 1000}",
        f"%q{number} = getelementptr inbounds double, ptr %A, i64 %at{number}",
        f"store double %{value}, ptr %q{number}",
    ]


def chain(size: int) -> list[str]:
    steps = [f"%v{k + 1} = fadd double %v{k}, 1.0" for k in range(size)]
    return load("v0") + steps + use(f"v{size}", 0)


def diamonds(size: int) -> list[str]:
    lines = load("v0")
    for k in range(size):
        lines += [f"%l{k} = fadd double %v{k}, 1.0", f"%r{k} = fmul double %v{k}, 2.0"]
        lines += [f"%v{k + 1} = fsub double %l{k}, %r{k}"]
    return lines + use(f"v{size}", 0)


def loads(size: int, stride: int = 1) -> list[str]:
    lines = [f"%row = mul nsw i64 %i, {stride}"]
    for k in range(size):
        lines += [f"%x{k} = add nsw i64 %row, {k}", *load(f"v{k}", f"%x{k}")]
    return lines + [line for k in range(size) for line in use(f"v{k}", k)]


def users(size: int) -> list[str]:
    tree = [*load("v"), "%w = fmul double %v, %v", "%t = fadd double %w, %v"]
    return tree + [line for k in range(size) for line in use("t", k)]


def deep(size: int) -> list[str]:
    lines = [*load("v"), "br label %h0"]
    for k in range(size):
        before = f"%h{k - 1}" if k else "%loop"
        lines += [f"h{k}:", f"%j{k} = phi i64 [ 0, {before} ], [ %n{k}, %e{k} ]"]
        lines += [f"br label %h{k + 1}"] * (k + 1 < size)
    lines += [*use("v", 0), f"br label %e{size - 1}"]
    for k in reversed(range(size)):
        lines += [f"e{k}:", f"%n{k} = add nsw i64 %j{k}, 1", f"%c{k} = icmp slt i64 %n{k}, 3"]
        lines += [f"br i1 %c{k}, label %h{k}, label {f'%e{k - 1}' if k else '%done'}"]
    return lines + ["done:"]


SHAPES: dict[str, tuple[Callable[[int], list[str]], int]] = {
    "chain": (chain, 100_000),
    "diamonds": (diamonds, 10_000),
    "loads": (loads, 100),
    "strided": (lambda size: loads(size, size), 30),
    "users": (users, 300),
    "deep": (deep, 15),
}


def function(shape: str, shrink: int = 1) -> str:
    body, size = SHAPES[shape]
    head = ["define void @f(ptr noalias %A, ptr noalias %B) {", "entry:", "br label %loop"]
    head += ["loop:", "%i = phi i64 [ 0, %entry ], [ %next, %latch ]"]
    tail = ["br label %latch", "latch:", "%next = add nsw i64 %i, 1"]
    tail += ["%more = icmp slt i64 %next, 100", "br i1 %more, label %loop, label %exit"]
    return "\n".join(head + body(max(size // shrink, 1)) + tail + ["exit:", "ret void", "}"])


def seconds(plugin: str, text: str, steps: str) -> float:
    command = ["prlimit", f"--as={4 << 30}", "opt-22", f"-load-pass-plugin={plugin}"]
    command += ["-polly-process-unprofitable", "-disable-output"]
    command += [f"-passes=polly-forward-custom<{steps}>"]
    started = time.perf_counter()
    subprocess.run(command, input=text, text=True, check=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("shape", nargs="?", choices=SHAPES)
    choice.add_argument("--plugin")
    args = parser.parse_args()
    if args.shape:
        print(function(args.shape))
        return
    for shape in SHAPES:
        for shrink in (10, 1):
            text = function(shape, shrink)
            base, whole = (seconds(args.plugin, text, s) for s in ("simplify", "simplify;optree"))
            print(f"{shape:9} size/{shrink:<3} model {base:6.2f} s, with forwarding {whole:6.2f} s")


if __name__ == "__main__":
    main()
