// Painting a cloud group by group, with a legend.

import { blank, paintDots } from "./dots.js";
import { element } from "./plot.js";
import { queue } from "./queue.js";

// A number for a position, which is quicker to look up than its text.
const keyOf = (points, i) => points[i] + Math.PI * points[i + 1];

export class Groups {
  constructor() {
    this.legend = element("div", { className: "groups", ariaLabel: "Groups" });
    this.sheet = element("canvas");
    Object.assign(this, { kinds: [], changes: 0 });
  }

  update(groups) {
    const { kinds = [], codes = "" } = groups ?? {};
    const names = JSON.stringify(kinds);
    if (names === this.names && codes === this.codes) return;
    Object.assign(this, { kinds, names, codes, base: null, changes: this.changes + 1 });
  }

  showLegend(shade) {
    const look = [this.names, shade()].join();
    if (look === this.look) return;
    this.look = look;
    const centred = { pixelX: () => 8, pixelY: () => 8 };
    const entry = ({ name, colour, symbol }) => {
      paintDots(blank(this.sheet, [16, 16], 2), centred, [0, 0], 5, shade(colour), symbol);
      return element("span", {}, element("img", { src: this.sheet.toDataURL(), alt: "" }), name);
    };
    this.legend.replaceChildren(...this.kinds.map(entry));
  }

  // The points of each kind. A point that Python has not seen at its place has no group yet.
  split(points) {
    if (this.base !== queue.base) {
      const [codes, base] = [atob(this.codes), (this.base = queue.base)];
      this.codeAt = new Map();
      if (base.length === 2 * codes.length) {
        for (let i = 0; i < codes.length; i++) this.codeAt.set(keyOf(base, 2 * i), codes.charCodeAt(i));
      }
    }
    const parts = [...this.kinds, {}].map((kind) => ({ ...kind, points: [] }));
    for (let i = 0; i < points.length; i += 2) {
      const part = parts[this.codeAt.get(keyOf(points, i))] ?? parts.at(-1);
      part.points.push(points[i], points[i + 1]);
    }
    return parts.filter((part) => part.points.length);
  }

  // `shade` turns a colour from Python into the theme's. Small groups go on top of large ones.
  paint(context, view, points, radius, shade) {
    if (!this.kinds.length) return paintDots(context, view, points, radius, shade());
    const parts = this.split(points).sort((a, b) => b.points.length - a.points.length);
    for (const part of parts) {
      const sheet = blank(this.sheet, view.size, context.getTransform().a);
      paintDots(sheet, view, part.points, 1.2 * radius, shade(part.colour), part.symbol);
      context.drawImage(this.sheet, 0, 0, ...view.size);
    }
  }
}
