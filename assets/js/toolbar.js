// The board's row of buttons.

import { picture } from "./picture.js";
import { element } from "./plot.js";
import { queue } from "./queue.js";
import { saveButtons } from "./saving.js";

const TOOLS = {
  pick: ["", "Click a point"],
  inspect: ["Inspect", "Click a point to name it, drag to pan, scroll or pinch to zoom"],
  draw: ["Draw", "Click to add a point, drag one to move it, drag empty space to pan"],
  spray: ["Spray", "Hold to scatter points"],
  erase: ["Erase", "Rub points out"],
};

function button(text, label, onclick, title = label) {
  return element("button", { textContent: text, ariaLabel: label, title, onclick });
}

function icon(name, label, onclick, title) {
  return Object.assign(button(name, label, onclick, title), { className: "icon" });
}

export class Toolbar {
  constructor(board) {
    this.board = board;
    const edit = (op) => () => {
      queue.push({ op, workspace: board.data.workspace });
      board.repaintPoints();
    };
    const look = (change) => () => {
      change(board.view);
      board.repaint();
    };
    const choose = (tool) => () => {
      board.tool = tool;
      this.update();
    };
    this.tools = Object.entries(TOOLS).map(([tool, [text, title]]) => [
      tool,
      button(text, null, choose(tool), title),
    ]);
    this.undo = icon("undo", "Undo", edit("undo"), "Undo (Ctrl+Z)");
    this.redo = icon("redo", "Redo", edit("redo"), "Redo (Ctrl+Shift+Z)");
    const fit = look((view) => view.fit(board.data.home, board.data.equal));
    const groups = [
      this.tools.map(([, node]) => node),
      [this.undo, this.redo, button("Clear", "Clear", edit("clear"), "Remove every point")],
      [
        icon("zoom_in", "Zoom in", look((view) => view.zoom(1.5))),
        icon("zoom_out", "Zoom out", look((view) => view.zoom(1 / 1.5))),
        icon("fit_screen", "Fit", fit, "Show the whole cloud"),
      ],
      saveButtons(board.name, () => picture(board)),
    ];
    const rows = groups.map((nodes) => element("div", { className: "tools" }, ...nodes));
    rows.at(-1).classList.add("saving");
    this.root = element("div", { className: "toolbar", role: "toolbar" }, ...rows);
  }

  update() {
    const { data, tool } = this.board;
    for (const [name, node] of this.tools) node.ariaPressed = String(name === tool);
    Object.assign(this.tools[0][1], { textContent: data.picker, hidden: !data.picker });
    this.undo.disabled = !data.canUndo && !queue.hasUnsentWork();
    this.redo.disabled = !data.canRedo && !queue.hasUnsentWork();
  }
}
