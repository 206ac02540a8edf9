// Painting the cloud and the handles on a canvas, which stays fast at 200,000 points.

const ROUND_DOTS = 3000;
// Plotly's symbols as regular polygons: their corners, and the first one's turns clockwise from up.
const POLYGONS = {
  square: [4, 1 / 8],
  diamond: [4, 0],
  pentagon: [5, 0],
  "triangle-up": [3, 0],
  "triangle-right": [3, 1 / 4],
  "triangle-down": [3, 1 / 2],
  "triangle-left": [3, 3 / 4],
};

// The canvas's context, cleared, for drawing in CSS pixels.
export function blank(canvas, size, ratio) {
  const [width, height] = size.map((length) => Math.ceil(length * ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.reset();
  context.scale(ratio, ratio);
  return context;
}

export function dotRadius(count, scale) {
  return scale * Math.max(0.8, Math.min(4, 12 / Math.max(count, 1) ** 0.27));
}

export function paintDots(context, view, points, radius, ink, symbol) {
  const count = points.length / 2;
  context.fillStyle = ink;
  if (count > ROUND_DOTS) return stampDots(context, view, points, radius);
  context.globalAlpha = count > 300 ? 0.6 : 0.85;
  const [corners, turn] = POLYGONS[symbol] ?? [];
  context.beginPath();
  for (let i = 0; i < points.length; i += 2) {
    const [x, y] = [view.pixelX(points[i]), view.pixelY(points[i + 1])];
    if (corners) tracePolygon(context, x, y, radius * (1 + 1 / corners), corners, turn);
    else {
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
  }
  context.fill();
  context.globalAlpha = 1;
}

function tracePolygon(context, x, y, radius, corners, turn) {
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (turn + corner / corners);
    context[corner ? "lineTo" : "moveTo"](x + radius * Math.sin(angle), y - radius * Math.cos(angle));
  }
}

// Writes pixels directly. Crowded places stay translucent, so the layers under them show.
function stampDots(context, view, points, radius) {
  const { width, height } = context.canvas;
  const ratio = context.getTransform().a;
  const image = context.createImageData(width, height);
  const pixels = image.data;
  const side = Math.max(1, Math.round(1.6 * radius * ratio));
  for (let i = 0; i < points.length; i += 2) {
    const left = Math.round(view.pixelX(points[i]) * ratio - side / 2);
    const top = Math.round(view.pixelY(points[i + 1]) * ratio - side / 2);
    if (left < 0 || top < 0 || left + side > width || top + side > height) continue;
    for (let y = top; y < top + side; y++) {
      for (let x = left; x < left + side; x++) {
        const alpha = 4 * (y * width + x) + 3;
        pixels[alpha] = Math.min(140, pixels[alpha] ? pixels[alpha] + 8 : 90);
      }
    }
  }
  context.putImageData(image, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillRect(0, 0, width, height);
  context.globalCompositeOperation = "source-over";
}

export function paintRing(context, [x, y], radius, colour, fill) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: colour, lineWidth: 2.5, fillStyle: fill ?? "transparent" });
  context.fill();
  context.stroke();
}

export function paintLabel(context, [x, y], text, font, colour, halo) {
  context.font = font;
  const width = context.measureText(text).width;
  const fits = x + 14 + width < context.canvas.clientWidth;
  const spot = [fits ? x + 14 : x - 14 - width, Math.max(14, y - 10)];
  paintText(context, spot, text, font, colour, halo);
}

export function paintText(context, spot, text, font, colour, halo) {
  Object.assign(context, { font, fillStyle: colour, strokeStyle: halo, lineWidth: 4, lineJoin: "round" });
  context.strokeText(text, ...spot);
  context.fillText(text, ...spot);
}
