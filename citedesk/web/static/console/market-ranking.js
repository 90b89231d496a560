// A level's ranking, with search, a filter and sorting, and each space's move against another set of weights.

import { fill, h } from "../shared/dom.js";
import { figure, inWords } from "../shared/format.js";
import { checkbox, field, select } from "../shared/forms.js";
import { table } from "../shared/table.js";
import { badge, button } from "../shared/widgets.js";

export function rankingView({ unit, spaces: all }, level, open) {
  let spaces = all.filter((space) => space.level === level);
  let other = { name: "", byLabel: new Map() };
  const measures = [
    ["Score", "score", (space) => space.score],
    [unit ? `Size (${unit})` : "Size", "amount", (space) => space.value],
    ["Growth", "change", (space) => (space.new ? "new" : space.growth)],
    ...Object.keys(spaces[0].pillars).map((pillar) => [inWords(pillar), "score", (space) => space.pillars[pillar]]),
  ];
  const widest = Object.keys(spaces[0].within)[0];
  const groups = [...new Set(spaces.map((space) => space.within[widest]))].filter(Boolean).sort();
  const search = h("input", { type: "search" });
  const group = select([["", "All"], ...groups.map((name) => [name, name])]);
  const order = select(measures.map(([title], place) => [place, title]));
  const lowestFirst = checkbox("Lowest first");
  const rows = h("div");

  function columns() {
    const numeric = (title, format, read) => ({ title, numeric: true, cell: (space) => figure(read(space), format) });
    const there = (space) => other.byLabel.get(space.label) ?? space;
    const differs = spaces.some((space) => Math.abs(there(space).score - space.score) > 1e-6);
    const name = (space) => button(space.label, () => open(space.label), { class: "link" });
    const beside = [
      numeric(`Rank, ${other.name}`, "count", (space) => there(space).rank),
      numeric(`Score, ${other.name}`, "score", (space) => there(space).score),
    ];
    const [score, ...rest] = measures.map((measure) => numeric(...measure));
    return [
      numeric("Rank", "count", (space) => space.rank),
      { title: "Space", cell: (space) => [name(space), " ", movement(there(space).rank - space.rank)] },
      score,
      ...(differs ? beside : []),
      ...rest,
    ];
  }

  function draw() {
    const [read, sign] = [measures[order.value][2], lowestFirst.input.checked ? 1 : -1];
    const isKnown = (space) => typeof read(space) === "number";
    const fitting = spaces
      .filter((space) => space.label.toLowerCase().includes(search.value.trim().toLowerCase()))
      .filter((space) => !group.value || space.within[widest] === group.value)
      .sort((a, b) => Number(isKnown(b)) - Number(isKnown(a)) || sign * (read(a) - read(b)) || 0);
    const none = h("p", { class: "muted" }, "No space of this level fits.");
    fill(rows, fitting.length ? table("Ranking", columns(), fitting, { pageSize: 10 }) : none);
  }

  const filters = [
    field("Search", search),
    groups.length > 1 && field(inWords(widest), group),
    field("Sort by", order),
  ];
  const controls = h("div", { class: "row filters", oninput: draw }, filters, lowestFirst.element);
  return {
    element: h("div", { class: "stack tight" }, controls, rows),
    show(ranked) {
      spaces = ranked;
      draw();
    },
    compare(name, ranked) {
      other = { name, byLabel: new Map(ranked.map((space) => [space.label, space])) };
      draw();
    },
  };
}

function movement(places) {
  return places !== 0 && (places > 0 ? badge("good", `up ${places}`) : badge("plain", `down ${-places}`));
}
