"""The `boundary-explorer` command."""

import argparse
import sys
from collections.abc import Sequence

from explorer.core.checks import InputError, check_integer
from explorer.launch import LOOPBACK, launch


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="boundary-explorer", description="See what a finite sample can certify."
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--host", default=LOOPBACK, help="address to listen on (%(default)s)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(argv)
    try:
        if options.port is not None:
            check_integer(options.port, "--port", 1, 65_535)
        launch(options.host, options.port, not options.no_browser)
    except InputError as error:
        print(f"boundary-explorer: {error}", file=sys.stderr)
        return 2
    return 0
