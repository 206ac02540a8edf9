"""Starting the app's server."""

import os

from explorer.paths import APP_ROOT

LOOPBACK = "127.0.0.1"


def launch(host: str = LOOPBACK, port: int | None = None, browser: bool = True) -> None:
    """Serve the app until interrupted. The safe settings are in .streamlit/config.toml."""
    from streamlit.web import cli

    from explorer.ui.offline import stay_offline

    stay_offline()
    arguments = [f"--server.address={host}", *(f"--server.allowedHosts={h}" for h in _names(host))]
    if port is not None:
        arguments.append(f"--server.port={port}")
    if not browser:
        arguments.append("--server.headless=true")
    cli.main(["run", os.fspath(APP_ROOT / "app.py"), *arguments], prog_name="streamlit")


def _names(host: str) -> list[str]:
    """The Host headers to accept. Opening every interface means that any name may reach us."""
    return ["*"] if host in ("0.0.0.0", "::") else [host, LOOPBACK, "localhost"]
