// A link to copy. It includes the zoom of the page that it opens, which only the browser knows.

import { element } from "./plot.js";
import { tab } from "./tab.js";

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // On plain HTTP there is no navigator.clipboard.
    return document.execCommand("copy");
  }
}

export default function ({ data, parentElement }) {
  const url = new URL(`./${data.path}?${data.query}`, location.href);
  url.hash = tab.zooms.get(url.pathname) ?? "";
  if (parentElement.querySelector("input")?.value === url.href) return;
  const field = element("input", { value: url.href, readOnly: true, ariaLabel: "Link" });
  field.style = "flex: 1; min-width: 0; padding: 0.5em; border: 0; background: none; color: inherit";
  field.onfocus = () => field.select();
  const button = element("button", { textContent: "Copy" });
  button.onclick = async () => (button.textContent = (await copy(field)) ? "Copied" : "Press Ctrl+C");
  parentElement.querySelector(".link")?.remove();
  parentElement.append(element("div", { className: "link tools" }, field, button));
}
