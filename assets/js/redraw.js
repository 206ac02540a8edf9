// Drawing a figure, with a shortcut for previews: where only lines, marks and names have changed, it
// edits their SVG nodes and spares Plotly's layout, which costs ten times as much.

import { axisOf, plotArea, traceNodes, wordNodes } from "./internals.js";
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

// Each of a trace's points in pixels, or null at a gap.
function pixelsOf(plot, trace) {
  const [across, up] = ["x", "y"].map((name) => {
    const axis = axisOf(plot, trace, name);
    // An axis with no range of its own must grow to hold the points.
    const [least, most] = axis.autorange ? [0, axis.length] : [-FURTHEST_PIXEL, FURTHEST_PIXEL];
    return numbers(trace[name]).map((value) => {
      if (value === null || Number.isNaN(value)) return null;
      const pixel = axis.pixel(value);
      return pixel >= least && pixel <= most ? pixel : NaN;
    });
  });
  return across.map((x, i) => (x === null || up[i] === null ? null : [x, up[i]]));
}

// Carries one trace's nodes to its new points, and says whether that could be done.
function nudge(plot, trace, index) {
  const nodes = traceNodes(plot, index);
  if (!nodes || trace.type !== "scatter" || trace.line?.shape) return false;
  const pixels = pixelsOf(plot, trace);
  if (!pixels.length || pixels.some((pixel) => pixel?.some(Number.isNaN))) return false;
  const { group, lines, fills, marks, labels } = nodes;
  if (trace.mode === "lines") {
    const path = pixels.map((pixel, i) => (pixel ? `${pixels[i - 1] ? "L" : "M"}${pixel}` : ""));
    for (const kind of [lines, fills]) {
      kind.forEach((node, i) => node.setAttribute("d", i ? "" : path.join("")));
    }
    return lines.length > 0;
  }
  const [mark] = marks;
  const plain = !trace.mode.includes("lines") && !trace.error_x && !trace.error_y;
  if (!mark || !plain || pixels.includes(null) || Object.values(trace.marker).some(Array.isArray)) {
    return false;
  }
  if (labels.length && labels.length !== pixels.length) return false;
  for (const [place, label] of labels.entries()) {
    label.setAttribute("x", pixels[place][0]);
    label.setAttribute("y", pixels[place][1]);
  }
  // Copies stand in, and Plotly's own nodes stay as it left them.
  const copies = [...group.querySelectorAll(".stand-in")];
  for (const spare of copies.splice(pixels.length)) spare.remove();
  for (const [place, pixel] of pixels.entries()) {
    const copy = copies[place] ?? mark.parentNode.appendChild(mark.cloneNode());
    if (!copies[place]) copy.setAttribute("class", "stand-in");
    copy.setAttribute("transform", `translate(${pixel})`);
  }
  return true;
}

// Words with markup need Plotly's typesetting.
function rename(plot, from, to) {
  for (const label of wordNodes(plot)) {
    if (label.textContent === from) label.textContent = to;
  }
  return !/<[a-z]|&/i.test(`${from}${to}`);
}

// A figure's points, its words, and all the rest, each in a form to compare.
function parts({ data, layout, config }) {
  const { xaxis, yaxis } = layout;
  const traces = data.map((trace) => ({ ...trace, name: null, x: null, y: null }));
  const axes = { xaxis: { ...xaxis, title: null }, yaxis: { ...yaxis, title: null } };
  return {
    frame: JSON.stringify([traces, { ...layout, ...axes, uirevision: null }, config]),
    points: data.map(({ x, y }) => JSON.stringify([x, y])),
    words: [...data.map(({ name }) => name), xaxis?.title?.text, yaxis?.title?.text],
  };
}

export async function draw(plot, figure, previewing) {
  const before = plot.drawn;
  const now = (plot.drawn = parts(figure));
  if (JSON.stringify(now) === JSON.stringify(before) && (previewing || !plot.nudged)) return;
  if (previewing && now.frame === before?.frame) {
    plot.nudged = true;
    const renamed = (words, i) => words === before.words[i] || rename(plot, before.words[i], words);
    const moved = (trace, i) => now.points[i] === before.points[i] || nudge(plot, trace, i);
    if (now.words.every(renamed) && figure.data.every(moved)) return;
  }
  for (const node of plot.querySelectorAll(".stand-in")) node.remove();
  plot.nudged = false;
  const top = plot.layout && plotArea(plot).top;
  // The figure's arrays are always new ones, so Plotly redraws every trace.
  await window.Plotly.react(plot, figure);
  // When a legend gains or loses a row, Plotly moves the axes and leaves the legend behind.
  const { legend, showlegend } = figure.layout;
  if (showlegend && top && plot.layout && top !== plotArea(plot).top) {
    await window.Plotly.relayout(plot, { "legend.y": legend.y });
  }
}
