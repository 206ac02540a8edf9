// The numbered edits on their way to Python, and the points as they will be once all arrive.
// Every message repeats the edits that Python has not acknowledged, so it may skip any message.

import { EDITABLE_TABLE, watchRuns } from "./internals.js";
import { doubles } from "./plot.js";
import { tab } from "./tab.js";

const RETRY_MS = 2500;
const CALM_MS = 100;

export function lastAt(points, [x, y]) {
  for (let i = points.length - 2; i >= 0; i -= 2) {
    if (points[i] === x && points[i + 1] === y) return i;
  }
  return -1;
}

export function without(points, position) {
  const at = lastAt(points, position);
  return at < 0 ? points : points.slice(0, -2).map((value, i) => (i < at ? value : points[i + 2]));
}

function applied(points, edit) {
  if (edit.op === "clear") return new Float64Array();
  if (edit.op === "add") {
    const grown = new Float64Array(points.length + 2 * edit.points.length);
    grown.set(points);
    grown.set(edit.points.flat(), points.length);
    return grown;
  }
  if (edit.op === "erase") {
    const xs = new Set(edit.points.map(([x]) => x));
    const gone = new Set(edit.points.map(String));
    const isGone = (i) => xs.has(points[i]) && gone.has(`${points[i]},${points[i + 1]}`);
    return points.filter((_, i) => !isGone(i - (i % 2)));
  }
  const at = edit.op === "move" ? lastAt(points, edit.from) : -1;
  if (at >= 0) points.set(edit.to, at);
  return points;
}

export const queue = {
  points: new Float64Array(),
  // Edits that Python has not acknowledged.
  edits: [],
  changes: 0,
  numbered: 0,
  sent: 0,
  attempts: 0,
  // The last edit that this session of the server has acknowledged.
  heard: 0,
  // The gesture in hand.
  dragging: null,
  // Python's points, and the workspace that they belong to.
  base: new Float64Array(),
  workspace: "",
  // The points of a preview, and the last edit that they include.
  previewed: null,
  running: false,
  // How many wait for calm. Long work pauses for them.
  waiters: 0,
  send: null,
  onPoints: () => {},

  push(edit) {
    if (edit.op !== "set" && edit.workspace === this.workspace) {
      this.points = applied(this.points, edit);
      this.changes++;
    }
    const last = this.edits.at(-1);
    const merges = last?.number > this.sent && edit.gesture && last.gesture === edit.gesture;
    if (!merges || last.op !== edit.op) this.edits.push({ ...edit, number: ++this.numbered });
    else if (edit.points) last.points = last.points.concat(edit.points);
    else Object.assign(last, { to: edit.to, value: edit.value });
    this.flush();
  },

  // A gesture is previewed until it ends. On a page with no previews it goes out run by run.
  flush(again = false) {
    const isOwed = ({ gesture }) => gesture !== this.dragging;
    document.documentElement.toggleAttribute("data-unsent", this.edits.some(isOwed));
    document.documentElement.toggleAttribute("data-ahead", this.hasUnsentWork());
    if (tab.owed || !this.send) return;
    const unanswered = this.edits[0]?.number <= this.sent;
    const waits = this.running || unanswered || document.querySelector("[data-slot]");
    const isHeld = ({ gesture, number }) => waits && gesture === this.dragging && number > this.sent;
    const held = this.edits.findIndex(isHeld);
    const edits = held < 0 ? this.edits : this.edits.slice(0, held);
    if (!edits.length || (edits.at(-1).number <= this.sent && !again)) return;
    this.sent = edits.at(-1).number;
    this.send("edits", { visit: tab.visit, attempt: ++this.attempts, edits });
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.flush(true), RETRY_MS);
  },

  // Takes Python's latest answer, once its points are here and any new session has been restored.
  resume() {
    const { answer, stash } = this;
    if (tab.owed || !answer || answer.digest !== stash?.digest) return;
    const restarted = this.visit !== answer.visit;
    const { visit, workspace, acknowledged } = answer;
    Object.assign(this, { visit, workspace, heard: acknowledged, answer: null });
    this.base = stash.doubles ??= doubles(stash.points);
    this.edits = this.edits.filter(({ number }) => number > acknowledged);
    if (this.previewed?.lastEdit <= acknowledged) this.previewed = null;
    this.replay();
    this.flush(restarted);
  },

  preview(points, lastEdit) {
    if (points === (this.previewed?.points ?? null)) return;
    this.previewed = points === null ? null : { points, lastEdit };
    this.replay();
  },

  replay() {
    const { points, lastEdit = 0 } = this.previewed ?? {};
    const isDue = (edit) => edit.workspace === this.workspace && edit.number > lastEdit;
    const start = points === undefined ? this.base.slice() : doubles(points);
    this.points = this.edits.filter(isDue).reduce(applied, start);
    this.changes++;
    this.onPoints();
  },

  hasUnsentWork() {
    return this.edits.length > 0;
  },
};

export function isCalm() {
  return !queue.running && !queue.hasUnsentWork() && !tab.owed;
}

// Calls back once Python has every edit, and its answer has had a moment to be drawn.
export async function whenCalm(then) {
  queue.waiters++;
  let wasCalm;
  do {
    wasCalm = isCalm();
    await new Promise((resolve) => setTimeout(resolve, CALM_MS));
  } while (!wasCalm || !isCalm());
  queue.waiters--;
  then();
}

watchRuns((running) => {
  queue.running = running;
  if (queue.dragging) queue.flush();
});

addEventListener("keydown", (event) => {
  const typing = event.target.closest?.(`input:read-write, textarea, ${EDITABLE_TABLE}`);
  const key = event.key?.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  const op = key === "y" || event.shiftKey ? "redo" : "undo";
  const boardless = !document.querySelector(".board");
  if (!queue.dragging) queue.push({ op, workspace: queue.workspace, boardless });
});

export default function ({ data, setStateValue }) {
  tab.meet(data.visit);
  Object.assign(queue, { send: setStateValue, answer: data });
  queue.resume();
}
