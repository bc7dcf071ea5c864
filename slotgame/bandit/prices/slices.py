"""How much is priced at a time. A cell is one machine in one position."""

from collections.abc import Iterator

BATCH_CELLS = 30_000  # share one backward pass, and keep its findings to under 20 MB
CACHED_CELLS = 2_500  # have curves that fit the processor's cache


def slices(size_of_each: int, count: int, most: int) -> Iterator[slice]:
    """Cut `count` items into runs whose total size is at most `most`, or of one item if larger."""
    step = max(most // size_of_each, 1)
    return (slice(start, start + step) for start in range(0, count, step))
