// How far each leading space's rank moves when the weights do.

import { svg } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { table } from "../shared/table.js";
import { chart, label, linear, tip } from "./frame.js";

const MOST_ROWS = 10;
const TITLE = "Sensitivity";

export function rankRanges(spaces) {
  const rows = spaces.filter((space) => space.sensitivity).slice(0, MOST_ROWS);
  const columns = [
    { title: "Space", cell: (space) => space.label },
    { title: "Rank", numeric: true, cell: (space) => space.rank },
    { title: "Best", numeric: true, cell: (space) => space.sensitivity.best_rank },
    { title: "Worst", numeric: true, cell: (space) => space.sensitivity.worst_rank },
    { title: "Runs in the top five", numeric: true, cell: (space) => percent(space.sensitivity.top_five_share) },
  ];

  function draw(width, height) {
    const left = Math.min(170, width * 0.42);
    const worst = Math.max(2, ...rows.map((space) => space.sensitivity.worst_rank));
    const x = linear(1, worst, left + 12, width - 14);
    const step = Math.ceil(worst / 6);
    const ticks = Array.from({ length: Math.ceil(worst / step) }, (_, index) => 1 + index * step);
    const grid = ticks.map((rank) => [
      svg("line", { class: "grid", x1: x(rank), x2: x(rank), y1: 4, y2: height - 24 }),
      label(x(rank), height - 6, rank),
    ]);
    const lines = rows.map(({ label: name, rank, sensitivity: { best_rank: best, worst_rank: last } }, index) => {
      const y = 4 + ((index + 0.5) * (height - 28)) / rows.length;
      return svg(
        "g",
        {},
        tip(`${name}: rank ${rank}, between ${best} and ${last}`),
        label(left, y + 4, shortened(name, Math.floor(left / 6.8)), "end"),
        svg("rect", { class: "bar range", x: x(best) - 5, y: y - 5, width: x(last) - x(best) + 10, height: 10, rx: 5 }),
        svg("circle", { class: "dot first", cx: x(rank), cy: y, r: 5 }),
      );
    });
    return [grid, lines];
  }

  return chart({
    title: TITLE,
    description: "Each leader's rank under the weights above, and how far it moves when they are varied.",
    legend: [
      { name: "Rank", colour: "first" },
      { name: "Best to worst", colour: "range" },
    ],
    height: 280,
    table: table(TITLE, columns, rows),
    draw,
  });
}

const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
