"""An upload by a visitor with no browser, made as Streamlit's front end makes it."""

from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.visitor import Visitor
from tests.browser.driver import Server


def _next(visitor: Visitor, kind: str) -> Any:
    while (message := ForwardMsg.FromString(visitor.socket.recv(120))).WhichOneof("type") != kind:
        pass
    return getattr(message, kind)


def upload(server: Server, visitor: Visitor, name: str, content: bytes) -> None:
    ask = BackMsg()
    ask.file_urls_request.file_names.append(name)
    visitor.socket.send(ask.SerializeToString())
    (urls,) = _next(visitor, "file_urls_response").file_urls
    with requests.Session() as web:
        web.trust_env = False
        token = web.get(f"{server.url}/_stcore/health").cookies["_streamlit_xsrf"]
        address = server.url + urls.upload_url
        sent = web.put(address, files={"file": (name, content)}, headers={"X-Xsrftoken": token})
        sent.raise_for_status()
    request = BackMsg()
    widget = request.rerun_script.widget_states.widgets.add(id=visitor.ids["table-file"])
    widget.file_uploader_state_value.uploaded_file_info.add(
        name=name, size=len(content), file_id=urls.file_id, file_urls=urls
    )
    request.rerun_script.page_name = visitor.page
    visitor.socket.send(request.SerializeToString())
    _next(visitor, "script_finished")
    visitor.rerun()
