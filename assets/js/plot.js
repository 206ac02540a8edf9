// Loading Plotly once, and dressing a figure in the theme.

let loading;

export function loadPlotly(url) {
  loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      loading = undefined;
      reject(new Error("The plotting library did not load. Reload the page."));
    };
    document.head.append(script);
  });
  return loading;
}

export function doubles(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float64Array(bytes.buffer);
}

// A trace's values as a plain array, whether or not they came in Plotly's binary form.
export function numbers(values) {
  return values.bdata ? [...doubles(values.bdata)] : values;
}

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Heights are given for a window 900 pixels high, and follow the real one within limits.
export function cssHeight({ height, scale }) {
  return `clamp(${0.8 * height}px, ${height / 9}vh, ${1.3 * scale * height}px)`;
}

export function themeOf(node) {
  const style = getComputedStyle(node);
  const colour = (name) => style.getPropertyValue(name).trim();
  return { ink: colour("--st-text-color"), paper: colour("--st-background-color") };
}

const SCALED = { size: /font$|^marker$/, width: /^line$/ };

// A copy of the figure with the theme's ink and paper, and type and marks scaled for presenting.
export function dressed(data, theme) {
  // On a small projector, the largest type would leave the plots no room.
  const scale = Math.min(data.scale, Math.max(1, innerWidth / 850));
  const dress = (value, name, parent) => {
    if (typeof value === "string") {
      return value === data.ink ? theme.ink : value === data.paper ? theme.paper : value;
    }
    if (typeof value === "number") return SCALED[name]?.test(parent) ? value * scale : value;
    if (Array.isArray(value)) return value.map((item) => dress(item, name, parent));
    if (value === null || typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, dress(v, k, name)]));
  };
  return dress(data.figure);
}

// Runs `paint` at most once a frame, however often it is asked for.
export function oncePerFrame(paint) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      paint();
    });
  };
}
