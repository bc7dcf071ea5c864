"""Every timing: `python -m tests.benchmarks [PART]...`. docs/performance.md has the figures."""

import importlib
import os
import pkgutil
import sys
import tempfile

from tests import benchmarks

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would count as CPU time


MODULES = [
    importlib.import_module(found.name)
    for found in pkgutil.iter_modules(benchmarks.__path__, f"{benchmarks.__name__}.")
    if not found.name.endswith("__main__")
]
PARTS = {part.__name__: part for module in MODULES for part in getattr(module, "PARTS", ())}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"choose from {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as os.environ["SLOTGAME_DATA_DIR"]:
        for name in sys.argv[1:] or PARTS:
            print(f"## {name}")
            PARTS[name]()
            print(flush=True)
