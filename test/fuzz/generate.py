"""The families of random kernels. A seed fixes its family and its kernel."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import affine
import folds
import frame
import irregular
import spelled
import sweeps

BATCH = 20


@dataclass
class Family:
    name: str
    kernel: Callable[[int], frame.Kernel]
    # Batches in each round.
    share: int
    suffix: str = ".c"


FAMILIES = [
    Family("affine", affine.kernel, 8),
    Family("spelled", spelled.kernel, 6),
    Family("irregular", irregular.kernel, 4),
    Family("containers", spelled.container_kernel, 1, ".cpp"),
    Family("deep", spelled.deep_kernel, 1),
    Family("long", spelled.long_kernel, 1),
    Family("sweeps", sweeps.kernel, 3),
    Family("folds", folds.kernel, 3),
]


def family_of(batch: int) -> Family:
    """The families take turns, so the first batches have one of each."""
    most = max(family.share for family in FAMILIES)
    turns = [family for turn in range(most) for family in FAMILIES if turn < family.share]
    return turns[batch % len(turns)]


def program(family: Family, seeds: Iterable[int]) -> str:
    header = "kernel.h" if family.suffix == ".c" else "containers.h"
    return f'#include "{header}"\n' + "".join(frame.source(seed, family.kernel(seed)) for seed in seeds)
