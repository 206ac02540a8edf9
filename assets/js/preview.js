// Asks Python what the unacknowledged edits would show, and paints each answer in place. One
// question is in flight at a time. The scene itself changes through Streamlit, on release.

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

// A slot that the answer leaves out is hidden, as its numbers belong to another cloud. After the
// release that would only be a flicker, so such an answer is dropped.
function paint(slots, lastEdit) {
  // Streamlit's own answer may have overtaken this one, in some slots or in all.
  const behind = (node) => (node.dataset.acknowledged ?? queue.acknowledged) < lastEdit;
  const nodes = [...document.querySelectorAll("[data-slot]")].filter(behind);
  if (!queue.dragging && !nodes.every((node) => node.dataset.slot in slots)) return;
  for (const node of nodes) {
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
    if (slots) paint(slots, asked);
  };
}

function flush() {
  if (!wanted || socket?.readyState !== WebSocket.OPEN || socket.asked) return;
  wanted = false;
  if (!queue.hasUnsentWork() || tab.owed || queue.points.length > 2 * LIVE_POINTS) return;
  socket.asked = queue.numbered;
  socket.send(JSON.stringify({ visit: tab.visit, after: queue.included, edits: queue.edits }));
}

export function preview() {
  wanted = true;
  flush();
}

// A run may have painted the scene without the latest edits.
watchApp("data-test-script-state", preview);
