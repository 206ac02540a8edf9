"""`boundary-explorer outlook FILE`: should a search with two objectives go on?"""

from collections.abc import Sequence

from explorer.cli.arguments import (
    Parser,
    add_axis_options,
    add_file_options,
    axis_settings,
    open_file,
)
from explorer.core.checks import InputError
from explorer.core.search.outlook import checked_more
from explorer.io.outlook_report import outlook_json, outlook_text
from explorer.scene.outlook import Search


def outlook(words: Sequence[str]) -> str:
    """The text to print."""
    arguments = _parser().parse_args(words)
    scene, draft = open_file(arguments)
    if draft and not arguments.sense:
        x, y = scene.cloud.columns
        raise InputError(f"Say which way {x!r} and {y!r} are better, such as --sense min max.")
    given = {
        "confidence": arguments.confidence,
        "outlook.more": arguments.more,
        "outlook.first": arguments.first,
        "outlook.random": arguments.random,
        **axis_settings(arguments),
    }
    for axis, value in zip("xy", arguments.reference or (), strict=False):
        given[f"outlook.reference_{axis}"] = repr(value)
    search = Search(scene.with_settings({k: v for k, v in given.items() if v is not None}))
    if arguments.more is not None:
        checked_more(arguments.more, search.outlook.trials)
    return outlook_json(search) if arguments.json else outlook_text(search)


def _parser() -> Parser:
    parser = Parser(
        prog="boundary-explorer outlook",
        description="Say what more trials of a random search with two objectives should bring.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="the trials in the order of the search, or a scene file")
    add_axis_options(parser, "which way each column is better")
    add("--more", type=int, metavar="N", help="trials to forecast (100); at most twice those run")
    add("--reference", nargs=2, type=float, metavar=("X", "Y"), help="the worst useful values")
    add("--confidence", type=float, help="of the chance's interval (0.95)")
    add("--first", type=int, metavar="N", help="forecast from the first N trials alone")
    add("--random", action="store_true", default=None, help="skip the test of the rows' order")
    add("--json", action="store_true", help="print strict JSON")
    add_file_options(parser)
    return parser
