// A term explains itself under the pointer, on a tap and on keyboard focus.

import { appRoot } from "./internals.js";
import { element } from "./plot.js";

const MARGIN = 8;
const tip = element("div", { className: "term-tip", role: "tooltip", hidden: true });

function show({ target }) {
  const term = target.closest?.(".term");
  tip.hidden = !term;
  if (!term) return;
  tip.textContent = term.dataset.tip;
  // Inside the app it takes the theme's colours, and outside any table it cannot be clipped.
  appRoot().append(tip);
  const { left, top, bottom } = term.getBoundingClientRect();
  const fitsBelow = bottom + tip.offsetHeight + MARGIN < innerHeight;
  tip.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - tip.offsetWidth - MARGIN))}px`;
  tip.style.top = `${fitsBelow ? bottom + 4 : top - tip.offsetHeight - 4}px`;
}

for (const type of ["pointerover", "pointerdown", "focusin"]) addEventListener(type, show);
addEventListener("scroll", () => (tip.hidden = true), true);
addEventListener("keydown", ({ key }) => key === "Escape" && (tip.hidden = true));
