// The native input of each kind of control. Each adds its nodes to the control, and returns the
// node that carries the label and the function that shows a value.

import { element } from "./plot.js";
import { startGesture } from "./preview.js";

// Rebuilds a list of options only when it has changed, which keeps the focus and an open menu.
function fill(node, options, make) {
  const key = JSON.stringify(options);
  if (node.filled !== key) node.replaceChildren(...options.map(make));
  node.filled = key;
}

// One gesture lasts from the press of the thumb or of a key until its release.
function slider(control) {
  const node = element("input", { type: "range", min: 0 });
  const reading = element("span", { className: "reading", ariaHidden: "true" });
  let [stops, gesture, holding] = [[], null, null];
  const read = () => {
    reading.textContent = node.ariaValueText = stops[node.value][1];
    node.style.setProperty("--share", node.value / (node.max || 1));
  };
  const release = () => {
    holding?.abort();
    gesture?.end();
    gesture = holding = null;
    control.show(control.data);
  };
  const holdUntil = (...types) => {
    if (holding) return;
    const { signal } = (holding = new AbortController());
    for (const type of types) addEventListener(type, release, { signal });
  };
  node.onpointerdown = () => holdUntil("pointerup", "pointercancel");
  node.onkeydown = ({ key }) => /^(Arrow|Page|Home|End)/.test(key) && holdUntil("keyup");
  node.onblur = release;
  node.oninput = () => {
    read();
    (gesture ??= startGesture()).push(control.edit(stops[node.value][0]));
    // A screen reader moves the thumb without holding it.
    if (!holding) release();
  };
  control.heading.append(reading);
  control.root.append(node);
  const show = (data, value) => {
    if (gesture) return;
    stops = data.options;
    node.max = stops.length - 1;
    const place = (wanted) => stops.findIndex(([stop]) => stop === wanted);
    node.value = place(value) < 0 ? place(data.value) : place(value);
    read();
  };
  return { node, show };
}

function select(control) {
  const node = element("select", { onchange: () => control.send(node.value) });
  control.root.append(node);
  const show = ({ options, placeholder }, value) => {
    const option = ([name, text]) =>
      element("option", { value: name ?? "", text, hidden: name === null, disabled: name === null });
    fill(node, value === null ? [[null, placeholder], ...options] : options, option);
    node.selectedIndex = value === null ? 0 : options.findIndex(([name]) => name === value);
  };
  return { node, show };
}

const row = (type, role) => (control) => {
  const node = element("fieldset", { role });
  const inputs = () => [...node.querySelectorAll("input")];
  node.onchange = () => {
    const chosen = inputs().flatMap((input) => (input.checked ? [input.value] : []));
    control.send(type === "radio" ? chosen[0] : chosen);
  };
  control.root.append(node);
  const more = element("button", { className: "more", textContent: "More…" });
  more.onclick = () => node.classList.add("unfolded");
  const option = ([value, text]) => {
    const label = element("label", {}, element("input", { type, value, name: control.id }), text);
    const { colours, folded } = control.data;
    if (value in colours) label.style.setProperty("--colour", colours[value]);
    label.classList.toggle("keyed", value in colours);
    label.classList.toggle("folded", folded.includes(value));
    return label;
  };
  const show = ({ options, folded }, value) => {
    fill(node, options, option);
    if (folded.length && !more.parentNode) node.append(more);
    for (const input of inputs()) input.checked = [value].flat().includes(input.value);
  };
  return { node, show };
};

function toggle(control) {
  const node = element("input", { type: "checkbox", role: "switch" });
  node.onchange = () => control.send(node.checked);
  control.root.prepend(node);
  return { node, show: (_, value) => (node.checked = value) };
}

// What is typed goes to Python as text, on Enter or on leaving the field.
const typed = (tag) => (control) => {
  const node = element(tag, { autocomplete: "off", spellcheck: false });
  let typing = false;
  const enter = () => {
    if (typing) control.send(node.value);
    typing = false;
  };
  node.oninput = () => (typing = true);
  node.onblur = enter;
  node.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (tag === "input" || ctrlKey || metaKey)) enter();
  });
  control.root.append(element("div", { className: "field" }, node));
  return { node, show: (_, value) => typing || (node.value = value) };
};

function whole(control) {
  const input = typed("input")(control);
  const { node } = input;
  const step = (sign) => {
    const { low, high, step, disabled } = control.data;
    const next = Math.min(high, Math.max(low, Number(node.value) + sign * step));
    if (!disabled && !Number.isNaN(next)) control.send((node.value = String(next)));
  };
  node.inputMode = "numeric";
  node.addEventListener("keydown", (event) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    step(sign);
  });
  const stepper = (textContent, ariaLabel, sign) =>
    element("button", { textContent, ariaLabel, tabIndex: -1, onclick: () => step(sign) });
  node.after(stepper("−", "Less", -1), stepper("+", "More", 1));
  return input;
}

export const INPUTS = {
  slider,
  select,
  toggle,
  whole,
  segments: row("radio", "radiogroup"),
  pills: row("checkbox", "group"),
  line: typed("input"),
  lines: typed("textarea"),
};
