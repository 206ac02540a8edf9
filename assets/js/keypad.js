// Buttons that lose no press. Streamlit merges quick clicks, so each message repeats them all.

import { element } from "./plot.js";

function build(parent, labels) {
  const pad = { id: String(Math.random()), presses: [] };
  pad.buttons = labels.map((label, index) => {
    const button = element("button", { type: "button", textContent: label });
    button.style.cssText = "min-height: 2.3rem; min-width: 5rem; font-size: 1rem";
    button.onclick = () => {
      pad.presses.push(index);
      pad.send("presses", { id: pad.id, presses: [...pad.presses] });
    };
    return button;
  });
  const frames = pad.buttons.map((button) => element("div", { className: "tools" }, button));
  parent.append(element("div", { className: "toolbar" }, ...frames));
  return pad;
}

export default function ({ data, parentElement, setStateValue }) {
  const pad = (parentElement.keypad ??= build(parentElement, data.labels));
  pad.send = setStateValue;
  pad.buttons.forEach((button, index) => {
    button.disabled = !data.enabled[index];
    if (index < data.primary) {
      Object.assign(button.style, { background: "var(--st-primary-color)", color: "#fff" });
    }
  });
}
