"""Fresh copies of a function or a class that was given in Python, with all of its variables."""

import io
import pickle
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

lazy import cloudpickle


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        if name != "_make_skeleton_class":
            return found

        def make_class(*arguments: Any) -> Any:
            """Drop the id by which cloudpickle would hand back the user's own class."""
            *definition, _, extra = arguments
            return found(*definition, None, extra)

        return make_class


def _unpickle(pickled: bytes) -> Any:
    return _Unpickler(io.BytesIO(pickled)).load()


def copier[T](original: T, module_name: str) -> Callable[[], T]:
    """Return a function that copies `original` as it is now, with what it uses of that module.

    What cannot be copied, for an open file in it, say, is given as it is.
    """
    module = sys.modules.get(module_name)
    try:
        with ExitStack() as stack:
            if module and module_name not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            copy = partial(_unpickle, cloudpickle.dumps(original))
        copy()
    except Exception:  # pickling runs the user's code, which may raise anything
        return lambda: original
    return copy
