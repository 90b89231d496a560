// Size against growth.

import { svg } from "../shared/dom.js";
import { compact, figure, percent } from "../shared/format.js";
import { table } from "../shared/table.js";
import { chart, gridLines, label, linear, plotArea, scale, shortened, tip } from "./frame.js";

const MOST_POINTS = 200;
const LEADERS = 5;
const TITLE = "Size against growth";

/** spaces: by rank. */
export function sizeAgainstGrowth(spaces, unit) {
  const points = spaces.filter((space) => space.growth !== null && space.value > 0).slice(0, MOST_POINTS);
  const isLeader = (space) => space.rank <= LEADERS;
  const columns = [
    { title: "Space", cell: (space) => space.label },
    { title: "Size", numeric: true, cell: (space) => figure(space.value, "amount") },
    { title: "Growth", numeric: true, cell: (space) => figure(space.growth, "change") },
  ];

  function draw(width, height) {
    const area = plotArea(width, height);
    const powers = points.map((space) => Math.log10(space.value));
    const [low, high] = [Math.floor(Math.min(...powers)), Math.floor(Math.max(...powers)) + 1];
    const x = linear(low, high, area.left, area.right);
    const y = scale(points.map((space) => space.growth), area.bottom, area.top);
    const ticks = Array.from({ length: high - low + 1 }, (_, index) => low + index);
    const placed = points.map((space, index) => ({ space, cx: x(powers[index]), cy: y(space.growth) }));
    const dots = placed.map(({ space, cx, cy }) =>
      svg(
        "circle",
        { class: `dot ${isLeader(space) ? "first" : "rest"}`, cx, cy, r: isLeader(space) ? 6 : 4 },
        tip(`${space.label}: ${figure(space.value, "amount")} ${unit}, ${figure(space.growth, "change")}`),
      ),
    );
    return [
      gridLines(area, y, percent),
      ticks.map((power) => label(x(power), height - 6, compact(10 ** power))),
      dots.reverse(),
      names(placed.filter(({ space }) => isLeader(space)), width),
    ];
  }

  return chart({
    title: TITLE,
    description: `Size${unit ? ` in ${unit}` : ""} runs across, on a log scale; growth runs up.`,
    legend: [
      { name: "Top five", colour: "first" },
      { name: "Others", colour: "rest" },
    ],
    height: 280,
    table: table(TITLE, columns, points),
    draw: (width, height) => points.length > 0 && draw(width, height),
  });
}

/** Beside their dots, and moved down where they would be written over each other. */
function names(placed, width) {
  const taken = [];
  return placed
    .sort((one, other) => one.cy - other.cy)
    .map(({ space, cx, cy }) => {
      const text = shortened(space.label, 20);
      const length = 6.5 * text.length;
      const left = cx + 10 + length > width ? cx - 10 - length : cx + 10;
      const above = taken.filter((other) => left < other.right && other.left < left + length);
      const line = Math.max(cy + 4, ...above.map((other) => other.line + 14));
      taken.push({ left, right: left + length, line });
      const name = left > cx ? label(left, line, text, "start") : label(cx - 10, line, text, "end");
      name.classList.add("name");
      return name;
    });
}
