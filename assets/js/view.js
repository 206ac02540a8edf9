// What part of the plane the board shows: a centre, and data units per pixel on each axis.

import { tab } from "./tab.js";

const FURTHEST_OUT = 20;

export class View {
  constructor() {
    Object.assign(this, { centre: [0.5, 0.5], unit: [1, 1], size: [1, 1], moved: false });
  }

  // Follows Python's framing: a new cloud refits, while edits and settings leave the view alone.
  follow(data) {
    const focus = JSON.stringify(data.focus);
    const renewed = (data.recipe && data.recipe !== this.recipe) || data.subject !== this.subject;
    const refocused = focus !== this.focus && (!data.focus || this.focus === "null" || !this.moved);
    const linked = this.frame === undefined && tab.zoom();
    if (linked) {
      this.fit(linked, data.equal);
      this.moved = this.unsized = true;
    } else if (data.frame !== this.frame || refocused || (renewed && !this.moved)) {
      this.fit(data.focus ?? data.home, data.equal);
    }
    this.publish();
    const { frame, recipe, subject, home } = data;
    Object.assign(this, { frame, recipe, subject, focus, home });
  }

  fit(box, equal) {
    Object.assign(this, { box, equal, moved: false });
    const [low, high] = box;
    this.centre = [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
    this.unit = [0, 1].map((axis) => (high[axis] - low[axis]) / this.size[axis]);
    if (equal) this.unit.fill(Math.max(...this.unit));
    this.publish();
  }

  // A view that the user chose goes into the address.
  publish() {
    const shown = () => [this.position([0, this.size[1]]), this.position([this.size[0], 0])];
    tab.look(this.unsized ? this.box : this.moved ? shown() : null);
  }

  resize(width, height) {
    if (width === this.size[0] && height === this.size[1]) return false;
    this.size = [width, height];
    const { moved, unsized } = this;
    if (!moved || unsized) this.fit(this.box, this.equal);
    Object.assign(this, { moved, unsized: false });
    this.publish();
    return true;
  }

  range(axis) {
    const half = (this.unit[axis] * this.size[axis]) / 2;
    return [this.centre[axis] - half, this.centre[axis] + half];
  }

  spanInHomes(axis) {
    const widths = [this.home, this.box].map(([low, high]) => high[axis] - low[axis]);
    return (this.unit[axis] * this.size[axis]) / Math.max(...widths);
  }

  pixelX(x) {
    return (x - this.centre[0]) / this.unit[0] + this.size[0] / 2;
  }

  pixelY(y) {
    return (this.centre[1] - y) / this.unit[1] + this.size[1] / 2;
  }

  // The position under a pixel, cut to a hundredth of a pixel so that links stay short.
  position([px, py]) {
    const offsets = [px - this.size[0] / 2, this.size[1] / 2 - py];
    return offsets.map((offset, axis) => {
      const exponent = Math.floor(Math.log10(this.unit[axis] / 100));
      const steps = Math.round((this.centre[axis] + offset * this.unit[axis]) / 10 ** exponent);
      return Number(`${steps}e${exponent}`);
    });
  }

  pan(dx, dy) {
    this.centre = [this.centre[0] - dx * this.unit[0], this.centre[1] + dy * this.unit[1]];
    this.moved = true;
    this.publish();
  }

  zoom(factor, [px, py] = this.size.map((length) => length / 2)) {
    // A board that appears during a gesture, or a restart, is framed only after it.
    if (!this.home) return;
    const lostInRounding = this.unit.some((u, i) => u / factor < 1e-14 * Math.abs(this.centre[i]));
    const span = Math.min(...[0, 1].map((i) => this.spanInHomes(i)));
    if (factor > 1 ? lostInRounding : span / factor > FURTHEST_OUT) return;
    const [dx, dy] = [px - this.size[0] / 2, py - this.size[1] / 2];
    this.pan(-dx, -dy);
    this.unit = this.unit.map((unit) => unit / factor);
    this.pan(dx, dy);
  }
}
