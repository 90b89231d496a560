// What every chart has: a title, a legend, axes, and its figures as a table for those who cannot see it.

import { fill, h, svg } from "../shared/dom.js";
import { fold } from "../shared/widgets.js";

/** draw(width) gives the marks. It runs again at each new width, so that the lettering keeps its size. */
export function chart({ title, description, legend = [], height = 210, table, draw }) {
  const picture = svg("svg", { role: "img", "aria-label": `${title}. ${description}`, height });
  const plot = h("div", { class: "plot" }, picture);
  new ResizeObserver(() => plot.clientWidth && fill(picture, draw(plot.clientWidth, height))).observe(plot);
  const keys = legend.map(({ name, colour }) => h("li", { class: colour }, name));
  return h(
    "figure",
    { class: "card chart stack tight" },
    h("figcaption", {}, h("h2", {}, title), h("small", {}, description)),
    plot,
    h("ul", { class: "legend" }, keys),
    fold("Show as a table", table),
  );
}

export function plotArea(width, height) {
  return { left: 48, right: width - 14, top: 12, bottom: height - 24 };
}

/** Maps values to pixels. Its ticks are round numbers that cover the values and zero. */
export function scale(values, from, to, { whole = false } = {}) {
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const high = values.reduce((a, b) => Math.max(a, b), 0);
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max([1, 2, 5, 10].find((size) => size * power >= rough) * power, whole ? 1 : 0);
  const first = Math.floor(low / step);
  const last = Math.max(Math.ceil(high / step), first + 1);
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return Object.assign(linear(ticks[0], ticks.at(-1), from, to), { ticks });
}

export function linear(low, high, from, to) {
  return (value) => from + ((value - low) / (high - low || 1)) * (to - from);
}

export function gridLines(area, y, format) {
  return y.ticks.map((tick) => [
    svg("line", { class: tick === 0 ? "axis" : "grid", x1: area.left, x2: area.right, y1: y(tick), y2: y(tick) }),
    label(area.left - 8, y(tick) + 4, format(tick), "end"),
  ]);
}

export function label(x, y, text, anchor = "middle") {
  return svg("text", { x, y, "text-anchor": anchor }, text);
}

export const tip = (text) => svg("title", {}, text);
