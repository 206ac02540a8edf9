"""The `boundary-explorer` command."""

import sys
from collections.abc import Sequence

from explorer.cli.arguments import Parser, add_file_options, open_file, refuse_file_options
from explorer.cli.console import spell_out_symbols
from explorer.core.checks import InputError, check_integer
from explorer.launch import LOOPBACK, launch
from explorer.threads import use_one_thread


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    spell_out_symbols()
    use_one_thread()
    try:
        match words:
            case ["report", *rest]:
                from explorer.cli.report import report

                print(report(rest))
            case ["outlook", *rest]:
                from explorer.cli.outlook import outlook

                print(outlook(rest))
            case ["calibrate", *rest]:
                from explorer.cli.regions import calibrate

                return calibrate(rest)
            case ["check", *rest]:
                from explorer.cli.regions import check

                return check(rest)
            case _:
                _serve(words)
    except InputError as error:
        print(f"boundary-explorer: {error}", file=sys.stderr)
        return 2
    return 0


def _parser() -> Parser:
    parser = Parser(
        prog="boundary-explorer",
        description="See what a finite sample can certify.",
        epilog="With no server: report, calibrate, check or outlook FILE. Each has --help.",
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a table or a scene file to open")
    add_file_options(parser)
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--host", default=LOOPBACK, help="address to listen on (%(default)s)")
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a name that visitors use, such as a proxy's; may be repeated",
    )
    parser.add_argument("--base-path", metavar="PATH", help="serve under a path, such as /explorer")
    parser.add_argument(
        "--memory", type=int, metavar="MB", help="refuse new large clouds past this (2000)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def _serve(words: list[str]) -> None:
    options = _parser().parse_args(words)
    if options.port is not None:
        check_integer(options.port, "--port", 1, 65_535)
    if options.file is not None:
        scene, draft = open_file(options, suggest=True)
        for note in scene.cloud.notes.splitlines():
            print(note)
        # The server runs in this process, so the data need no copy on disk.
        from explorer.scene.model import Scene
        from explorer.ui import keeper
        from explorer.ui.data import intake

        keeper.opening_scene = Scene().with_cloud(scene.cloud) if draft else scene
        if draft:
            intake.opening_drafts[scene.cloud.lineage] = draft
    else:
        refuse_file_options(options, "needs a FILE")
    launch(
        options.host,
        options.port,
        not options.no_browser,
        options.allow_host,
        options.base_path,
        options.memory,
    )
