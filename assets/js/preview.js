// Asks Python what the unacknowledged edits would show, and paints each answer in place. One
// question is in flight at a time. The scene itself changes through Streamlit, on release.

import { watchRuns } from "./internals.js";
import { element } from "./plot.js";
import { queue } from "./queue.js";
import { tab } from "./tab.js";

// The last preview is painted before Streamlit's rerun takes over the browser.
const HEAD_START_MS = 40;
const RETRY_MS = 80;

let gestures = 0;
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

// A slot that the answer leaves out fades, as its numbers belong to another scene. After a mere
// click that would only be a flicker, so such an answer is dropped.
function paint() {
  const { slots, lastEdit, page } = latest;
  if (!queue.edits.some(({ number }) => number === lastEdit) || page !== location.pathname) return;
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

function show({ slots = {}, points = null }, lastEdit) {
  if (!queue.edits.some(({ number }) => number === lastEdit)) return;
  latest = { slots, lastEdit, page: socket.page };
  queue.preview(points, lastEdit);
  paint();
}

// Streamlit's answer to an earlier edit is painted over again before it can be seen.
new MutationObserver((changes) => {
  const isSlot = (node) => node.dataset?.slot;
  if (changes.some((c) => c.attributeName || [...c.addedNodes].some(isSlot))) paint();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-acknowledged"] });

function connect() {
  const url = new URL(`preview/${tab.visit}`, document.baseURI).href.replace(/^http/, "ws");
  if (socket?.url === url && socket.readyState <= WebSocket.OPEN) return;
  socket?.close();
  const opened = (socket = new WebSocket(url));
  opened.onopen = opened.onclose = ask;
  opened.onmessage = ({ data }) => {
    const { asked, waiting } = opened;
    const answer = JSON.parse(data);
    // The slow parts, which come once the hand rests, count only if it still does.
    if (answer.late) return waiting || !answer.slots || show(answer, asked);
    opened.waiting = false;
    // The next question leaves before this answer is painted, so Python and the browser overlap.
    ask();
    show(answer, asked);
    if (!answer.slots && queue.dragging) setTimeout(preview, RETRY_MS);
  };
}

function ask() {
  if (!wanted || !socket || !queue.hasUnsentWork()) return;
  socket.page = location.pathname;
  if (socket.readyState > WebSocket.OPEN) return show({}, queue.numbered);
  if (socket.readyState < WebSocket.OPEN || socket.waiting || tab.owed) return;
  wanted = false;
  Object.assign(socket, { asked: queue.numbered, waiting: true });
  socket.send(JSON.stringify({ visit: tab.visit, after: queue.heard, edits: queue.edits }));
}

function preview() {
  wanted = Boolean(document.querySelector("[data-slot]"));
  ask();
}

// The edits of one press, on the board or on a slider. They are previewed, and make one undo step.
export function startGesture() {
  const gesture = `${performance.timeOrigin} ${++gestures}`;
  connect();
  return {
    push(edit) {
      queue.dragging = gesture;
      queue.push({ ...edit, gesture });
      preview();
    },
    end() {
      if (queue.dragging === gesture) queue.dragging = null;
      setTimeout(() => queue.flush(), HEAD_START_MS);
    },
  };
}

// A run may have changed the settings, or followed a restart of the server.
watchRuns((running) => {
  if (running || !queue.dragging) return;
  connect();
  preview();
});
