// The board as one plain figure, with the canvas's marks as traces, for saving.

import { blank } from "./dots.js";
import { element } from "./plot.js";
import { queue } from "./queue.js";

// Above this many points, a saved SVG holds them as one embedded bitmap.
const VECTOR_POINTS = 20000;

export function picture(board) {
  const { data, view, groups } = board;
  const { data: layers, layout } = board.figure(data);
  const axes = [layout.xaxis, layout.yaxis];
  // On a logarithmic axis, Plotly places marks by their values and notes by their exponents.
  const value = (at, axis) => (data.decades[axis] ? 10 ** board.onAxis(at, axis) : at);
  const marks = (name, points, marker) => {
    const [x, y] = [0, 1].map((axis) =>
      [...points].filter((_, i) => i % 2 === axis).map((at) => value(at, axis)),
    );
    layers.push({ type: "scatter", mode: "markers", name, x, y, marker });
  };
  const parts = groups.kinds.length ? groups.split(queue.points) : [{ points: queue.points }];
  if (data.count <= VECTOR_POINTS) {
    for (const { literal = "Sample", colour = data.ink, symbol, points } of parts) {
      marks(literal, points, { color: colour, symbol, size: 2 * board.radius(), opacity: 0.8 });
    }
  } else {
    const canvas = element("canvas");
    const shade = (colour) => colour ?? data.ink;
    groups.paint(blank(canvas, view.size, 2), view, queue.points, board.radius(), shade);
    const [[x, right], [bottom, y]] = axes.map(({ range }) => range);
    const place = { xref: "x", yref: "y", x, y, sizex: right - x, sizey: y - bottom };
    layout.images = [{ ...place, source: canvas.toDataURL(), sizing: "stretch", layer: "below" }];
    for (const { literal, colour } of groups.kinds) marks(literal, [NaN, NaN], { color: colour });
  }
  for (const { label, position, colour } of data.handles) {
    marks(label, position, { color: colour, size: 16, symbol: "circle-open-dot" });
  }
  const notes = board.labelled.map(({ literal, position, shift: [xshift, yshift] }) => {
    const [x, y] = position.map((at, axis) => board.onAxis(at, axis));
    return { text: literal, x, y, xshift, yshift, showarrow: false, font: { size: 11 } };
  });
  layout.annotations = [...(layout.annotations ?? []), ...notes];
  if (!data.decades.some(Boolean)) {
    // A saved figure always has a legend, which takes room that would otherwise squash the axes.
    Object.assign(layout.yaxis, { scaleanchor: "x", scaleratio: view.unit[0] / view.unit[1] });
  }
  for (const axis of axes) axis.fixedrange = false;
  return { data: layers, layout, width: layout.width, height: layout.height };
}
