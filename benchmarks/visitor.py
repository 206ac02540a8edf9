"""A visitor with no browser, who speaks Streamlit's protocol on loopback."""

import json
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from tests.browser.driver import Server

PATIENCE = 120


class Visitor:
    """`data` and `ids` hold the latest payload and identity of each keyed element."""

    def __init__(self, server: Server, query: str = "", page: str = "") -> None:
        address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        self.socket = connect(address, origin=server.url, max_size=None, proxy=None)
        self.query, self.page = query, page
        self.data: dict[str, Any] = {}
        self.ids: dict[str, str] = {}
        self.errors: list[str] = []

    def rerun(self, edit: dict[str, Any] | None = None) -> float:
        """Seconds until the page has answered, an edit if there is one."""
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = self.query, self.page
        if edit:
            queue = self.data["queue"]
            edits = [{**edit, "number": queue["acknowledged"] + 1}]
            widget = request.rerun_script.widget_states.widgets.add(id=self.ids["queue"])
            widget.json_value = json.dumps({"edits": {"visit": queue["visit"], "edits": edits}})
        start = time.perf_counter()
        self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(self.socket.recv(PATIENCE))
            if message.WhichOneof("type") == "script_finished":
                if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return time.perf_counter() - start
            elif kind := message.delta.new_element.WhichOneof("type"):
                self._note(kind, getattr(message.delta.new_element, kind))

    def _note(self, kind: str, element: Any) -> None:
        if kind == "exception" or (kind == "html" and 'class="problem"' in element.body):
            self.errors.append(str(element))
        if identity := getattr(element, "id", ""):
            key = identity.split("-", 2)[2]
            self.ids[key] = identity
            if kind == "bidi_component":
                self.data[key] = json.loads(json.loads(element.json)["json"])
