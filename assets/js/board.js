// The drawing board: Plotly paints the axes and Python's layers, and a canvas paints the points.

import { blank, dotRadius, paintLabel, paintRing } from "./dots.js";
import { listen } from "./gestures.js";
import { Groups } from "./groups.js";
import { plotArea } from "./internals.js";
import { Card, paintLabels } from "./naming.js";
import { cssHeight, dressed, element, loadPlotly, oncePerFrame } from "./plot.js";
import { queue, without } from "./queue.js";
import { draw, measured } from "./redraw.js";
import { tab } from "./tab.js";
import { Toolbar } from "./toolbar.js";
import { View } from "./view.js";

// Boards outlive their place in the page, so a page switch keeps the view and the tool.
const boards = new Map();
// The pixels between a handle that is kept in view and the edge of the board.
const EDGE = 14;

class Board {
  constructor(name) {
    Object.assign(this, { name, view: new View(), tool: "draw", paintings: 0 });
    this.plot = element("div", { className: "plot" });
    this.canvas = element("canvas", { role: "img" });
    this.still = element("canvas");
    this.hint = element("div", { className: "hint", textContent: "Click to add a point" });
    Object.assign(this, { groups: new Groups(), card: new Card(this), labelled: [] });
    this.stage = element("div", { className: "stage" }, this.plot, this.hint, this.canvas);
    this.stage.append(this.card.root);
    this.toolbar = new Toolbar(this);
    this.root = element("div", { className: "board" }, this.stage, this.toolbar.root);
    this.root.prepend(this.groups.legend);
    this.root.dataset.testid = "board";
    this.root.show = (data) => this.update(data);
    this.repaint = oncePerFrame(() => this.paint());
    this.repaintPoints = oncePerFrame(() => this.paintPoints());
    new ResizeObserver(this.repaint).observe(this.stage);
    listen(this);
  }

  update(data) {
    if (data.picker !== this.data?.picker || data.table !== this.data?.table) {
      this.tool = data.picker ? "pick" : data.table ? "inspect" : "draw";
    }
    if (!data.preview) this.groups.update(data.groups);
    this.data = data;
    if (!queue.dragging && !queue.hasUnsentWork()) this.carried = null;
    this.stage.style.height = cssHeight(data);
    this.canvas.ariaLabel = `Drawing board with ${data.count} points`;
    // The view stands still under the hand.
    if (!tab.owed && !queue.dragging && !data.preview) this.view.follow(data);
    this.repaint();
  }

  figure(theme) {
    const figure = dressed(this.data, theme);
    for (const [index, name] of ["xaxis", "yaxis"].entries()) {
      const range = this.view.range(index).map((end) => this.onAxis(end, index));
      Object.assign(figure.layout[name], { range, fixedrange: true, automargin: false });
    }
    const margin = Object.entries(figure.layout.margin).map(([k, v]) => [k, v * this.data.scale]);
    const { width, height } = measured(this.stage, this.data.preview);
    Object.assign(figure.layout, { width, height, margin: Object.fromEntries(margin) });
    if (queue.dragging && figure.layout.showlegend && this.root.dataset.view) {
      // A legend that wraps anew would move the axes.
      const { left: l, top: t, right: r, bottom: b } = plotArea(this.plot);
      figure.layout.margin = { l, t, r, b, autoexpand: false };
    }
    return figure;
  }

  async paint() {
    const { data, plot, root } = this;
    const room = measured(this.stage, this.data.preview);
    if (!window.Plotly || !room.width || !this.view.box) return;
    this.theme = room.theme;
    const config = { ...data.config, displayModeBar: false, showTips: false };
    const redraw = () => {
      const { data: traces, layout } = this.figure(this.theme);
      const still = { hovermode: false, legend: { ...layout.legend, uirevision: 1 } };
      return draw(plot, { data: traces, layout: { ...layout, ...still }, config }, data.preview);
    };
    await redraw();
    // The legend decides how much room is left, so the first paint at a new size takes two passes.
    const { left, top, width, height } = plotArea(plot);
    if (this.view.resize(width, height)) await redraw();
    for (const [name, pixels] of Object.entries({ left, top, width, height })) {
      this.canvas.style[name] = `${pixels}px`;
    }
    const view = JSON.stringify([this.view.range(0), this.view.range(1)]);
    Object.assign(root.dataset, { points: this.accepted, painted: ++this.paintings, view });
    this.paintPoints();
  }

  // The points that stand still are painted once and copied, so a drag costs the same at any size.
  stillPoints(shade) {
    const { view, still, grabbed } = this;
    const look = [view.centre, view.unit, view.size, shade(), this.radius(), devicePixelRatio];
    const key = JSON.stringify([look, this.groups.changes, grabbed?.gesture ?? queue.changes]);
    if (key !== still.key) {
      const points = grabbed ? without(queue.points, grabbed.position) : queue.points;
      this.groups.paint(blank(still, view.size, devicePixelRatio), view, points, this.radius(), shade);
    }
    return Object.assign(still, { key });
  }

  paintPoints() {
    const { view, data, grabbed } = this;
    if (!this.root.dataset.view) return;
    const { ink, paper } = this.theme;
    const context = blank(this.canvas, view.size, devicePixelRatio);
    const shade = (colour = data.ink) => (colour === data.ink ? ink : colour);
    this.groups.showLegend(shade);
    context.drawImage(this.stillPoints(shade), 0, 0, ...view.size);
    if (grabbed) {
      paintRing(context, this.pixel(grabbed.position), 9, ink);
      paintRing(context, this.pixel(grabbed.position), 2.5, ink, ink);
    }
    const font = (size) => `${size * data.scale}px ${data.figure.layout.font.family}`;
    this.labelled = paintLabels(context, this, font(13), ink, paper);
    this.root.dataset.labels = JSON.stringify(this.labelled.map(({ text }) => text));
    this.card.paint(context, ink);
    for (const { label, position, colour } of this.handles()) {
      paintRing(context, this.pixel(position), 8 * data.scale, shade(colour), paper);
      paintRing(context, this.pixel(position), 1.5, shade(colour));
      paintLabel(context, this.pixel(position), label, `600 ${font(14)}`, shade(colour), paper);
    }
    this.hint.hidden = queue.points.length > 0 || data.count > 0;
    this.root.ariaBusy = queue.edits.some(({ gesture }) => gesture !== queue.dragging);
    this.toolbar.update();
  }

  // A score as Plotly counts along its axis: in powers of ten, where that is logarithmic.
  onAxis(score, axis) {
    return score * (this.data.decades[axis] ?? 1);
  }

  shows(position) {
    return this.pixel(position).every((at, axis) => at >= 0 && at <= this.view.size[axis]);
  }

  radius() {
    return dotRadius(queue.points.length / 2, this.data.scale);
  }

  pixel([x, y]) {
    return [this.view.pixelX(x), this.view.pixelY(y)];
  }

  handles() {
    const { carried } = this;
    return this.data.handles.map((handle) => {
      if (handle.label === carried?.label) return { ...handle, ...carried };
      return handle.pivot ? { ...handle, position: this.slidIntoView(handle) } : handle;
    });
  }

  // Back towards the pivot until it shows. Where that line misses the view, it waits at the edge.
  slidIntoView({ position, pivot }) {
    const [from, to] = [this.pixel(pivot), this.pixel(position)];
    const inside = (at, axis) => Math.min(Math.max(at, EDGE), this.view.size[axis] - EDGE);
    const shares = to.map((at, axis) => (inside(at, axis) - from[axis]) / (at - from[axis]));
    const share = Math.max(0, Math.min(1, ...shares.filter(Number.isFinite)));
    const slid = from.map((at, axis) => inside(at + share * (to[axis] - at), axis));
    return this.view.position(slid);
  }

  handleAt([px, py], reach) {
    return this.handles().find(({ position }) => {
      const [x, y] = this.pixel(position);
      return Math.hypot(x - px, y - py) <= reach;
    });
  }

  nearest([px, py], reach) {
    const { points } = queue;
    let [best, least] = [-1, reach ** 2];
    for (let i = 0; i < points.length; i += 2) {
      const squared =
        (this.view.pixelX(points[i]) - px) ** 2 + (this.view.pixelY(points[i + 1]) - py) ** 2;
      if (squared <= least) [best, least] = [i, squared];
    }
    if (best < 0) return null;
    return { position: [points[best], points[best + 1]], distance: Math.sqrt(least) };
  }

  // The points within reach of a stroke between two pixels.
  along([ax, ay], [bx, by], reach) {
    const { points } = queue;
    const [dx, dy] = [bx - ax, by - ay];
    const found = [];
    for (let i = 0; i < points.length; i += 2) {
      const x = this.view.pixelX(points[i]) - ax;
      const y = this.view.pixelY(points[i + 1]) - ay;
      const t = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy || 1)));
      if ((x - t * dx) ** 2 + (y - t * dy) ** 2 <= reach ** 2) found.push([points[i], points[i + 1]]);
    }
    return found;
  }

  hover(pixel) {
    const near = this.nearest(pixel, 10);
    this.card.hover(near?.position ?? null);
    const grabs = this.handleAt(pixel, 14) || (this.tool === "draw" && near);
    const cursors = { draw: "crosshair", spray: "cell", erase: "cell", pick: "pointer" };
    this.canvas.style.cursor = grabs ? "grab" : (cursors[this.tool] ?? (near ? "pointer" : "move"));
  }
}

export default async function ({ data, parentElement, plotlyUrl }) {
  if (!boards.has(data.name)) boards.set(data.name, new Board(data.name));
  const board = boards.get(data.name);
  if (board.root.parentElement !== parentElement) parentElement.append(board.root);
  tab.meet(data.visit);
  queue.onPoints = () => board.update(board.data);
  board.root.classList.remove("outdated");
  board.accepted = data.count;
  Object.assign(board.root.dataset, { slot: data.slot, acknowledged: data.acknowledged });
  board.update(data);
  await loadPlotly(plotlyUrl);
  board.repaint();
}
