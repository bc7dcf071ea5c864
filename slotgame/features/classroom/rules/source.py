"""What a student's file defines and imports, found by reading it and without running it."""

import ast
import codecs
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from slotgame.errors import InputError
from slotgame.storage.files import MAX_BYTES

_USUAL_NAMES = ("Agent", "choose")
_IMPORT = re.compile(r"^[ \t]*(?:lazy )?(?:from +([\w.]+) +import|import) +(.*)", re.MULTILINE)
_DEFINES = re.compile(r"\b(choose|Agent)\b")


class Source(NamedTuple):
    agents: dict[str, str]  # those that it defines itself, each with the code that it uses
    imported_agent: str | None  # one of the usual names, if it only imports that
    imports: set[str]  # the modules, by each part of their names
    has_subclass: bool  # so an agent that it imports may be only a base
    code: str  # the same for files that differ only in comments and layout

    @property
    def has_usual_name(self) -> bool:
        return any(agent in _USUAL_NAMES for agent in self.agents)


def _read(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise InputError("it is not an ordinary file")
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than {MAX_BYTES // 10**6} MB")
        data = file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError("it is saved as UTF-16, which Python cannot run: save it as UTF-8")
    return data


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Walk a module or a class, but not its functions and classes, nor `if __name__ == ...`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.If) and "__main__" in ast.unparse(child.test):
            continue
        yield child
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _statements(child)


def _defined(node: ast.AST) -> Iterator[str]:
    for each in _statements(node):
        match each:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()) | ast.alias(asname=str(name)):
                yield name


def _uses(module: ast.Module, name: str) -> dict[str, str]:
    """Return the code of a name, and of all the module's other names that it leads to."""
    used, waiting = {}, [name]
    while waiting:
        name = waiting.pop()
        nodes = [each for each in module.body if name in _defined(ast.Module([each], []))]
        if nodes and name not in used:
            used[name] = "".join(map(ast.dump, nodes))
            waiting += [
                *(x.id for x in ast.walk(node) if isinstance(x, ast.Name)) for node in nodes
            ]
    return used


def _agents(module: ast.Module) -> dict[str, str]:
    """Find all that can choose, but for those that are only a part of another."""
    classes: dict[str, list[str]] = {}  # the bases of each
    for each in _statements(module):
        if isinstance(each, ast.ClassDef):
            bases = [ast.unparse(base) for base in each.bases]
            inherits = any(base in classes or base.endswith("Agent") for base in bases)
            if inherits or "choose" in _defined(each):
                classes[each.name] = bases
    defined = list(_defined(module))
    uses = {name: _uses(module, name) for name in (*_USUAL_NAMES, *classes) if name in defined}
    parts = {part for name in uses for part in uses[name] if name not in uses.get(part, [name])}
    if "Agent" in classes and any("Agent" in bases for bases in classes.values()):
        parts.discard("Agent")  # it may be the work itself, and its heirs only trials
    return {name: str(sorted(used.items())) for name, used in uses.items() if name not in parts}


def _imports(text: str, folder: Path) -> Iterator[str]:
    for module, names in _IMPORT.findall(text):
        yield from re.findall(r"\w+", module)
        if folder.joinpath(*module.split(".")).is_dir():  # then the names may be modules too
            yield from re.findall(r"\w+", names.partition("#")[0])


def read_source(file: Path) -> Source:
    """A file that does not compile may hold an agent. Loading it will say why it fails."""
    data = _read(file)
    text = data.decode("utf-8-sig", "replace")
    imports = set(_imports(text, file.parent))
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(data)
        names = {each.name for each in _statements(module) if isinstance(each, ast.alias)}
        imported = next((name for name in _USUAL_NAMES if name in names), None)
        has_subclass = any(isinstance(each, ast.ClassDef) and each.bases for each in module.body)
        return Source(_agents(module), imported, imports, has_subclass, ast.dump(module))
    except SyntaxError, ValueError, RecursionError, MemoryError:
        if _DEFINES.search(text):
            return Source({"choose": text}, None, imports, False, text)
        return Source({}, "choose", imports, False, text)
