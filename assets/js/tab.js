// The address bar, and the tab's copy of the scene, which outlives a reload and a server restart.

const KEY = "boundary-explorer";
const RETRY_MS = 2000;
const ZOOM_MS = 300;

const address = () => location.search.slice(1);

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function store(copy) {
  try {
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify(copy));
    return true;
  } catch {
    return false;
  }
}

// Opening a link starts a trail of pages that share one scene. Their history entries carry its name.
const opened = performance.getEntriesByType("navigation")[0]?.type === "navigate";
const trail = (opened ? null : (history.state?.trail ?? stored()?.trail)) ?? performance.timeOrigin;

// What the tab knows beyond the address that it was opened with.
function recalled() {
  const copy = stored();
  if (!copy) return null;
  const { query, held, announced, visit: former } = copy;
  const earlier = copy.earlier ?? [];
  // A copy from release 0.2.0 has no address of its own.
  const savedAt = copy.address ?? query;
  // After Back or a change of page, the address lags behind the scene.
  if (savedAt !== address() && copy.trail !== trail) {
    return held ? { earlier: [...earlier, { query, held }], announced: true, former } : null;
  }
  if (held || query !== address()) return { query, held, earlier, announced, former };
  return earlier.length ? { earlier, announced, former } : null;
}

export const tab = {
  visit: null,
  query: "",
  held: "",
  // The scenes that were last replaced, and whether the page still offers to undo the latest.
  earlier: [],
  announced: false,
  // What a new server session must be given before it takes any edit.
  owed: recalled(),
  // For each page whose board has been moved, the end of its address.
  zooms: new Map(location.hash.startsWith("#zoom=") ? [[location.pathname, location.hash]] : []),
  unsaved: false,
  rerun: () => {},

  meet(visit) {
    if (visit === this.visit) return;
    const { query, held, earlier, announced } = this;
    if (this.visit) this.owed ??= { query, held, earlier, announced };
    this.visit = visit;
  },

  // The corners [[x, y], [x, y]] that this page's address asks the board to show.
  zoom() {
    const numbers = this.zooms.get(location.pathname)?.slice("#zoom=".length).split(",");
    const [left, bottom, right, top] = (numbers ?? []).map(Number);
    const valid = [right - left, top - bottom].every((span) => span > 0 && span < Infinity);
    return valid ? [[left, bottom], [right, top]] : null;
  },

  look(corners) {
    const hash = corners ? `#zoom=${corners.flat()}` : "";
    if (hash === (this.zooms.get(location.pathname) ?? "")) return;
    this.zooms.set(location.pathname, hash);
    this.saveIn(ZOOM_MS);
  },

  mendAddress() {
    if (this.lineage && address() !== this.query) this.saveIn(0);
  },

  saveIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.owed || this.save(), milliseconds);
  },

  save() {
    const { query, held, earlier, announced } = this;
    const path = location.pathname;
    const url = new URL(path + (query && `?${query}`) + (this.zooms.get(path) ?? ""), location.href);
    try {
      if (url.href !== location.href || history.state?.trail !== trail) {
        history.replaceState({ ...history.state, trail }, "", url);
      }
    } catch {
      // Safari allows only so many changes a minute. The copy below covers a reload meanwhile.
      this.saveIn(RETRY_MS);
    }
    const copy = { trail, address: address(), query, held, announced, visit: this.visit };
    // Past the browser's quota, the oldest scenes go first.
    let dropped = 0;
    while (dropped <= earlier.length && !store({ ...copy, earlier: earlier.slice(dropped) })) dropped++;
    const needsCopy = Boolean(held) || query !== copy.address;
    this.unsaved = (dropped > earlier.length && needsCopy) || (dropped >= earlier.length && announced);
  },
};
