// During a drag, asks Python what the edits in hand would show, and paints each answer in place.
// One question is in flight at a time. The scene itself changes through Streamlit, on release.

import { queue } from "./queue.js";
import { tab, watchApp } from "./tab.js";

// Above this many points, the overlays wait for the release.
const LIVE_POINTS = 50000;

let socket = null;
let wanted = false;

// A slot that the answer leaves out is hidden, as its numbers belong to another cloud.
function paint(slots) {
  for (const node of document.querySelectorAll("[data-slot]")) {
    const content = slots[node.dataset.slot];
    if (content !== undefined && node.show) node.show(content);
    else if (content !== undefined && content !== node.markup) node.innerHTML = node.markup = content;
    node.classList.toggle("outdated", content === undefined);
  }
}

export function connect() {
  const url = new URL(`preview/${tab.visit}`, document.baseURI).href.replace(/^http/, "ws");
  if (socket?.url === url && socket.readyState <= WebSocket.OPEN) return;
  socket?.close();
  const opened = (socket = new WebSocket(url));
  opened.onopen = flush;
  opened.onmessage = ({ data }) => {
    const { asked } = opened;
    opened.asked = null;
    // The next question leaves before this answer is painted, so Python and the browser overlap.
    flush();
    const slots = JSON.parse(data);
    if (slots && asked > queue.acknowledged) paint(slots);
  };
}

function flush() {
  if (!wanted || socket?.readyState !== WebSocket.OPEN || socket.asked) return;
  wanted = false;
  if (!queue.dragging || tab.owed || queue.points.length > 2 * LIVE_POINTS) return;
  socket.asked = queue.numbered;
  socket.send(JSON.stringify({ visit: tab.visit, after: queue.included, edits: queue.edits }));
}

export function preview() {
  wanted = true;
  flush();
}

// A run that ends during a drag has painted the scene without the edits in hand.
watchApp("data-test-script-state", preview);
