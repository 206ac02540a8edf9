// A control, drawn from the scene's value. It keeps no state of its own beyond the hand that is on
// it: a change is an edit in the queue, and shows until Python has answered that edit.

import { INPUTS } from "./inputs.js";
import { element } from "./plot.js";
import { queue } from "./queue.js";

class Control {
  constructor(data) {
    this.data = data;
    this.id = `control-${data.name}`;
    this.label = element("label", { htmlFor: this.id });
    this.mark = element("span", { className: "help term", textContent: "?", tabIndex: -1 });
    this.mark.ariaHidden = "true";
    this.heading = element("div", { className: "heading" }, this.label, this.mark);
    this.note = element("small");
    this.root = element("div", { className: `control ${data.kind}` }, this.heading);
    this.input = INPUTS[data.kind](this);
    this.root.append(this.note);
  }

  edit(value) {
    return { op: "set", name: this.data.name, workspace: this.data.workspace, value };
  }

  send(value) {
    queue.push(this.edit(value));
  }

  show(data) {
    this.data = data;
    const { label, help, name, workspace } = data;
    this.heading.hidden = data.hideLabel;
    this.label.textContent = label;
    this.mark.dataset.tip = help;
    this.mark.hidden = !help;
    this.note.textContent = data.note;
    Object.assign(this.input.node, { id: this.id, ariaLabel: label, ariaDescription: help || null });
    this.input.node.disabled = data.disabled;
    this.root.dataset.name = name;
    const isOwn = (edit) => edit.name === name && edit.workspace === workspace;
    const last = queue.edits.findLast(isOwn);
    this.input.show(data, last?.number > data.acknowledged ? last.value : data.value);
  }
}

export default function ({ data, parentElement }) {
  if (parentElement.control?.data.kind !== data.kind) {
    parentElement.control?.root.remove();
    parentElement.append((parentElement.control = new Control(data)).root);
  } else if (data.acknowledged < queue.heard) {
    // A newer run is already under way, and this one's value would flash by.
    return;
  }
  parentElement.control.show(data);
}
