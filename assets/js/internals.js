// Every use of a private part of Plotly or Streamlit in the browser, beside the style sheets'.
// tests/browser/test_internals.py tries each, and must pass before either version's cap is raised.

// The margins of a plot and the size of the area between them, in pixels.
export function plotArea(plot) {
  const { l, t, r, b, w, h } = plot._fullLayout._size;
  return { left: l, top: t, right: r, bottom: b, width: w, height: h };
}

// The "x" or "y" axis that a trace is drawn on.
export function axisOf(plot, trace, name) {
  const axis = plot._fullLayout[`${name}axis${trace[`${name}axis`]?.slice(1) ?? ""}`];
  return { pixel: (value) => axis.c2p(value), length: axis._length, autorange: axis.autorange };
}

// The SVG nodes of one trace, or null if it has none.
export function traceNodes(plot, index) {
  const group = plot.querySelector(`g.trace${plot._fullData[index].uid}`);
  if (!group) return null;
  const nodes = (selector) => [...group.querySelectorAll(selector)];
  const [lines, fills] = [nodes(".js-line"), nodes(".js-fill")];
  return { group, lines, fills, marks: nodes(".point"), labels: nodes(".textpoint text") };
}

// The names in the legend and the titles of the axes.
export function wordNodes(plot) {
  return plot.querySelectorAll(".legendtext, .xtitle, .ytitle");
}

export function appRoot() {
  return document.querySelector("[data-testid=stApp]");
}

// Streamlit's editable table has keys of its own.
export const EDITABLE_TABLE = "[data-testid=stDataFrame]";

export const DOWNLOAD_BUTTON = "[data-testid=stDownloadButton] button";

function watch(attribute, changed) {
  const app = appRoot();
  const observer = new MutationObserver(() => changed(app.getAttribute(attribute)));
  if (app) observer.observe(app, { attributeFilter: [attribute] });
}

// Calls back with whether Python is running the page, whenever that may have changed.
export function watchRuns(changed) {
  watch("data-test-script-state", (state) => changed(state !== "notRunning"));
}

export function onConnected(connected) {
  watch("data-test-connection-state", (state) => state === "CONNECTED" && connected());
}

// Streamlit fetches a widget's script on first use, and never tries again.
export function onWidgetLost(lost) {
  addEventListener("vite:preloadError", lost);
}
