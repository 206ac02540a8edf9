"""Every use of a private part of Streamlit or Plotly in Python.

pyproject.toml caps both at the tested minor version. Before raising a cap, run
tests/server/test_internals.py, which tries each of these and those of assets/js/internals.js.
"""

from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import Any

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


def plotly_script() -> Path:
    return Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))
