"""A user's code, once loaded: the part that chooses, and the part that hears what a pull paid."""

import inspect
import re
from collections.abc import Callable, Mapping
from types import CodeType, FunctionType
from typing import Any

from slotgame.errors import InputError
from slotgame.lab.view import class_of, is_batched

type Code = Callable[..., Any]  # a function of a View, or a class with `choose`

_LEARNS = re.compile(r"update|learn|obs[ae]*r|feedback|^tell$|^record$", re.IGNORECASE)
_PAYOUTS = {"coins", "payout", "reward"}


class OwnCode:
    """`beside` holds the names of its module, where a function `choose` may have an `observe`."""

    def __init__(self, code: Code, beside: Mapping[str, Any]) -> None:
        kind = class_of(code)
        self.code, self.is_class, self.is_batched = code, kind is not None, is_batched(code)
        self.observe: Code | None = None  # a class has its own
        if kind:
            _check_class(kind, beside)
        elif beside.get("choose") is code:
            uncalled = _uncalled(_functions(beside), "choose")
            if "observe" in uncalled:
                self.observe = beside["observe"]
            elif "observe" not in beside:
                _refuse_learners(uncalled, "observe(machine, coins)")


def _functions(names: Mapping[str, Any]) -> dict[str, FunctionType]:
    return {name: each for name, each in names.items() if isinstance(each, FunctionType)}


def _names_in(code: CodeType) -> set[str]:
    inner = [_names_in(each) for each in code.co_consts if isinstance(each, CodeType)]
    return set(code.co_names).union(*inner)


def _uncalled(functions: dict[str, FunctionType], *called: str) -> dict[str, CodeType]:
    """Return the functions that those `called` never name, even by way of others."""
    uncalled = {name: inspect.unwrap(each) for name, each in functions.items()}
    codes = {name: each.__code__ for name, each in _functions(uncalled).items()}
    waiting = list(called)
    while waiting:
        if code := codes.pop(waiting.pop(), None):
            waiting += _names_in(code)
    return codes


def _refuse_learners(uncalled: dict[str, CodeType], right: str) -> None:
    """An agent that waits to be told its payouts under another name would never learn."""
    for name, code in uncalled.items():
        arguments = code.co_varnames[: code.co_argcount]
        if len(arguments) > 1 and (_LEARNS.search(name) or arguments[-1] in _PAYOUTS):
            raise InputError(
                f"nothing calls {name} (line {code.co_firstlineno}), so the agent would never "
                f"learn from it: make it {right}, or remove it"
            )


def _check_class(kind: type, beside: Mapping[str, Any]) -> None:
    if not callable(getattr(kind, "choose", None)):
        raise InputError(f"the class {kind.__name__} has no method choose(self, view)")
    methods = _functions(dict(inspect.getmembers_static(kind)))
    if "observe" in methods and methods["observe"].__code__.co_names:  # it is no empty stub
        return
    uncalled = _uncalled(_functions(beside) | methods, "__init__", "choose")
    if "observe" in methods:
        uncalled.pop("observe", None)
    own = {name: code for name, code in uncalled.items() if name in {*methods, "observe"}}
    _refuse_learners(own, f"a method observe(self, machine, coins) of {kind.__name__}")
