// What the walker sees. It finds everything on the page, so it needs no list of pages or controls.

const all = (selector) => [...document.querySelectorAll(selector)];
const script = (name) => import(new URL(`component/explorer.ui.components.scripts/${name}`, document.baseURI));

function isInSight(point) {
  const isNear = ([low, high], axis) => Math.abs(point[axis] - (low + high) / 2) < 2 * (high - low);
  return all(".board[data-view]").some((board) => JSON.parse(board.dataset.view).every(isNear));
}

async function listen() {
  if (window.walked || !document.querySelector(".control, .button, .board")) return;
  const { queue } = await script("queue.js");
  const push = queue.push.bind(queue);
  queue.push = (edit) => {
    if (edit.op === "add" && !edit.points.every(isInSight)) console.error(`Drew at ${edit.points}`);
    window.noteEdit(edit);
    push(edit);
  };
  window.walked = queue;
}

// Streamlit's own buttons pass the queue by.
addEventListener("click", ({ target }) => {
  if (target.closest("[data-testid=stButton]")) noteEdit({ op: "set", name: "other", workspace: "" });
}, true);

function reading(root) {
  const { name, kind, value, options, low, high, note, workspace } = root.parentElement.control.data;
  const node = root.querySelector("input, select, textarea");
  const checked = [...root.querySelectorAll("input:checked")].map((input) => input.value);
  const stop = kind === "slider" && options[node.value];
  const shown = { slider: stop?.[0], toggle: node.checked, segments: checked[0], pills: checked };
  return {
    name, kind, workspace, low, high, note,
    sent: value,
    shown: kind in shown ? shown[kind] : node.value,
    options: options?.map(([option]) => option),
    spoken: !stop || (Boolean(node.ariaLabel) && node.ariaValueText === stop[1]),
  };
}

window.eyes = {
  // Scrolls one of the things that match into view, and says where it is.
  async find(selector, draw) {
    await listen();
    const usable = (node) => node.checkVisibility({ visibilityProperty: true }) && !node.disabled;
    const isOurs = (node) => window.walked || node.closest("header, [role=menu]");
    const nodes = all(selector).filter((node) => usable(node) && isOurs(node));
    const node = nodes[Math.floor(draw * nodes.length)];
    if (!node) return null;
    node.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = node.getBoundingClientRect();
    const words = node.ariaLabel || (node.closest("label") ?? node).innerText;
    return { x, y, width, height, words: words.slice(0, 40).replaceAll("\n", " ") };
  },

  // Whether the tab has met Python, and has given it any scene that the address lacked.
  async isRestored() {
    const { tab } = await script("tab.js");
    return Boolean(tab.lineage) && !tab.owed;
  },

  async look() {
    await listen();
    const board = document.querySelector(".board");
    const { held = "" } = JSON.parse(sessionStorage.getItem("boundary-explorer")) ?? {};
    return {
      query: location.search.slice(1),
      held,
      workspace: window.walked?.workspace ?? "",
      painted: window.walked && [...window.walked.points],
      counted: board && Number(board.dataset.points),
      controls: all(".control").map(reading),
      words: all(".lead, .words, .aside, .facts, [data-testid=stCaptionContainer]").map((n) => n.innerText),
      faded: all(".outdated").length,
    };
  },
};
