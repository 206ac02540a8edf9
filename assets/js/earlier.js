// Receives the scenes that were last replaced, so that Undo still brings them back after a reload.

import { tab } from "./tab.js";

export default function ({ data }) {
  tab.meet(data.visit);
  tab.earlier = data.scenes;
  if (!tab.owed && tab.lineage) tab.save();
}
