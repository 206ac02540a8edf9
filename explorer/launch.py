"""Starting the app's server, and saying where it is."""

import asyncio
import os
import re
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from explorer.core.checks import InputError, check_integer, quoted
from explorer.paths import APP_ROOT

LOOPBACK = "127.0.0.1"
_EVERYWHERE = ("0.0.0.0", "::")
_HOST_NAME = re.compile(r"\*|(\*\.)?[\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*", re.ASCII | re.IGNORECASE)
_BASE_PATH = re.compile(r"(\w[\w.-]*(/|$))*", re.ASCII)


def launch(
    host: str = LOOPBACK,
    port: int | None = None,
    browser: bool = True,
    names: Sequence[str] = (),
    base_path: str | None = None,
    megabytes: int | None = None,
) -> None:
    """Serve the app until interrupted. The safe settings are in .streamlit/config.toml."""
    host = host.strip("[]")
    options = [f"--server.address={host}", "--browser.gatherUsageStats=false"]
    options += [f"--server.allowedHosts={name}" for name in allowed_hosts(host, names)]
    if port is not None:
        options.append(f"--server.port={port}")
    if not browser:
        options.append("--server.headless=true")
    if base_path is not None:
        options.append(f"--server.baseUrlPath={_checked_path(base_path)}")
    from explorer.ui import internals, memory

    if megabytes is not None:
        memory.BUDGET.megabytes = check_integer(megabytes, "--memory", 300, 10**7)
    try:
        internals.run_server(APP_ROOT / "app.py", options)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {quoted(host)}: {error.strerror}. --host takes an address of this "
            "computer; for the name that visitors type, use --allow-host."
        ) from None


def allowed_hosts(host: str, names: Sequence[str]) -> list[str]:
    """The Host headers to accept. On every interface, any will do unless some are given."""
    inherited = os.environ.get("STREAMLIT_SERVER_ALLOWED_HOSTS", "").replace(",", " ").split()
    public = [name.strip("[]") for name in (*names, *inherited)]
    for name in public:
        if not _HOST_NAME.fullmatch(name):
            raise InputError(
                "An allowed host is a name such as maths.example.edu, with no http://, port or "
                f"path, not {quoted(name)}."
            )
    if host in _EVERYWHERE and not public:
        return ["*"]
    return list(dict.fromkeys([*public, host, LOOPBACK, "localhost"]))


def _checked_path(path: str) -> str:
    if not _BASE_PATH.fullmatch(path.strip("/")):
        raise InputError(f"--base-path must be a plain path such as /explorer, not {quoted(path)}.")
    return path.strip("/")


def addresses(host: str, port: int, base_path: str, scheme: str = "http") -> list[str]:
    """Where the app answers, with the address for this computer first.

    >>> addresses("::1", 8501, "class")
    ['http://[::1]:8501/class/']
    """
    hosts = [host]
    if host in _EVERYWHERE:
        import psutil

        found = [entry for entries in psutil.net_if_addrs().values() for entry in entries]
        hosts = [LOOPBACK, *(entry.address for entry in found if entry.family == socket.AF_INET)]
    path = f"/{base_path.strip('/')}/" if base_path.strip("/") else ""
    bracketed = (f"[{name}]" if ":" in name else name for name in dict.fromkeys(hosts))
    return [f"{scheme}://{name}:{port}{path}" for name in bracketed]


@asynccontextmanager
async def serving(_: object) -> AsyncIterator[None]:
    """What surrounds the server's life, whether the command or `streamlit run` started it."""
    from streamlit import get_option

    from explorer.threads import use_one_thread
    from explorer.ui import internals, memory

    internals.stay_offline()
    use_one_thread()
    urls = addresses(
        get_option("server.address") or _EVERYWHERE[0],
        get_option("server.port"),
        get_option("server.baseUrlPath"),
        "https" if get_option("server.sslCertFile") else "http",
    )
    print(f"Boundary Explorer is at {' and '.join(urls)}\nPress Ctrl+C to stop it.", flush=True)
    # Streamlit opens a browser for a plain script, but not for an app with routes of its own.
    if not get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=urls[:1], daemon=True).start()
    tidying = asyncio.create_task(memory.keep_tidy())
    yield
    tidying.cancel()
