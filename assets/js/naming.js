// Saying who a point is: a card beside the one in question, and labels where there is room.

import { paintRing, paintText } from "./dots.js";
import { element } from "./plot.js";
import { lastAt, queue } from "./queue.js";
import { tab } from "./tab.js";

// A pointer that is only passing asks nothing.
const REST_MS = 60;
const GAP = 10;

const href = new URL("naming.css", import.meta.url).href;
document.head.append(element("link", { rel: "stylesheet", href }));

const same = (a, b) => String(a) === String(b);
const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

// `marked` stays after a tap or a choice in a table. `hovered` goes before it while it lasts.
export class Card {
  constructor(board) {
    Object.assign(this, { board, marked: null, hovered: null, answer: null });
    this.root = element("div", { className: "card", role: "status", hidden: true });
    board.canvas.addEventListener("pointerleave", () => this.hover(null));
    const choose = (event) => {
      const row = event.target.closest?.("tr[data-point]");
      if (!row || !board.root.isConnected || ![undefined, "Enter", " "].includes(event.key)) return;
      event.preventDefault();
      const position = JSON.parse(row.dataset.point);
      this.mark(same(position, this.marked) ? null : position);
      if (!board.shows(position)) board.view.fit(board.data.home, board.data.equal);
      board.stage.scrollIntoView({ block: "nearest", behavior: "smooth" });
      board.repaint();
    };
    for (const type of ["click", "keydown"]) addEventListener(type, choose);
  }

  get position() {
    return this.hovered ?? this.marked;
  }

  hover(position) {
    if (same(position, this.hovered)) return;
    this.hovered = position;
    this.board.repaintPoints();
  }

  mark(position) {
    this.marked = position;
    this.board.repaintPoints();
  }

  // The same place may hold another point after an edit, so the question includes the changes.
  ask(position) {
    const question = `${position} ${queue.changes}`;
    if (question === this.question) return;
    this.question = question;
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      const query = new URLSearchParams({ x: position[0], y: position[1] });
      const url = new URL(`point/${tab.visit}?${query}`, document.baseURI);
      const card = await fetch(url).then((reply) => reply.json()).catch(() => null);
      if (question !== this.question) return;
      this.answer = card && { position };
      const line = ([name, value]) => element("div", {}, element("span", {}, name), value);
      if (card) this.root.replaceChildren(element("b", {}, card.name), ...card.values.map(line));
      this.board.repaintPoints();
    }, REST_MS);
  }

  paint(context, colour) {
    const { board, root } = this;
    for (const role of ["marked", "hovered"]) {
      if (this[role] && lastAt(queue.points, this[role]) < 0) this[role] = null;
    }
    for (const row of document.querySelectorAll("tr[data-point]")) {
      row.ariaSelected = same(JSON.parse(row.dataset.point), this.marked);
    }
    const position = queue.dragging ? null : this.position;
    if (position) this.ask(position);
    for (const ringed of [this.marked, position].filter(Boolean)) {
      paintRing(context, board.pixel(ringed), 10 * board.data.scale, colour);
    }
    root.hidden = !position || !same(position, this.answer?.position) || !board.shows(position);
    if (root.hidden) return;
    const [x, y] = board.pixel(position);
    const { offsetLeft, offsetTop } = board.canvas;
    const beside = (at, size, room) => Math.max(0, at + 16 + size < room ? at + 16 : at - 16 - size);
    root.style.left = `${beside(offsetLeft + x, root.offsetWidth, board.stage.clientWidth)}px`;
    root.style.top = `${beside(offsetTop + y, root.offsetHeight, offsetTop + board.view.size[1])}px`;
  }
}

// Paints each label that has room beside its point, clear of the other labels and their points.
export function paintLabels(context, board, font, colour, halo) {
  context.font = font;
  const [width, height] = board.view.size;
  const h = 15 * board.data.scale;
  const labels = board.data.labels.filter(({ position }) => board.shows(position));
  const pixels = labels.map(({ position }) => board.pixel(position));
  const taken = pixels.map(([x, y]) => ({ x: x - 6, y: y - 6, w: 12, h: 12 }));
  // The side that the front faces is free of points.
  const [sx, sy] = board.data.outward;
  const sides = [[sx, sy], [sx, 0], [0, sy]];
  return labels.flatMap((label, place) => {
    const [x, y] = pixels[place];
    const w = context.measureText(label.text).width;
    const box = sides
      .map(([dx, dy]) => ({ x: x + dx * (GAP + w / 2) - w / 2, y: y - dy * (7 + h / 2) - h / 2, w, h }))
      .filter((b) => b.x >= 0 && b.y >= 0 && b.x + w <= width && b.y + h <= height)
      .find((b) => !taken.some((other) => overlap(b, other)));
    if (!box) return [];
    taken.push(box);
    paintText(context, [box.x, box.y + 0.8 * h], label.text, font, colour, halo);
    return [{ ...label, shift: [box.x + w / 2 - x, y - box.y - h / 2] }];
  });
}
