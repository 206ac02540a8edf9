"""What the commands share: one-line errors, the axis options, opening FILE and writing a file."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from explorer.core.checks import InputError, quoted

if TYPE_CHECKING:
    from explorer.io.draft import Draft
    from explorer.scene.model import Scene

# The reader's options, each with its placeholder and help.
_READING = {
    "sheet": ("SHEET", "a workbook's sheet (default: the first with a table)"),
    "decimal": ("MARK", "point or comma, where 1,234 could mean two things"),
    "header": ("none|LINE", "the line that names the columns, if the reader asks"),
    "skip": ("LINES", "lines to leave out, such as 2,31-33"),
    "keep": ("LINES", "doubtful lines to use"),
}
_LISTS = ("skip", "keep")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(" ".join(message.splitlines()))


def add_file_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a table")
    group.add_argument(
        "--columns", nargs=2, metavar=("X", "Y"), help="two column names or 0-based positions"
    )
    group.add_argument("--label", metavar="COLUMN", help="names the points (default: if obvious)")
    group.add_argument("--group", metavar="COLUMN", help="sorts the points into kinds")
    for name, (placeholder, words) in _READING.items():
        action = "append" if name in _LISTS else "store"
        group.add_argument(f"--{name}", action=action, metavar=placeholder, help=words)


def add_axis_options(parser: argparse.ArgumentParser, sense_help: str) -> None:
    parser.add_argument("--sense", nargs=2, choices=("max", "min"), help=sense_help)
    parser.add_argument(
        "--log", choices=("x", "y", "xy"), default="", help="the axes to make logarithmic"
    )


def axis_settings(arguments: argparse.Namespace) -> dict[str, object]:
    """Only those that were given, so that a scene file keeps its others."""
    settings: dict[str, object] = {f"log_{axis}": True for axis in arguments.log}
    if arguments.sense:
        settings["sense_x"], settings["sense_y"] = arguments.sense
    return settings


def refuse_file_options(arguments: argparse.Namespace, reason: str) -> None:
    for name in ("columns", "label", "group", *_READING):
        if getattr(arguments, name) is not None:
            raise InputError(f"--{name} {reason}.")


def open_file(arguments: argparse.Namespace, suggest: bool = False) -> "tuple[Scene, Draft | None]":
    """The scene in `arguments.file`, or that of its table. Only `suggest` picks among columns."""
    from explorer.io import scenes
    from explorer.io.files import read_bytes
    from explorer.io.opening import is_scene
    from explorer.scene.model import Scene

    data = read_bytes(arguments.file)
    if is_scene(data):
        refuse_file_options(arguments, "is for a table, and this is a scene file")
        return scenes.loads(data), None
    draft = draft_of(arguments, arguments.columns, data)
    return Scene(draft.read(suggest=suggest)), draft


def draft_of(
    arguments: argparse.Namespace, columns: Sequence[str] | None, data: bytes | None = None
) -> "Draft":
    from explorer.io.draft import Draft
    from explorer.io.files import read_bytes
    from explorer.io.tables.questions import Options

    given = {name: getattr(arguments, name) for name in _READING}
    options = Options.of(**given | {name: ",".join(given[name] or ()) for name in _LISTS})
    name, data = Path(arguments.file).name, data or read_bytes(arguments.file)
    return Draft(name, data, options, columns, arguments.label, arguments.group or "")


@contextmanager
def writing(option: str, target: Path, *sources: str) -> Iterator[None]:
    """Around the writing of `target`, which must be none of the files that were read."""
    try:
        if target.exists() and any(map(target.samefile, sources)):
            raise InputError(f"{option} {quoted(target.name)} would overwrite an input file.")
        yield
    except OSError as error:
        raise InputError(f"Cannot write {quoted(target.name)}. {error.strerror}.") from None
