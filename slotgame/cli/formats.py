"""The options `--format` and `--output`, which every command with results shares."""

import functools
import io
import os
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from pathlib import Path

import click

from slotgame.cli.options import PATH
from slotgame.errors import InputError
lazy from slotgame.storage.files import write_output
lazy from slotgame.storage.saved import is_saved_game
lazy from slotgame.text.parsing import read_name

type Command = Callable[..., None]


def options(forms: Sequence[str] = ("table", "csv", "json")) -> Callable[[Command], Command]:
    """Give a command both options. The first of `forms` is the default.

    The command gets `form`, which is one of `forms`, and prints its results as usual.
    """

    def add_to(command: Command) -> Command:
        @click.option(
            "--format", "form", metavar="F", help=f"{', '.join(forms[:-1])} or {forms[-1]}."
        )
        @click.option(
            "--output", "file", type=PATH, metavar="FILE", help="Write a file; a .csv suits Excel."
        )
        @functools.wraps(command)
        def with_format(form: str | None, file: Path | None, **others: object) -> None:
            form = _choose_format(forms, form, file)
            if file is None:
                command(form=form, **others)
                return
            _check(file)
            results = io.StringIO()
            try:
                with redirect_stdout(results):
                    command(form=form, **others)
            finally:  # a figure that fails after the results must not lose them
                if results.tell():
                    _write(file, results.getvalue(), form)

        return with_format

    return add_to


def _choose_format(forms: Sequence[str], typed: str | None, file: Path | None) -> str:
    suffix = file.suffix.lower().removeprefix(".") if file else ""
    if suffix in ("xls", "xlsx"):
        raise InputError(f"cannot write a workbook: end {file} in .csv, which Excel opens")
    if typed is None:
        return suffix if suffix in forms else forms[0]
    form = read_name(typed, forms, "format")
    if suffix in forms and suffix != form:
        raise InputError(f"--format {form} and --output {file} disagree: leave out --format")
    return form


def _check(file: Path) -> None:
    """Refuse a file that cannot or must not be written, before any long work."""
    if not file.parent.is_dir():
        raise InputError(f"cannot write {file}: there is no folder {file.parent}")
    if file.is_dir():
        raise InputError(f"cannot write {file}: it is a folder")
    if file.is_file() and is_saved_game(file):
        raise InputError(f"cannot write {file}: it is a saved game, which would be lost")


def _write(file: Path, text: str, form: str) -> None:
    encoding = "utf-8-sig" if form == "csv" else "utf-8"  # Excel knows UTF-8 only by its BOM
    write_output(file, text.replace("\n", os.linesep).encode(encoding, "backslashreplace"))
