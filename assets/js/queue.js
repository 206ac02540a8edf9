// The numbered edits on their way to Python, and the points as they will be once all arrive.
// One request is in flight at a time, and an edit is repeated until Python acknowledges it.

import { tab } from "./tab.js";

const RETRY_MS = 2500;

function lastAt(points, [x, y]) {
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
  // Edits that the last points from Python do not include yet.
  edits: [],
  changes: 0,
  numbered: 0,
  sent: 0,
  acknowledged: 0,
  included: 0,
  attempts: 0,
  // The gesture in hand. Its edits are only previewed until it ends.
  dragging: null,
  send: null,
  onPoints: () => {},

  push(edit) {
    this.points = applied(this.points, edit);
    this.changes++;
    const last = this.edits.at(-1);
    const merges = last?.number > this.sent && edit.gesture && last.gesture === edit.gesture;
    if (merges && last.op === edit.op && edit.to) last.to = edit.to;
    else if (merges && last.op === edit.op) last.points = last.points.concat(edit.points);
    else this.edits.push({ ...edit, number: ++this.numbered });
    this.flush();
  },

  flush() {
    if (this.sent > this.acknowledged || tab.owed || !this.send) return;
    const owed = this.edits.filter(({ number }) => number > this.acknowledged);
    const held = owed.findIndex(({ gesture }) => gesture === this.dragging);
    const edits = held < 0 ? owed : owed.slice(0, held);
    if (!edits.length) return;
    this.sent = edits.at(-1).number;
    this.send("edits", { visit: tab.visit, attempt: ++this.attempts, edits });
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.resend(), RETRY_MS);
  },

  resend() {
    if (!this.hasUnsentWork() || (this.dragging && this.sent === this.acknowledged)) return;
    this.sent = this.acknowledged;
    this.flush();
    tab.rerun();
  },

  acknowledge(number) {
    this.acknowledged = Math.max(this.acknowledged, number);
    this.sent = Math.max(this.sent, this.acknowledged);
    this.flush();
  },

  rebase(points, number) {
    this.waiting = [points, number];
    if (!tab.owed) this.resume();
  },

  // Takes Python's latest points, which had to wait while a new session was being restored.
  resume() {
    if (!this.waiting) return;
    const [points, number] = this.waiting;
    this.waiting = null;
    this.included = Math.max(this.included, number);
    if (this.visit !== tab.visit) {
      // A restored session starts from the tab's copy, so all that came after it is owed again.
      this.visit = tab.visit;
      this.sent = this.acknowledged = this.included;
    }
    this.edits = this.edits.filter((edit) => edit.number > this.included);
    this.points = this.edits.reduce(applied, points);
    this.changes++;
    this.acknowledge(this.included);
    this.onPoints();
  },

  hasUnsentWork() {
    return this.numbered > this.acknowledged;
  },
};
