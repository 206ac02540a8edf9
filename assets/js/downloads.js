// A click on a download waits for the page to catch up. Until then, the file would lack the last
// edits, or Streamlit would already have withdrawn it.

import { DOWNLOAD_BUTTON } from "./internals.js";
import { isCalm, whenCalm } from "./queue.js";

function hold(event) {
  const button = event.target.closest?.(DOWNLOAD_BUTTON);
  if (!button || isCalm()) return;
  event.stopPropagation();
  if (button.ariaBusy) return;
  button.ariaBusy = true;
  whenCalm(() => {
    button.ariaBusy = null;
    button.click();
  });
}

addEventListener("click", hold, { capture: true });
