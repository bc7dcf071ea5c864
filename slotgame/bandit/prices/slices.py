"""How much is priced at a time. A cell is one machine in one position."""

from collections.abc import Iterator

BATCH_CELLS = 30_000  # share one backward pass, and keep its findings to under 20 MB
CACHED_CELLS = 1_000  # have curves that fit the processor's cache


def slices(machines: int, positions: int, most_cells: int) -> Iterator[slice]:
    """Cut the positions into runs of at most so many cells, or of one position if that is more."""
    step = max(most_cells // machines, 1)
    return (slice(start, start + step) for start in range(0, positions, step))
