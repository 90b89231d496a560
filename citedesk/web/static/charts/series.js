// Charts over a run of days or periods. A series is {name, colour, values}; a value may be null.

import { svg } from "../shared/dom.js";
import { table } from "../shared/table.js";
import { chart, gridLines, label, plotArea, scale, tip } from "./frame.js";

const LABEL_WIDTH = 64;
const WIDEST_BAR = 28;

export function barChart(options) {
  const { labels, series, format } = options;
  const heightUpTo = (place, end) => series.slice(0, end).reduce((sum, { values }) => sum + values[place], 0);
  const totals = labels.map((_, place) => heightUpTo(place, series.length));
  return seriesChart({ ...options, extent: totals, whole: true }, (x, y, slot) => {
    const width = Math.min(slot * 0.7, WIDEST_BAR);
    return series.map(({ name, colour, values }, layer) =>
      values.map((value, place) => {
        const [top, base] = [y(heightUpTo(place, layer + 1)), y(heightUpTo(place, layer))];
        const box = { class: `bar ${colour}`, x: x(place) - width / 2, y: top, width, height: base - top };
        return value > 0 && svg("rect", box, tip(`${labels[place]}, ${name}: ${format(value)}`));
      })
    );
  });
}

/** band: {name, low, high}, a shaded range. `extent` holds values that the axis must reach. */
export function lineChart({ extent = [], band = null, ...options }) {
  const { labels, series, format } = options;
  const edges = band ? ["low", "high"].map((edge) => ({ name: `${band.name}, ${edge}`, values: band[edge] })) : [];
  const values = [...series, ...edges].flatMap((each) => each.values).filter((value) => value !== null);
  const legend = [...series, ...(band ? [{ name: band.name, colour: "range" }] : [])];
  return seriesChart({ ...options, extent: [...extent, ...values], legend, tabled: [...series, ...edges] }, (x, y) => {
    const points = (list) => list.flatMap((value, place) => (value === null ? [] : `${x(place)},${y(value)}`));
    const dot = (name, colour, value, place) =>
      svg(
        "circle",
        { class: `dot ${colour}`, cx: x(place), cy: y(value), r: 3 },
        tip(`${labels[place]}, ${name}: ${format(value)}`),
      );
    return [
      band && svg("polygon", { class: "bar range", points: [...points(band.high), ...points(band.low).reverse()] }),
      series.map(({ name, colour, values: list }) => [
        svg("polyline", { class: `line ${colour}`, points: points(list) }),
        list.map((value, place) => value !== null && dot(name, colour, value, place)),
      ]),
    ];
  });
}

function seriesChart(options, marks) {
  const { title, description, across, labels, series, format, extent, whole } = options;
  const { legend = series, tabled = series, tickFormat = format } = options;
  const columns = tabled.map(({ name, values }) => ({ title: name, numeric: true, cell: (at) => format(values[at]) }));
  function draw(width, height) {
    const area = plotArea(width, height);
    const slot = (area.right - area.left) / labels.length;
    const x = (place) => area.left + slot * (place + 0.5);
    const y = scale(extent, area.bottom, area.top, { whole });
    const every = Math.ceil(LABEL_WIDTH / slot);
    const named = labels.map((text, at) => (labels.length - 1 - at) % every === 0 && label(x(at), height - 6, text));
    return [gridLines(area, y, tickFormat), named, marks(x, y, slot)];
  }
  const figures = table(title, [{ title: across, cell: (at) => labels[at] }, ...columns], [...labels.keys()]);
  return chart({ title, description, legend, draw, table: figures });
}
