"""`boundary-explorer report FILE`: the summary of a table or a scene, with no server."""

from collections.abc import Sequence
from pathlib import Path

from explorer.cli.arguments import (
    Parser,
    add_axis_options,
    add_file_options,
    axis_settings,
    open_file,
    writing,
)
from explorer.io.report import report_json, report_text
from explorer.scene.settings import FIELDS
from explorer.scene.summary import Summary

_LEVELS = ("epsilon", "power", "confidence")


def report(words: Sequence[str]) -> str:
    """The text to print."""
    arguments = _parser().parse_args(words)
    scene, _ = open_file(arguments)
    settings = {name: value for name in _LEVELS if (value := getattr(arguments, name)) is not None}
    settings |= axis_settings(arguments)
    settings |= {"whiten": True} if arguments.whiten else {}
    summary = Summary(scene.with_settings(settings))
    if arguments.html:
        _write_html(summary, arguments.html, arguments.file)
    return report_json(summary) if arguments.json else report_text(summary)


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
    add_axis_options(
        parser, "which values are extreme on each axis (default: the scene's, or max max)"
    )
    parser.add_argument("--whiten", action="store_true", help="whiten FullCP, for unlike axes")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print strict JSON")
    output.add_argument("--html", metavar="OUT", type=Path, help="also write a standalone report")
    return parser


def _write_html(summary: Summary, target: Path, source: str) -> None:
    from explorer.io.report_html import report_html
    from explorer.scene.tails import scene_tails

    with writing("--html", target, source):
        target.write_text(report_html(summary, scene_tails(summary)), encoding="utf-8")
