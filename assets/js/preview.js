// Asks Python what the unacknowledged edits would show, and paints each answer in place. One
// question is in flight at a time. The scene itself changes through Streamlit, on release.

import { element } from "./plot.js";
import { queue } from "./queue.js";
import { tab, watchApp } from "./tab.js";

// Above this many points, the overlays wait for the release.
const LIVE_POINTS = 50000;

let socket = null;
let wanted = false;
let latest = { slots: {}, lastEdit: 0 };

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

// A slot that the answer leaves out fades, as its numbers belong to another cloud. After the release
// that would only be a flicker, so such an answer is dropped.
function paint() {
  const { slots, lastEdit } = latest;
  const board = document.querySelector(".board");
  if (lastEdit <= queue.acknowledged || !(board?.dataset.slot in slots)) return;
  // Streamlit's own answer may have overtaken this one in some slots.
  const behind = (node) => node.dataset.acknowledged < lastEdit;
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

// Streamlit's answer to an earlier edit is painted over again before it can be seen.
new MutationObserver((changes) => {
  const isSlot = (node) => node.dataset?.slot;
  if (changes.some((c) => c.attributeName || [...c.addedNodes].some(isSlot))) paint();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-acknowledged"] });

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
    if (!slots) return;
    latest = { slots, lastEdit: asked };
    paint();
  };
}

function flush() {
  if (!wanted || socket?.readyState !== WebSocket.OPEN || socket.asked) return;
  wanted = false;
  if (!queue.hasUnsentWork() || tab.owed) return;
  socket.asked = queue.numbered;
  socket.send(JSON.stringify({ visit: tab.visit, after: queue.included, edits: queue.edits }));
}

export function preview() {
  wanted = queue.points.length <= 2 * LIVE_POINTS && socket?.readyState !== WebSocket.CLOSED;
  if (!wanted && queue.dragging) {
    for (const node of document.querySelectorAll("[data-slot]:not(.board)")) {
      node.classList.add("outdated");
    }
  }
  flush();
}

// A run may have changed the settings, or followed a restart of the server.
watchApp("data-test-script-state", (state) => {
  if (state !== "notRunning" || !queue.hasUnsentWork()) return;
  if (queue.dragging) connect();
  preview();
});
