// Steps through frames that Python has computed.

import { Chart } from "./chart.js";
import { element, loadPlotly, numbers } from "./plot.js";

const FRAME_MS = 90;
const FLASH_MS = 520;

// Outside the player, because a change of the page's layout makes a new one.
const position = { film: null, index: 0 };

class Player {
  constructor(parent) {
    const button = (textContent, ariaLabel, onclick) =>
      element("button", { className: "icon", textContent, ariaLabel, title: ariaLabel, onclick });
    this.toggle = element("button", { onclick: () => (this.timer ? this.pause() : this.play()) });
    this.toggle.className = "play";
    const back = button("skip_previous", "Step back", () => this.seek(position.index - 1));
    const forward = button("skip_next", "Step", () => this.seek((position.index + 1) % this.length));
    this.slider = element("input", { type: "range", min: 0, ariaLabel: "Frame" });
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    this.caption = element("div", { className: "caption" });
    const tools = element("div", { className: "tools" }, this.toggle, back, forward);
    const bar = element("div", { className: "toolbar" }, tools, this.slider, this.caption);
    const pictures = element("div", { className: "pictures" });
    this.charts = ["cloud", "counts", "risks"].map((name) => new Chart(pictures, `play-${name}`));
    this.root = element("div", { className: "player" }, bar, pictures);
    this.root.dataset.testid = "player";
    parent.append(this.root);
    this.pause();
  }

  load(data) {
    const film = data.frames.map((frame) => frame.caption).join();
    Object.assign(this, { data, length: data.frames.length });
    this.slider.max = this.length - 1;
    // A new film opens on its last frame, which is the finished picture.
    if (film === position.film) this.show(position.index);
    else this.seek(this.length - 1);
    position.film = film;
  }

  show(index) {
    const frame = this.data.frames[index];
    position.index = this.slider.value = this.root.dataset.frame = index;
    this.caption.textContent = frame.caption;
    this.data.pictures.forEach((picture, place) => {
      const traces = picture.figure.data.map((trace) => {
        const part = frame.slices[trace.name] ?? [0, frame.count];
        return { ...trace, x: numbers(trace.x).slice(...part), y: numbers(trace.y).slice(...part) };
      });
      const data = place ? traces : [...frame.layers, ...traces];
      this.charts[place].show({ ...picture, figure: { ...picture.figure, data } });
    });
  }

  seek(index) {
    this.pause();
    this.show(Math.max(0, index));
  }

  play() {
    this.toggle.textContent = "Pause";
    const advance = () => {
      const next = (position.index + 1) % this.length;
      this.show(next);
      if (next === this.length - 1) return this.pause();
      this.timer = setTimeout(advance, this.data.frames[next].flash ? FLASH_MS : FRAME_MS);
    };
    advance();
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.toggle.textContent = "Play";
  }
}

export default async function ({ data, parentElement, plotlyUrl }) {
  await loadPlotly(plotlyUrl);
  const player = (parentElement.player ??= new Player(parentElement));
  player.load(data);
  return () => {
    if (!player.root.isConnected) player.pause();
    player.charts.forEach((chart) => chart.dispose());
  };
}
