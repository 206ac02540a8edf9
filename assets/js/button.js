// A button whose presses go through the queue, so that none is lost or overtakes an edit.

import { EDITABLE_TABLE } from "./internals.js";
import { element } from "./plot.js";
import { queue } from "./queue.js";

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  if (event.target.closest?.(`input, textarea, select, ${EDITABLE_TABLE}`)) return;
  const buttons = [...document.querySelectorAll(".button[aria-keyshortcuts]")];
  buttons.find((button) => button.ariaKeyShortcuts === event.key)?.click();
});

export default function ({ data, parentElement }) {
  const { name, workspace, type, icon, shortcut } = data;
  const button = (parentElement.button ??= parentElement.appendChild(element("button")));
  Object.assign(button, {
    className: `button ${type}`,
    title: data.help,
    disabled: data.disabled,
    ariaKeyShortcuts: shortcut ? `Arrow${shortcut}` : null,
    onclick: () => queue.push({ op: "set", name, workspace }),
  });
  // Replacing the words between a press and its release would swallow the click.
  if (button.words === data.label) return;
  button.innerHTML = button.words = data.label;
  if (icon) button.prepend(element("i", { textContent: icon, ariaHidden: "true" }));
  const arrow = { Left: "←", Right: "→" }[shortcut];
  if (arrow) button.append(element("kbd", { textContent: arrow, ariaHidden: "true" }));
}
