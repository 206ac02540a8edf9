// Receives the bulk of the scene: the points to paint, and whatever its link leaves out.

import { queue } from "./queue.js";
import { tab } from "./tab.js";

function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float64Array(bytes.buffer);
}

export default function ({ data }) {
  tab.meet(data.visit);
  tab.held = data.held;
  queue.rebase(unpacked(data.points), data.acknowledged);
  if (!tab.owed && tab.query) tab.save();
}
