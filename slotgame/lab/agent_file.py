"""Runs a user's file as a module of a private package, so that it sees only its own neighbours.

`import helper` in that file, or in one of its neighbours, means the `helper.py` in its folder. The
modules get an `__import__` of their own, so this holds at any time and in any thread.
"""

import builtins
import importlib
import itertools
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from slotgame.bandit.agents import Agent
from slotgame.errors import InputError
from slotgame.lab.answers import describe
from slotgame.lab.own_agent import OwnCode, own_agent

# A neighbour that is named like one of these, such as a classmate's random.py, never replaces it.
_LIBRARIES = sys.stdlib_module_names | {"slotgame", "numpy", "scipy"}
_numbers = itertools.count(1)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, own_builtins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = own_builtins

    def exec_module(self, module: ModuleType) -> None:
        """Compile afresh, and so leave no __pycache__ in the user's folder."""
        vars(module)["__builtins__"] = self._builtins
        exec(compile(self.get_data(self.path), self.path, "exec", dont_inherit=True), vars(module))


class _PrivatePackage:
    """This is one agent's own copy of the modules in a folder. It is also their finder."""

    def __init__(self, folder: Path) -> None:
        self._name, self._folder = f"slotgame_agent_{next(_numbers)}", folder
        self._first_path = set(sys.path)
        self._full_names: dict[str, str] = {}
        self._modules: list[str] = []
        self._builtins = vars(builtins) | {"__import__": self._import}
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            import_module=self._import_module, __getattr__=lambda name: getattr(importlib, name)
        )
        self._package = module_from_spec(ModuleSpec(self._name, None, is_package=True))
        sys.modules[self._name] = self._package
        sys.meta_path.insert(0, self)
        importlib.invalidate_caches()

    def run(self, file: Path) -> ModuleType:
        name = f"{self._name}.{file.stem.replace('.', '_')}"
        loader = _Loader(name, str(file), self._builtins)
        spec = ModuleSpec(name, loader, origin=str(file))
        spec.has_location = True  # which gives the module its __file__
        self._package.__path__ = [str(self._folder)]
        sys.modules[name] = module = module_from_spec(spec)  # dataclasses look for it there
        loader.exec_module(module)
        return module

    def neighbours(self) -> list[ModuleType]:
        """List the modules that the file has imported so far."""
        return [sys.modules[name] for name in self._modules if name in sys.modules]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(f"{self._name}."):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self._builtins)
            self._modules.append(name)
        return spec

    def _is_neighbour(self, name: str) -> bool:
        if name in _LIBRARIES:
            return False
        # Subfolders that the file has put on sys.path are its own too.
        added = [Path(entry).resolve() for entry in sys.path if entry not in self._first_path]
        folders = [self._folder, *(each for each in added if each.is_relative_to(self._folder))]
        self._package.__path__ = [str(each) for each in folders]
        spec = PathFinder.find_spec(name, self._package.__path__)
        if spec is None:
            return False
        if spec.origin:
            return True
        installed = PathFinder.find_spec(name)  # a folder with no __init__.py gives way to it
        return not (installed and installed.origin)

    def _full_name(self, name: str) -> str:
        """Put the package's name before that of a neighbour, and leave any other as it is."""
        if name in self._full_names:
            return self._full_names[name]
        is_neighbour = self._is_neighbour(name.partition(".")[0])
        full_name = f"{self._name}.{name}" if is_neighbour else name
        if is_neighbour or name in sys.modules:  # one that is missing may yet be put on the path
            self._full_names[name] = full_name
        return full_name

    def _import(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: dict[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        full_name = name if level else self._full_name(name)
        module = builtins.__import__(full_name, globals, locals, fromlist, level)
        if module is importlib:
            return self._importlib
        if full_name != name and not fromlist:  # `import a.b` binds a
            return sys.modules[f"{self._name}.{name.partition('.')[0]}"]
        return module

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        is_relative = name.startswith(".")
        full_name = name if is_relative else self._full_name(name)
        return importlib.import_module(full_name, package and self._full_name(package))


class _CodeInFile(OwnCode):
    """Another process is sent the path, and runs the file for itself."""

    def __init__(self, path: Path, names: tuple[str, ...], shown: str) -> None:
        self._arguments = (path, names, shown)
        package = _PrivatePackage(path.parent)
        try:
            with redirect_stdout(sys.stderr):
                defined = vars(package.run(path))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise InputError(f"cannot load {shown}: {describe(error)}") from None
        found = [defined[name] for name in names if callable(defined.get(name))]
        if not found:
            raise InputError(f"{shown} has no function or class {' or '.join(map(repr, names))}")
        super().__init__(found[0], package.neighbours)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_once, self._arguments


@cache
def _load_once(path: Path, names: tuple[str, ...], shown: str) -> _CodeInFile:
    return _CodeInFile(path, names, shown)


def agent_from_file(name: str, path: Path, names: tuple[str, ...], shown: str) -> Agent:
    """Run the file at `path`, and make an agent of the first of `names` that it defines.

    Errors call the file `shown`.
    """
    return own_agent(name, _CodeInFile(path, names, shown))
