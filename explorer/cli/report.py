"""`boundary-explorer report FILE`: the summary of a table or a scene, with no server."""

from collections.abc import Sequence
from pathlib import Path

from explorer.cli.arguments import Parser, add_file_options, open_file
from explorer.core.checks import InputError, quoted
from explorer.io.report import report_json, report_text
from explorer.scene.settings import FIELDS
from explorer.scene.summary import Summary

_LEVELS = ("epsilon", "power", "confidence")


def report(words: Sequence[str]) -> str:
    """The text to print."""
    arguments = _parser().parse_args(words)
    scene, _ = open_file(arguments)
    notes = scene.cloud.notes.splitlines()
    settings = {name: value for name in _LEVELS if (value := getattr(arguments, name)) is not None}
    settings |= zip(("sense_x", "sense_y"), arguments.sense or (), strict=False)
    settings |= {f"log_{axis}": True for axis in arguments.log}
    settings |= {"whiten": True} if arguments.whiten else {}
    summary = Summary(scene.with_settings(settings))
    if arguments.html:
        _write_html(summary, notes, arguments.html, Path(arguments.file))
    return (report_json if arguments.json else report_text)(summary, notes)


def _parser() -> Parser:
    parser = Parser(
        prog="boundary-explorer report",
        description="Summarise a table or a scene file: its boundaries and their guarantees.",
    )
    parser.add_argument("file", metavar="FILE", help="a table or a scene file")
    add_file_options(parser)
    for name in _LEVELS:
        field = FIELDS[name]
        default = f"default: the scene's, or {field.default:g}"
        parser.add_argument(
            f"--{name}", type=float, help=f"{field.label.removesuffix(' ε')} ({default})"
        )
    parser.add_argument(
        "--sense",
        nargs=2,
        choices=("max", "min"),
        help="which values are extreme on each axis (default: the scene's, or max max)",
    )
    parser.add_argument(
        "--log", choices=("x", "y", "xy"), default="", help="the axes to make logarithmic"
    )
    parser.add_argument("--whiten", action="store_true", help="whiten FullCP, for unlike axes")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print strict JSON")
    output.add_argument("--html", metavar="OUT", type=Path, help="also write a standalone report")
    return parser


def _write_html(summary: Summary, notes: Sequence[str], target: Path, source: Path) -> None:
    from explorer.io.report_html import report_html
    from explorer.scene.tails import scene_tails

    try:
        if target.exists() and target.samefile(source):
            raise InputError(f"--html {quoted(target.name)} would overwrite the input file.")
        target.write_text(report_html(summary, scene_tails(summary), notes), encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {quoted(target.name)}. {error.strerror}.") from None
