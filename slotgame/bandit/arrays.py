"""The kinds of array, and their memory. Machines are on the first axis and games on the last."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def keep_freed_memory() -> None:
    """Stop glibc from returning each step's scratch arrays to the system, only to ask again.

    That can triple a loop's time. It keeps twice the largest block that it has seen freed.
    """
    np.empty(8 << 20, np.uint8)
