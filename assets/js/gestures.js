// Mouse, pen and touch on the board, turned into edits and changes of view.

import { startGesture } from "./preview.js";
import { queue } from "./queue.js";

const BRUSH = 22;
const SPRAY_MS = 45;
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const onScreen = (event) => [event.clientX, event.clientY];

let lastPageScroll = -Infinity;
addEventListener("scroll", (event) => (lastPageScroll = event.timeStamp), true);

// Each tool takes a press and returns what to do on a move, on a click and at the end.
const TOOLS = {
  draw(board, pixel, reach, push) {
    const near = board.nearest(pixel, reach);
    const onPoint = near && near.distance <= board.radius();
    const click = () => onPoint || push({ op: "add", points: [board.view.position(pixel)] });
    if (!near) return { ...TOOLS.pan(board, pixel), click, slack: 8 };
    let from = near.position;
    const move = (now) => {
      const to = board.view.position(now);
      push({ op: "move", from, to });
      board.grabbed = { position: (from = to), gesture: queue.dragging };
    };
    return { move, click, slack: 3 };
  },

  spray(board, pixel, reach, push) {
    const puff = () => {
      if (!board.canvas.isConnected) return;
      const [angle, radius] = [2 * Math.PI * Math.random(), BRUSH * Math.sqrt(Math.random())];
      const spot = [pixel[0] + radius * Math.cos(angle), pixel[1] + radius * Math.sin(angle)];
      push({ op: "add", points: [board.view.position(spot)] });
    };
    const timer = setInterval(puff, SPRAY_MS);
    puff();
    return { move: (now) => (pixel = now), end: () => clearInterval(timer) };
  },

  erase(board, pixel, reach, push) {
    const rub = (now) => {
      const points = board.along(pixel, now, BRUSH / 2);
      if (points.length) push({ op: "erase", points });
      pixel = now;
    };
    rub(pixel);
    return { move: rub };
  },

  pick(board, pixel, reach, push) {
    const near = board.nearest(pixel, 2 * reach);
    const click = () => near && push({ op: "set", name: "pick", value: near.position });
    return { ...TOOLS.pan(board, pixel), click, slack: 8 };
  },

  inspect(board, pixel, reach) {
    const click = () => board.card.mark(board.nearest(pixel, reach)?.position ?? null);
    return { ...TOOLS.pan(board, pixel), click, slack: 8 };
  },

  pan(board, pixel) {
    const move = (now) => {
      board.view.pan(now[0] - pixel[0], now[1] - pixel[1]);
      board.repaint();
      pixel = now;
    };
    return { move };
  },
};

function dragHandle(board, { label }, push) {
  const move = (now) => {
    board.carried = { label, position: board.view.position(now) };
    push({ op: "set", name: `handle-${label}`, value: board.carried.position });
  };
  return { move };
}

export function listen(board) {
  const { canvas, view } = board;
  const pointers = new Map();
  let press = null;

  const pixelOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };

  const finish = (clicked) => {
    if (!press) return;
    const { tool, moving, gesture } = press;
    press = board.grabbed = null;
    tool.end?.();
    if (clicked && !queue.dragging && !moving) tool.click?.();
    gesture.end();
    board.repaintPoints();
  };

  canvas.addEventListener("pointerdown", (event) => {
    // Until the first painting, a pixel stands for no position.
    if (event.button === 2 || !board.root.dataset.view) return;
    const pixel = pixelOf(event);
    pointers.set(event.pointerId, pixel);
    finish(false);
    if (pointers.size > 1) return;
    canvas.setPointerCapture(event.pointerId);
    const reach = event.pointerType === "touch" ? 20 : 10;
    const [gesture, { workspace }] = [startGesture(), board.data];
    press = { start: onScreen(event), gesture };
    const push = (edit) => {
      gesture.push({ ...edit, workspace });
      board.repaintPoints();
    };
    const handle = board.handleAt(pixel, reach + 4);
    const tool = TOOLS[event.button === 1 || event.shiftKey ? "pan" : board.tool];
    press.tool = handle ? dragHandle(board, handle, push) : tool(board, pixel, reach, push);
  });

  // On the window, because Streamlit may move the board in the page during a gesture.
  addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    if (press) press.moving ||= distance(onScreen(event), press.start) > (press.tool.slack ?? 0);
    // A board that a late answer has taken off the page has no pixels.
    if (!canvas.isConnected) return;
    const before = [...pointers.values()];
    const pixel = pixelOf(event);
    pointers.set(event.pointerId, pixel);
    if (pointers.size === 2) {
      const after = [...pointers.values()];
      const [from, to] = [before, after].map(([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
      view.pan(to[0] - from[0], to[1] - from[1]);
      view.zoom((distance(...after) || 1) / (distance(...before) || 1), to);
      board.repaint();
    } else if (press?.moving) {
      press.tool.move(pixel);
    }
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (pointers.delete(event.pointerId)) finish(type === "pointerup");
    });
  }

  canvas.addEventListener("pointermove", (event) => pointers.size || board.hover(pixelOf(event)));

  const wheel = (event) => {
    // A page that is already scrolling keeps scrolling when the board passes under the pointer.
    if (event.timeStamp - lastPageScroll < 300) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    view.zoom(2 ** (-Math.max(-300, Math.min(300, pixels)) / 400), pixelOf(event));
    board.repaint();
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
