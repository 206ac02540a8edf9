"""What the launcher and the report command share: one-line errors, and opening FILE."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from explorer.core.checks import InputError

if TYPE_CHECKING:
    from explorer.io.opening import Opened


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(" ".join(message.splitlines()))


def add_file_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--columns", nargs=2, metavar=("X", "Y"), help="two column names or 0-based positions"
    )
    parser.add_argument("--sheet", help="a workbook's sheet (default: the first with a table)")
    parser.add_argument(
        "--decimal", metavar="MARK", help="point or comma, where 1,234 could mean two things"
    )


def open_file(arguments: argparse.Namespace) -> "Opened":
    """The table or scene in `arguments.file`."""
    from explorer.io.opening import open_scene
    from explorer.io.tables.reader import read_bytes

    data, name = read_bytes(arguments.file), Path(arguments.file).name
    return open_scene(data, name, arguments.columns, arguments.sheet, arguments.decimal)
