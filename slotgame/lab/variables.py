"""Finds and copies the globals, closures, default arguments and attributes of a user's code.

Pickle does the work of copying a value, of telling whether it has changed, and of finding the
functions and classes inside it.
"""

import inspect
import io
import pickle
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any, NamedTuple

import numpy as np

RANDOM_GENERATORS = (np.random.Generator, np.random.RandomState, random.Random)
_CODE = (FunctionType, type, ModuleType, staticmethod, classmethod, property, type(cache(len)))
_RESOURCES = (io.IOBase, type(threading.Lock()), type(threading.RLock()), GeneratorType)
_NOT_COPIED = _CODE + RANDOM_GENERATORS + _RESOURCES
UNSET = sentinel("UNSET")


class Variable(NamedTuple):
    label: str  # what its author calls it
    holder: Any  # a dict of variables, or an object of which it is an attribute
    key: str

    def get(self) -> Any:
        if isinstance(self.holder, dict):
            return self.holder.get(self.key, UNSET)
        try:
            return getattr(self.holder, self.key)
        except AttributeError, ValueError:  # an empty cell raises ValueError
            return UNSET

    def set(self, value: Any) -> None:
        if isinstance(self.holder, dict) and value is UNSET:
            self.holder.pop(self.key, None)
        elif isinstance(self.holder, dict):
            self.holder[self.key] = value
        elif value is not UNSET:
            setattr(self.holder, self.key, value)
        elif self.get() is not UNSET:
            delattr(self.holder, self.key)


@cache
def _is_library(module: str | None) -> bool:
    package = (module or "").partition(".")[0]
    if package == "__main__":  # a notebook or a script, whatever program runs it
        return False
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    installed = "site-packages" in file or "dist-packages" in file
    return package == "slotgame" or package in sys.stdlib_module_names or installed


def _names_used(code: CodeType) -> set[str]:
    inner = [_names_used(each) for each in code.co_consts if isinstance(each, CodeType)]
    return set(code.co_names).union(*inner)


def variables_of(code: Any) -> Iterator[Variable]:
    """List the variables that one of the user's functions, classes or modules has or uses."""
    if isinstance(code, ModuleType | type | FunctionType):
        if _is_library(code.__name__ if isinstance(code, ModuleType) else code.__module__):
            return
        for name in list(vars(code)):
            if not name.startswith("__") or inspect.isfunction(vars(code)[name]):
                yield Variable(f"{code.__name__.rpartition('.')[2]}.{name}", code, name)
    if isinstance(code, FunctionType):
        for name in sorted(_names_used(code.__code__) & code.__globals__.keys()):
            yield Variable(name, code.__globals__, name)
        for name, cell in zip(code.__code__.co_freevars, code.__closure__ or (), strict=True):
            yield Variable(name, cell, "cell_contents")
        if code.__defaults__:
            yield Variable(f"a default argument of {code.__name__}", code, "__defaults__")
        for name in code.__kwdefaults__ or ():
            yield Variable(name, code.__kwdefaults__, name)


def code_within(code: Any) -> list[Any]:
    """List a class's bases and class methods, or the function behind a decorator or property."""
    if isinstance(code, type):
        methods = [each for each in vars(code).values() if isinstance(each, classmethod)]
        return [*code.__bases__, *methods]
    if isinstance(code, ModuleType):
        return []
    inner = code.fget if isinstance(code, property) else getattr(code, "__wrapped__", None)
    return [] if inner is None else [inner]


class Copy:
    """This holds a value as it once was. Code, generators and resources are only referred to."""

    def __init__(self, value: Any) -> None:
        self.original = value
        self.referred: dict[int, Any] = {}
        self.pickled: bytes | None = None  # it stays None if the value cannot be copied
        if value is UNSET or isinstance(value, _NOT_COPIED):  # most are, and this is quicker
            self.referred[id(value)], self.pickled = value, b"%d" % id(value)
            return
        file = io.BytesIO()
        pickler = _Pickler(file, self.referred)
        with suppress(Exception):
            pickler.dump(value)
            self.pickled = file.getvalue()

    def fresh(self) -> Any:
        if self.pickled is None or id(self.original) in self.referred:
            return self.original
        return _Unpickler(io.BytesIO(self.pickled), self.referred).load()


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, referred: dict[int, Any]) -> None:
        super().__init__(file)
        self._referred = referred

    def persistent_id(self, obj: Any) -> int | None:
        if obj is UNSET or isinstance(obj, _NOT_COPIED):
            self._referred[id(obj)] = obj
            return id(obj)
        return None


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, referred: dict[int, Any]) -> None:
        super().__init__(file)
        self._referred = referred

    def persistent_load(self, pid: int) -> Any:
        return self._referred[pid]
