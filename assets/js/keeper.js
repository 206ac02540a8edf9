// Keeps the address bar and the tab's copy in step with Python, and restores a new session.

import "./downloads.js";
import { onConnected, onWidgetLost, watchRuns } from "./internals.js";
import { queue, whenCalm } from "./queue.js";
import { element, loadPlotly } from "./plot.js";
import { tab } from "./tab.js";
import "./terms.js";

let retry, fetched, lostWidget;

addEventListener("beforeunload", (event) => {
  if (tab.unsaved || queue.hasUnsentWork()) event.preventDefault();
});

// Streamlit empties the address on a change of page, even one that is overtaken and never drawn.
watchRuns((running) => running || tab.mendAddress());

onWidgetLost(() => (lostWidget = true));

onConnected(() => {
  // Only a reload brings back a widget whose script was wanted while the server was away.
  if (lostWidget) whenCalm(() => tab.unsaved || location.reload());
  // After a restart, Streamlit reconnects without running the page.
  tab.rerun();
});

// A script that is first wanted while the server is away would fail for good.
function fetchScripts(names) {
  const link = (name) => element("link", { rel: "modulepreload", href: new URL(name, import.meta.url) });
  if (!fetched) document.head.append(...names.map(link));
  fetched = true;
}

export default function ({ data, setTriggerValue, plotlyUrl }) {
  // Fetch Plotly while Python is still working on the page. A chart reports any failure.
  loadPlotly(plotlyUrl).then(() => fetchScripts(data.scripts), () => {});
  clearInterval(retry);
  tab.rerun = () => setTriggerValue("rerun", true);
  tab.meet(data.visit);
  if (data.asked && tab.owed?.query === undefined) {
    // The address lacks its cloud and so does the tab. Python will say so.
    tab.owed = { ...tab.owed, query: location.search.slice(1), held: "" };
  }
  if (tab.owed && !data.restored) {
    const restore = () => setTriggerValue("restore", tab.owed);
    retry = setInterval(restore, 3000);
    restore();
    return;
  }
  if (tab.lineage && tab.lineage !== data.lineage) tab.zooms.clear();
  const { query, lineage, announced } = data;
  Object.assign(tab, { owed: null, query, lineage, announced });
  tab.save();
  queue.resume();
}
