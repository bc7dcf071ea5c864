"""Fresh copies of a function or a class that was given in Python, with all of its variables."""

import copy
import io
import itertools
import pickle
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

lazy import cloudpickle


class _Unpickler(pickle.Unpickler):
    def __init__(self, pickled: bytes, set_aside: dict[int, Any]) -> None:
        super().__init__(io.BytesIO(pickled))
        self._set_aside = {
            key: each if isinstance(each, io.IOBase) else copy.copy(each)
            for key, each in set_aside.items()
        }

    def persistent_load(self, key: int) -> Any:
        return self._set_aside[key]

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        if name != "_make_skeleton_class":
            return found
        # Drop the id by which cloudpickle would hand back the user's own class.
        return lambda *arguments: found(*arguments[:-2], None, arguments[-1])


def copier[T](original: T, module_name: str) -> Callable[[], T]:
    """Return a function that copies `original` as it is now, with what it uses of that module.

    If it cannot be copied, for a generator in it, say, the function gives the original.
    """
    module, pickled = sys.modules.get(module_name), io.BytesIO()
    set_aside: dict[int, Any] = {}

    def persistent_id(each: Any) -> int | None:
        """Pickle refuses these. Copies share an open file, and each get a tee of an iterator."""
        if isinstance(each, itertools.cycle | itertools.count):
            set_aside[id(each)] = itertools.tee(each)[0]
        elif isinstance(each, io.IOBase):
            set_aside[id(each)] = each
        return id(each) if id(each) in set_aside else None

    pickler = cloudpickle.Pickler(pickled)
    pickler.persistent_id = persistent_id
    try:
        with ExitStack() as stack:
            if module and module_name not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            pickler.dump(original)
        fresh = partial(_unpickle, pickled.getvalue(), set_aside)
        fresh()
    except Exception:  # pickling runs the user's code, which may raise anything
        return lambda: original
    return fresh


def _unpickle(pickled: bytes, set_aside: dict[int, Any]) -> Any:
    return _Unpickler(pickled, set_aside).load()
