// Saving a picture as an image: as it is on the screen, or at a size chosen for print.

import { dressed, element } from "./plot.js";

const PIXELS_A_MM = 96 / 25.4;
const PIXELS_A_POINT = 96 / 72;
// Each field's label, limits and value. The value is kept, as a paper's figures share one size.
const SIZE = {
  width: { label: "Width, mm", min: 40, max: 1000, value: 140 },
  height: { label: "Height, mm", min: 40, max: 1000, value: 100 },
  type: { label: "Type, pt", min: 4, max: 48, value: 9 },
};

// On white, whatever the theme.
function save(name, format, { data, layout, width, height }) {
  // The app's own typeface does not travel with the file, and a wider one would overlap.
  const font = { ...layout.font, family: "Helvetica, Arial, sans-serif" };
  const look = { font, paper_bgcolor: "#fff", showlegend: true };
  const figure = { data, layout: { ...layout, ...look } };
  const scale = format === "png" ? 2 : 1;
  window.Plotly.downloadImage(figure, { format, width, height, scale, filename: name });
}

function resized(picture) {
  const scale = (SIZE.type.value * PIXELS_A_POINT) / picture.layout.font.size;
  const { data, layout } = dressed({ figure: picture, scale }, {});
  for (const side of "lrtb") layout.margin[side] *= scale;
  for (const [name, axis] of Object.entries(layout)) {
    if (/^[xy]axis/.test(name)) axis.automargin = true;
  }
  const [width, height] = [SIZE.width, SIZE.height].map(({ value }) => value * PIXELS_A_MM);
  return { data, layout, width, height };
}

function askSize(then) {
  const fields = Object.values(SIZE).map((field) => {
    const { label, ...limits } = field;
    const input = element("input", { type: "number", step: "any", required: true, ...limits });
    input.oninput = () => input.checkValidity() && (field.value = input.valueAsNumber);
    return element("label", {}, label, input);
  });
  const button = (textContent, more) => element("button", { textContent, ...more });
  const form = element("form", { method: "dialog", onsubmit: then }, ...fields);
  const dialog = element("dialog", { className: "sizing", ariaLabel: "Size of the figure" }, form);
  form.append(
    button("Save as SVG", { className: "button primary" }),
    button("Cancel", { className: "button", type: "button", onclick: () => dialog.close() }),
  );
  dialog.onclose = () => dialog.remove();
  return dialog;
}

// Buttons that save `picture()`, a figure with its size.
export function saveButtons(name, picture) {
  const asShown = ["svg", "png"].map((format) =>
    element("button", {
      textContent: format.toUpperCase(),
      title: `Save as ${format.toUpperCase()}`,
      onclick: () => save(name, format, picture()),
    }),
  );
  const sized = element("button", { textContent: "Size…", title: "Save as SVG at a chosen size" });
  sized.onclick = () => {
    const dialog = askSize(() => save(name, "svg", resized(picture())));
    // Inside the component, where the theme's colours are.
    sized.closest(".chart, .board").append(dialog);
    dialog.showModal();
  };
  return [...asShown, sized];
}
