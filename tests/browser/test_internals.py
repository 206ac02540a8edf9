"""What assets/js/internals.js takes from the private parts of Plotly and Streamlit."""

import pytest

_PROBE = """async () => {
  const isOurs = (entry) => entry.name.endsWith("/internals.js");
  const internals = await import(performance.getEntriesByType("resource").find(isOurs).name);
  const plot = internals.appRoot().appendChild(document.createElement("div"));
  const points = { x: [0, 10], y: [0, 1], text: ["a", "b"] };
  const trace = { ...points, name: "Name", mode: "lines+markers+text", fill: "tozeroy" };
  await Plotly.newPlot(plot, [trace], {
    width: 400, height: 300, margin: { l: 70, t: 20, r: 130, b: 60 }, showlegend: true,
    xaxis: { range: [0, 10], title: { text: "Across" } }, yaxis: { title: { text: "Up" } },
  });
  const [across, up] = ["x", "y"].map((name) => internals.axisOf(plot, trace, name));
  const { lines, fills, marks, labels } = internals.traceNodes(plot, 0);
  window.runs = [];
  internals.watchRuns((running) => runs.push(running));
  const found = {
    area: internals.plotArea(plot),
    axes: [across.pixel(5), across.length, across.autorange, up.autorange],
    nodes: [lines, fills, marks, labels].map((nodes) => nodes.length),
    words: [...internals.wordNodes(plot)].map((node) => node.textContent).sort(),
    connection: internals.appRoot().getAttribute("data-test-connection-state"),
  };
  plot.remove();
  return found;
}"""


def test_each_private_part_is_as_expected(tab):
    found = tab.open().page.evaluate(_PROBE)
    area = {"left": 70, "top": 20, "right": 130, "bottom": 60, "width": 200, "height": 220}
    assert found["area"] == pytest.approx(area)
    assert found["axes"] == [100, 200, False, True]
    assert found["nodes"] == [1, 1, 2, 2]
    assert found["words"] == ["Across", "Name", "Up"]
    assert found["connection"] == "CONNECTED"
    runs = tab.click("New seed").page.evaluate("runs")
    assert (runs[0], runs[-1]) == (True, False)
