// Receives the bulk of the scene: the points to paint, and whatever its link leaves out.

import { queue } from "./queue.js";
import { tab } from "./tab.js";

export default function ({ data }) {
  tab.meet(data.visit);
  tab.held = data.held;
  queue.stash = data;
  queue.resume();
  if (!tab.owed && tab.lineage) tab.save();
}
