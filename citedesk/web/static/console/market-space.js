// One space: its forecast, the make-up of its score, its competitors and its signals.

import { lineChart } from "../charts/series.js";
import { get } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { compact, figure, inWords, percent } from "../shared/format.js";
import { openSource } from "../shared/source.js";
import { table } from "../shared/table.js";
import { badge, button, facts } from "../shared/widgets.js";

const breakdownColumns = (titles) => [
  { title: "Pillar", cell: (line) => inWords(line.pillar) },
  { title: "Measure", cell: (line) => inWords(titles[line.metric] ?? "signals") },
  { title: "Points", numeric: true, cell: (line) => figure(line.points, "score") },
];
const COMBINATIONS = [
  { title: "Name", cell: (space) => space.label },
  { title: "Size", numeric: true, cell: (space) => figure(space.value, "amount") },
];
const COMPETITORS = [
  { title: "Name", cell: (player) => [player.name, " ", player.own && badge("good", "Ours")] },
  { title: "Sales", numeric: true, cell: (player) => figure(player.value, "amount") },
  { title: "Share", numeric: true, cell: (player) => figure(player.share, "share") },
];

export function forecastChart({ label, history, forecast, backtest }, unit) {
  const past = Object.values(history);
  // The forecast starts from the last actual value, so that the lines meet.
  const ahead = (key) => [...past.slice(1).map(() => null), past.at(-1), ...forecast.map((point) => point[key])];
  const tested = backtest ? ` Tried on the last period, it was off by ${percent(backtest.error, 1)}.` : "";
  return lineChart({
    title: `Forecast: ${label}`,
    description: `Size${unit ? ` in ${unit}` : ""}.${tested}`,
    across: "Period",
    labels: [...Object.keys(history), ...forecast.map((point) => point.period)],
    format: (value) => figure(value, "amount"),
    tickFormat: compact,
    series: [
      { name: "Forecast", colour: "second", values: ahead("value") },
      { name: "Actual", colour: "first", values: [...past, ...forecast.map(() => null)] },
    ],
    band: { name: "Range", low: ahead("low"), high: ahead("high") },
  });
}

export async function openSpace({ label, level }, unit, titles) {
  const { space, breakdown, competitors, signals, combinations, total } = await get(
    `/market/space?${new URLSearchParams({ label, level })}`,
  );
  const part = (title, rows, content) => rows.length > 0 && [h("h3", {}, title), content];
  const signalLine = ({ file: source, title, direction, published }) =>
    h(
      "li",
      {},
      button(title, () => openSource({ source }), { class: "link" }),
      h("small", {}, ` ${direction}, ${published}`),
    );
  openDialog(
    "drawer",
    space.label,
    facts([
      ["Size", `${figure(space.value, "amount")} ${unit}`],
      ...(combinations.length ? [["With its combinations", `${figure(total, "amount")} ${unit}`]] : []),
      ["Growth", figure(space.new ? "new" : space.growth, "change")],
      ["Our share", figure(space.company_share, "share")],
    ]),
    h("a", { href: `#market/${encodeURIComponent(level)}:${encodeURIComponent(label)}`, target: "_blank" }, "Own link"),
    space.forecast.length > 0 && forecastChart(space, unit),
    part(
      `Score: ${figure(space.score, "score")}`,
      breakdown,
      table("Score", breakdownColumns(titles), breakdown),
    ),
    part("Combinations", combinations, table("Combinations", COMBINATIONS, combinations, { pageSize: 5 })),
    part("Competitors", competitors, table("Competitors", COMPETITORS, competitors, { pageSize: 10 })),
    part("Signals", signals, h("ul", { class: "stack tight" }, signals.map(signalLine))),
  );
}
