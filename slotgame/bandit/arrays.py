"""Names for the kinds of array. Machines are on the first axis and games on the last."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Bools = NDArray[np.bool_]


def keep_freed_memory() -> None:
    """Stop glibc from returning scratch arrays to the system, only to ask for them again.

    That can triple a job's time. It keeps twice the largest block that it has seen freed.
    """
    np.empty(8 << 20, np.uint8)
