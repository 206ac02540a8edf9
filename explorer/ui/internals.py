"""Every use of a private part of Streamlit or Plotly in Python.

pyproject.toml caps both at the tested minor version. Before raising a cap, run
tests/server/test_internals.py, which tries each of these and those of assets/js/internals.js.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import resources
from itertools import chain
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit import net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web import cli
from streamlit.web.server.starlette import starlette_websocket

_sessions: dict[str, Any] = {}


def run_server(script: Path, options: Sequence[str]) -> None:
    """`streamlit run`, in this process."""
    cli.main(["run", str(script), *options], prog_name="streamlit")


def stay_offline() -> None:
    """Streamlit would look up this machine's addresses to judge a foreign Origin.

    No setting turns that off. If a function is ever renamed, this raises instead of lapsing.
    """
    for name in "get_external_ip", "get_internal_ip":
        getattr(net_util, name)
        setattr(net_util, name, lambda: None)


def accepts_socket(origin: str | None, host: str | None) -> bool:
    """The check of these two headers that Streamlit makes for its own WebSocket."""
    stay_offline()
    return starlette_websocket._is_origin_allowed(origin, host)


def sweep_sessions() -> bool:
    """Empty the sessions whose visitors have been away too long, and say whether there were any.

    Streamlit drops them only when another visitor leaves, and never lets go of the last one.
    """
    manager: Any = runtime.get_instance()._session_mgr
    manager._session_storage._cache.expire()
    before = dict(_sessions)
    _sessions.clear()
    _sessions.update({info.session.id: info.session for info in manager.list_sessions()})
    departed = [session for name, session in before.items() if name not in _sessions]
    for session in departed:
        session.shutdown()
        # Clearing it would leave the widgets' callbacks, and all that they hold.
        session._session_state = type(session._session_state)()
    return bool(departed)


def forget_upload(file_id: str) -> None:
    """Streamlit keeps an uploaded file until its visitor removes it or leaves."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Within it, a use of the session does not give way to a newer run.

    Streamlit would drop a callback there, halfway, and never call it again.
    """
    context: Any = get_script_run_ctx()
    session = vars(context.session_state)
    give_way, session["_yield_callback"] = session["_yield_callback"], lambda: None
    try:
        yield
    finally:
        session["_yield_callback"] = give_way


class _HeldMessages:
    """The messages that the browser surely still has. It notes which ones a run asks about."""

    def __init__(self, sure: frozenset[str], asked: set[str]) -> None:
        self._sure, self._asked = sure, asked

    def __contains__(self, message: str) -> bool:
        self._asked.add(message)
        return message in self._sure

    def __iter__(self) -> Iterator[str]:
        return iter(self._sure)


def resend_expiring_messages() -> None:
    """Call it first in each run. Streamlit sends a mere reference to what the browser has cached.

    But on a slow connection the browser may drop a message after it has listed it, and the
    reference then ends the session. It keeps whatever the last two runs used.
    """
    context: Any = get_script_run_ctx()
    runs = st.session_state.setdefault("messages-used", deque(maxlen=2))
    sure = frozenset(context.cached_message_hashes).intersection(chain(*runs))
    runs.append(set())
    context.cached_message_hashes = _HeldMessages(sure, runs[-1])


def plotly_script() -> Path:
    return Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))
