// Asks Python for the next slice of some long work, whenever the page and the hand are at rest.

import { isCalm, queue } from "./queue.js";

const PAUSE_MS = 60;
const RETRY_MS = 2500;

export default function ({ parentElement, setTriggerValue }) {
  clearInterval(parentElement.timer);
  let due = 0;
  parentElement.timer = setInterval(() => {
    if (!parentElement.isConnected) return clearInterval(parentElement.timer);
    if (!isCalm() || queue.dragging || queue.waiters || performance.now() < due) return;
    due = performance.now() + RETRY_MS;
    setTriggerValue("beat", true);
  }, PAUSE_MS);
}
