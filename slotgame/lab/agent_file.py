"""Runs a user's file as a module of a private package, so that it sees only its own neighbours.

`import helper` in that file, or in one of its neighbours, means the `helper.py` in its folder. The
modules get an `__import__` of their own, so this holds at any time and in any thread.
"""

import builtins
import importlib
import io
import itertools
import sys
import weakref
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import IO, Any

from slotgame.bandit.agents import Agent
from slotgame.errors import InputError
from slotgame.lab.answers import describe
from slotgame.lab.own_agent import agent_of
from slotgame.lab.own_code import OwnCode

# A neighbour that is named like one of these, such as a classmate's random.py, never replaces it.
_LIBRARIES = sys.stdlib_module_names | {"slotgame", "numpy", "scipy"}
_numbers = itertools.count(1)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, package: _PrivatePackage) -> None:
        super().__init__(name, path)
        self._package = package

    def exec_module(self, module: ModuleType) -> None:
        """Compile in memory, and so leave no __pycache__ in the user's folder."""
        compiled = self._package.file.compiled
        if self.path not in compiled:
            source = self.get_data(self.path)
            compiled[self.path] = compile(source, self.path, "exec", dont_inherit=True)
        vars(module)["__builtins__"] = self._package.builtins
        exec(compiled[self.path], vars(module))


class _PrivatePackage:
    """One load's own copy of the modules in a folder. It is also their finder."""

    def __init__(self, file: _AgentFile) -> None:
        self.file, self._folder = file, file.path.parent
        self._name = f"slotgame_agent_{next(_numbers)}"
        self._full_names: dict[str, str] = {}
        self._modules = [self._name]
        self._opened: weakref.WeakSet[IO[Any]] = weakref.WeakSet()
        self.builtins = vars(builtins) | {"__import__": self._import, "open": self._open}
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            import_module=self._import_module, __getattr__=lambda name: getattr(importlib, name)
        )
        self._package = module_from_spec(ModuleSpec(self._name, None, is_package=True))
        sys.modules[self._name] = self._package
        sys.meta_path = [self, *sys.meta_path]

    def run(self) -> ModuleType:
        path = self.file.path
        name = f"{self._name}.{path.stem.replace('.', '_')}"
        loader = _Loader(name, str(path), self)
        spec = ModuleSpec(name, loader, origin=str(path))
        spec.has_location = True  # which gives the module its __file__
        self._package.__path__ = [str(self._folder)]
        sys.modules[name] = module = module_from_spec(spec)  # dataclasses look for it there
        self._modules.append(name)
        if self.file.compiled:  # what it prints as it loads has been seen once
            self.builtins["print"] = lambda *values, **options: None
        loader.exec_module(module)
        self.builtins["print"] = print
        return module

    def close(self) -> None:
        """The list of finders is replaced and not changed, as an import may be reading it."""
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
        modules = filter(None, [sys.modules.pop(name, None) for name in self._modules])
        values = [value for module in modules for value in vars(module).values()]
        # The garbage collector may close a file beneath its buffer, and lose the end of a log.
        for each in [*self._opened, *values]:
            if isinstance(each, io.IOBase):
                with suppress(OSError, ValueError):  # it is closed, or its disk is full
                    each.flush()

    def _open(self, *arguments: Any, **options: Any) -> IO[Any]:
        file: IO[Any] = open(*arguments, **options)  # noqa: PTH123, SIM115
        self._opened.add(file)
        return file

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(f"{self._name}."):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self)
        self._modules.append(name)
        return spec

    def _is_neighbour(self, name: str) -> bool:
        if name in _LIBRARIES:
            return False
        # Subfolders that the file has put on sys.path are its own too.
        added = [Path(entry).resolve() for entry in sys.path if entry not in self.file.first_path]
        folders = [self._folder, *(each for each in added if each.is_relative_to(self._folder))]
        if name == self._folder.name:  # as in `from src.helper import x`, written within src
            folders.append(self._folder.parent)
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


class _AgentFile:
    """Another process is sent the path, and runs the file for itself."""

    def __init__(self, path: Path, name: str, shown: str) -> None:
        self.path, self._name, self._shown = path, name, shown
        self.compiled: dict[str, CodeType] = {}  # so every load is of the same source
        self.first_path = set(sys.path)
        importlib.invalidate_caches()

    def load(self) -> OwnCode:
        package = _PrivatePackage(self)
        sys.argv = [str(self.path)]  # for a file that reads options of its own
        try:
            defined = vars(package.run())
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise InputError(f"cannot load {self._shown}: {describe(error)}") from None
        sys.path[:] = dict.fromkeys(sys.path)  # a file may add to it at every load
        code = defined.get(self._name)
        if not callable(code):
            raise InputError(f"{self._shown} has no function or class {self._name!r}")
        try:
            own = OwnCode(code, getattr(code, "__globals__", {}) | defined)
        except InputError as error:
            raise InputError(f"cannot play {self._shown}: {error}") from None
        weakref.finalize(own, package.close)
        return own

    def __reduce__(self) -> tuple[Any, ...]:
        return _AgentFile, (self.path, self._name, self._shown)


def agent_from_file(label: str, path: Path, name: str, shown: str) -> Agent:
    """Make an agent of the function or class `name` in a file, which errors call `shown`."""
    file = _AgentFile(path, name, shown)
    with redirect_stdout(sys.stderr):
        return agent_of(label, file.load(), file.load)
