// A button that raises a count bit by bit, as one gesture, so that Python's previews animate it.

import { element } from "./plot.js";
import { startGesture } from "./preview.js";
import { queue } from "./queue.js";

const STEP_MS = 33;
const still = matchMedia("(prefers-reduced-motion: reduce)");

function pour(button) {
  const { name, workspace, value, least, most, acknowledged, milliseconds } = button.data;
  const from = button.last?.number > acknowledged ? button.last.value : value;
  const to = Math.min(most, from + Math.max(least, from));
  const [gesture, start, listening] = [startGesture(), performance.now(), new AbortController()];
  const show = (count) => {
    gesture.push({ op: "set", name, workspace, value: count });
    button.last = { number: queue.numbered, value: count };
  };
  const finish = () => {
    clearInterval(timer);
    button.ariaBusy = false;
    listening.abort();
    show(to);
    gesture.end();
  };
  button.ariaBusy = true;
  const timer = setInterval(() => {
    const share = (performance.now() - start) / milliseconds;
    const pouring = share < 1 && button.isConnected && !still.matches;
    // Slowly at first, so that the eye can follow the first few.
    if (pouring) show(from + Math.ceil((to - from) * share ** 2));
    else finish();
  }, STEP_MS);
  // The hand comes first: whatever it does next starts from the finished count.
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, finish, { capture: true, signal: listening.signal });
  }
}

export default function ({ data, parentElement }) {
  const button = (parentElement.button ??= parentElement.appendChild(element("button")));
  Object.assign(button, { data, className: "button secondary", title: data.help });
  Object.assign(button, { disabled: data.value >= data.most, onclick: () => pour(button) });
  // Replacing the words between a press and its release would swallow the click.
  if (button.textContent !== data.label) button.textContent = data.label;
}
