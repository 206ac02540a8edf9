// The tab's copy of the scene. It outlives a reload and a restart of the server.

const KEY = "boundary-explorer";

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

// Calls back with each new value of one of the attributes in which Streamlit shows its state.
export function watchApp(attribute, changed) {
  const app = document.querySelector(`[${attribute}]`);
  const observer = new MutationObserver(() => changed(app.getAttribute(attribute)));
  if (app) observer.observe(app, { attributeFilter: [attribute] });
}

export const tab = {
  visit: null,
  query: "",
  held: "",
  // The scene that a new server session must be given before it takes any edit.
  owed: null,
  unsaved: false,
  rerun: () => {},

  meet(visit) {
    if (visit === this.visit) return;
    if (this.visit) this.owed ??= { query: this.query, held: this.held };
    this.visit = visit;
  },

  // What this tab holds for the address it was opened with.
  recall() {
    const query = location.search.slice(1);
    const copy = stored();
    return copy?.query === query ? copy : { query, held: "" };
  },

  save() {
    const url = location.pathname + (this.query && `?${this.query}`) + location.hash;
    history.replaceState(history.state, "", url);
    try {
      sessionStorage.removeItem(KEY);
      const copy = { query: location.search.slice(1), held: this.held };
      if (this.held) sessionStorage.setItem(KEY, JSON.stringify(copy));
      this.unsaved = false;
    } catch {
      this.unsaved = Boolean(this.held);
    }
  },
};
