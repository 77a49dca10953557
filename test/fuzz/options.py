"""The random options of one batch of kernels."""

import random
from pathlib import Path

COUNTING = "-polly-forward-count"
CHANCES = {
    "-polly-process-unprofitable": 0.6,
    "-polly-position=early": 0.2,
    "-polly-parallel": 0.2,
    "-polly-parallel-force": 0.3,
    "-polly-invariant-load-hoisting": 0.12,
    COUNTING: 0.5,
    "-polly-forward-sweep-tile=3": 0.6,
    "-polly-forward-homes=false": 0.05,
    "-polly-forward-order=false": 0.04,
    "-polly-forward-sizes=false": 0.05,
    "-polly-forward-break-even=false": 0.65,
    "-polly-forward-cache-kib=1": 0.4,
    # LLVM's own pass forwards across narrow stores.
    "-opt-disable=loop-load-elim": 1,
}
DRIVER_CHANCES = {
    "-g": 0.25,
    "-march=native": 0.4,
    "-fno-strict-aliasing": 0.15,
    "-fwrapv": 0.08,
    "-D_GLIBCXX_ASSERTIONS": 0.3,
}


def options_for(batch: int, plugin: Path, verify: float) -> list[str]:
    dice = random.Random(batch)
    flags = [dice.choice(["-O1", "-O2", "-O3", "-O3", "-O3"]), f"-fpass-plugin={plugin}"]
    flags += [flag for flag, chance in DRIVER_CHANCES.items() if dice.random() < chance]
    budget = f"-polly-forward-max-ops={int(10 ** dice.uniform(0, 4))}"
    for option, chance in ({budget: 0.06, "-polly-forward-verify": verify} | CHANCES).items():
        if dice.random() < chance:
            flags += ["-mllvm", option]
    return flags


def without_plugin(flags: list[str]) -> list[str]:
    return [*flags, "-mllvm", "-polly-forward=false"]
