// During a drag, asks Python what the edits in hand would show, and paints each answer in place.
// One question is in flight at a time. The scene itself changes through Streamlit, on release.

import { element } from "./plot.js";
import { queue } from "./queue.js";
import { tab, watchApp } from "./tab.js";

// Above this many points, the overlays wait for the release.
const LIVE_POINTS = 50000;

let socket = null;
let wanted = false;

// Changes only the nodes that differ, which spares the browser most of a table's layout.
function morph(node, wanted) {
  const children = [...wanted.childNodes];
  if (node.childNodes.length !== children.length) return node.replaceChildren(...children);
  for (const [place, child] of children.entries()) {
    const old = node.childNodes[place];
    if (old.isEqualNode(child)) continue;
    if (old instanceof Text && child instanceof Text) old.data = child.data;
    else if (old.cloneNode().isEqualNode(child.cloneNode())) morph(old, child);
    else old.replaceWith(child);
  }
}

// A slot that the answer leaves out is hidden, as its numbers belong to another cloud.
function paint(slots) {
  for (const node of document.querySelectorAll("[data-slot]")) {
    const content = slots[node.dataset.slot];
    node.classList.toggle("outdated", content === undefined);
    if (content === undefined) continue;
    if (node.show) node.show(content);
    else morph(node, element("template", { innerHTML: content }).content);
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
