// Drawing a figure, with a shortcut for previews: where only lines, marks and names have changed, it
// edits their SVG nodes and spares Plotly's layout, which costs ten times as much.

import { numbers, themeOf } from "./plot.js";

// Further out, a path needs Plotly's clipping.
const FURTHEST_PIXEL = 1e5;

// A node's size and colours. Measuring forces a layout, so a preview reuses the last answer.
export function measured(node, previewing) {
  if (!previewing || !node.measures?.width) {
    node.measures = { width: node.clientWidth, height: node.clientHeight, theme: themeOf(node) };
  }
  return node.measures;
}

// Carries one trace's nodes to its new points, and says whether that could be done.
function nudge(plot, trace, index) {
  const { xaxis, yaxis } = plot._fullLayout;
  const group = plot.querySelector(`g.trace${plot._fullData[index].uid}`);
  const simple = trace.type === "scatter" && !trace.xaxis && !trace.yaxis && !trace.line?.shape;
  if (!group || !simple) return false;
  const ys = numbers(trace.y);
  const pixels = numbers(trace.x).map((x, i) => [xaxis.c2p(x), yaxis.c2p(ys[i])]);
  if (!pixels.length || !pixels.flat().every((p) => Math.abs(p) < FURTHEST_PIXEL)) return false;
  const nodes = (selector) => [...group.querySelectorAll(selector)];
  if (trace.mode === "lines" && nodes(".js-line").length === 1) {
    for (const path of nodes(".js-line, .js-fill")) path.setAttribute("d", `M${pixels.join("L")}`);
    return true;
  }
  const [mark] = nodes(".point");
  if (trace.mode !== "markers" || !mark || Object.values(trace.marker).some(Array.isArray)) {
    return false;
  }
  // Copies stand in, and Plotly's own nodes stay as it left them.
  const copies = nodes(".stand-in");
  for (const spare of copies.splice(pixels.length)) spare.remove();
  for (const [place, pixel] of pixels.entries()) {
    const copy = copies[place] ?? mark.parentNode.appendChild(mark.cloneNode());
    if (!copies[place]) copy.setAttribute("class", "stand-in");
    copy.setAttribute("transform", `translate(${pixel})`);
  }
  return true;
}

function rename(plot, from, to) {
  for (const label of plot.querySelectorAll(".legendtext")) {
    if (label.textContent === from) label.textContent = to;
  }
}

export async function draw(plot, figure, previewing) {
  const skeleton = figure.data.map((trace) => ({ ...trace, name: null, x: null, y: null }));
  const before = plot.drawn;
  const now = (plot.drawn = {
    frame: JSON.stringify({ ...figure, data: skeleton }),
    points: figure.data.map(({ x, y }) => JSON.stringify([x, y])),
    names: figure.data.map(({ name }) => name),
  });
  if (JSON.stringify(now) === JSON.stringify(before) && (previewing || !plot.nudged)) return;
  const fixedAxes = figure.layout.xaxis?.range && figure.layout.yaxis?.range;
  if (previewing && fixedAxes && now.frame === before?.frame) {
    plot.nudged = true;
    const done = figure.data.every((trace, i) => {
      if (now.names[i] !== before.names[i]) rename(plot, before.names[i], now.names[i]);
      return now.points[i] === before.points[i] || nudge(plot, trace, i);
    });
    if (done) return;
  }
  for (const node of plot.querySelectorAll(".stand-in")) node.remove();
  plot.nudged = false;
  // The figure's arrays are always new ones, so Plotly redraws every trace.
  await window.Plotly.react(plot, figure);
}
