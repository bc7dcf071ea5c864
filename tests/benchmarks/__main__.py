"""Every timing: `python -m tests.benchmarks [PART]...`. docs/performance.md has the figures."""

import os
import sys
import tempfile

from tests.benchmarks import go, level, link, match, prices, puzzles, screen, simulator, tour, wide

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would count as CPU time


MODULES = (screen, link, wide, simulator, prices, match, level, puzzles, tour, go)
PARTS = {part.__name__: part for module in MODULES for part in module.PARTS}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"choose from {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as os.environ["SLOTGAME_DATA_DIR"]:
        for name in sys.argv[1:] or PARTS:
            print(f"## {name}")
            PARTS[name]()
            print(flush=True)
