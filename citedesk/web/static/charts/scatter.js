// Size against growth.

import { svg } from "../shared/dom.js";
import { compact, figure, percent } from "../shared/format.js";
import { table } from "../shared/table.js";
import { chart, gridLines, label, linear, plotArea, scale, tip } from "./frame.js";

const MOST_POINTS = 200;
const LEADERS = 5;
const OUTLYING = 0.03; // the share of points at each end of the growth axis that may not stretch it
const TITLE = "Size against growth";
const COLUMNS = [
  { title: "Space", cell: (space) => space.label },
  { title: "Size", numeric: true, cell: (space) => figure(space.value, "amount") },
  { title: "Growth", numeric: true, cell: (space) => figure(space.growth, "change") },
];

/** spaces: by rank. */
export function sizeAgainstGrowth(spaces, unit) {
  const points = spaces.filter((space) => space.growth !== null && space.value > 0).slice(0, MOST_POINTS);
  const leaders = points.filter((space) => space.rank <= LEADERS);
  const growths = points.map((space) => space.growth).sort((one, other) => one - other);
  const skipped = Math.floor(OUTLYING * points.length);
  const extent = [...growths.slice(skipped, growths.length - skipped), ...leaders.map((space) => space.growth)];

  function draw(width, height) {
    const area = plotArea(width, height);
    const powers = points.map((space) => Math.log10(space.value));
    const [low, high] = [Math.floor(Math.min(...powers)), Math.floor(Math.max(...powers)) + 1];
    const x = linear(low, high, area.left, area.right);
    const y = scale(extent, area.bottom, area.top);
    const ticks = Array.from({ length: high - low + 1 }, (_, index) => low + index);
    const dots = points.map((space, index) => {
      const [cx, cy] = [x(powers[index]), Math.min(Math.max(y(space.growth), area.top), area.bottom)];
      const isLeader = leaders.includes(space);
      return svg(
        "g",
        { class: isLeader ? "leader" : "rest" },
        tip(`${space.label}: ${figure(space.value, "amount")} ${unit}, ${figure(space.growth, "change")}`),
        svg("circle", { class: "dot", cx, cy, r: isLeader ? 9 : 4 }),
        isLeader && label(cx, cy + 4, space.rank),
      );
    });
    return [
      gridLines(area, y, percent),
      ticks.map((power) => label(x(power), height - 6, compact(10 ** power))),
      dots.reverse(),
    ];
  }

  return chart({
    title: TITLE,
    description: `Size${unit ? ` (${unit})` : ""} runs across, on a log scale. Growth beyond the axis sits on its edge.`,
    legend: leaders.map((space) => ({ name: `${space.rank}. ${space.label}` })),
    height: 280,
    table: table(TITLE, COLUMNS, points),
    draw: (width, height) => points.length > 0 && draw(width, height),
  });
}
