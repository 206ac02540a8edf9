// A themed Plotly chart.

import { cssHeight, dressed, element, loadPlotly, oncePerFrame } from "./plot.js";
import { queue } from "./queue.js";
import { draw, measured } from "./redraw.js";
import { saveButtons } from "./saving.js";

const touchScreen = matchMedia("(pointer: coarse)").matches;

// New axes cost a whole redraw, so a preview gets them no more often than this.
const AXES_MS = 400;

// Whether an axis would be neither far too long nor far too short for the range it should have.
function serves([low, high], wanted) {
  const [under, over] = [low - wanted[0], wanted[1] - high].map((gap) => gap / (high - low));
  return [under, over].every((share) => share > -0.4 && share < 0.35);
}

export class Chart {
  constructor(parent, name) {
    this.plot = element("div", { className: "plot" });
    const saving = saveButtons(name, () => this.picture());
    this.root = element("div", { className: "chart" }, this.plot);
    this.root.append(element("div", { className: "tools corner" }, ...saving));
    Object.assign(this.root.dataset, { testid: "chart", name });
    parent.append(this.root);
    this.root.show = (data) => this.show(data);
    this.listed = new Set();
    this.repaint = oncePerFrame(() => this.paint());
    this.resizes = new ResizeObserver(this.repaint);
    this.resizes.observe(this.root);
  }

  show(data) {
    this.data = data;
    this.root.classList.remove("outdated");
    this.root.style.height = cssHeight(data);
    this.repaint();
  }

  picture() {
    const figure = dressed(this.data, this.data);
    return { ...figure, width: this.root.clientWidth, height: this.root.clientHeight };
  }

  // In a preview the axes stand still while they serve, and otherwise catch up now and then.
  steadyAxes(layout) {
    const axes = Object.keys(layout).filter((name) => layout[name]?.range);
    const { ranges, framed } = this;
    const known = this.data.preview && ranges && axes.every((name) => ranges[name]);
    const serving = known && axes.every((name) => serves(ranges[name], layout[name].range));
    const wait = known && !serving ? framed + AXES_MS - performance.now() : 0;
    clearTimeout(this.reframe);
    if (wait > 0) this.reframe = setTimeout(this.repaint, wait);
    if (serving || wait > 0) {
      for (const name of axes) layout[name].range = [...ranges[name]];
    } else {
      this.ranges = Object.fromEntries(axes.map((name) => [name, [...layout[name].range]]));
      this.framed = performance.now();
    }
  }

  // In a preview the legend only grows, as each change to it flickers and costs a whole redraw.
  steadyLegend(traces) {
    if (!this.data.preview) this.listed.clear();
    for (const trace of traces) {
      if (trace.showlegend) this.listed.add(trace.name);
      else if (this.data.preview && this.listed.has(trace.name)) trace.showlegend = true;
    }
  }

  async paint() {
    const { data, root, plot } = this;
    const { width, height, theme } = measured(root, data.preview);
    if (!window.Plotly || !width || !root.isConnected) return;
    const figure = dressed(data, theme);
    const { xaxis, yaxis } = figure.layout;
    this.steadyAxes(figure.layout);
    this.steadyLegend(figure.data);
    const layout = {
      // A new quantity on an axis resets the zoom; new numbers do not.
      uirevision: JSON.stringify([xaxis, yaxis].map((a) => [a?.title, a?.type, a?.range])),
      // On a touch screen, a swipe over a chart should scroll the page.
      dragmode: touchScreen ? false : "zoom",
      ...figure.layout,
      width,
      height,
    };
    const config = { ...data.config, displayModeBar: false, showTips: false };
    await draw(plot, { ...figure, layout, config }, data.preview);
    if (!root.dataset.painted) plot.on("plotly_click", (event) => this.clicked(event.points[0]));
    root.dataset.painted = Number(root.dataset.painted ?? 0) + 1;
  }

  clicked({ data: { name }, x, y, customdata }) {
    const { clicks } = this.data;
    if (clicks) queue.push({ op: "set", ...clicks, value: { name, x, y, customdata } });
  }

  dispose() {
    // Streamlit also cleans up after an update that a newer one overtook, while the chart lives on.
    if (this.root.isConnected) return;
    this.resizes.disconnect();
    window.Plotly?.purge(this.plot);
  }
}

export default async function ({ data, parentElement, plotlyUrl }) {
  const chart = (parentElement.chart ??= new Chart(parentElement, data.name));
  const { slot, acknowledged } = data;
  if (acknowledged !== undefined) Object.assign(chart.root.dataset, { slot, acknowledged });
  chart.show(data);
  await loadPlotly(plotlyUrl);
  chart.repaint();
  return () => chart.dispose();
}
