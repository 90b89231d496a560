import { rankRanges } from "../charts/ranges.js";
import { sizeAgainstGrowth } from "../charts/scatter.js";
import { get, post } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { figure, inWords } from "../shared/format.js";
import { select } from "../shared/forms.js";
import { table } from "../shared/table.js";
import { announce, badge, button, fold, notice } from "../shared/widgets.js";
import { download, heading } from "./layout.js";
import { forecastChart, openSpace } from "./market-space.js";
import { weightSliders } from "./weights.js";

export async function marketView({ argument }) {
  const report = await get(argument ? `/market?level=${argument}` : "/market");
  const level = report.levels.find(
    ({ name }) => name === (argument ? decodeURIComponent(argument) : report.default_level),
  );
  const ownRanking = report.spaces.filter((space) => space.level === level.name);
  const [ranking, pair, forecast] = [h("div"), h("div", { class: "pair" }), h("div")];
  const sensitivity = rankRanges(ownRanking);
  let latest = 0;

  function draw(spaces) {
    const scored = spaces.filter((space) => space.rank !== null);
    fill(ranking, table("Ranking", columns(ownRanking, report.unit), spaces, { pageSize: 10 }));
    fill(pair, sizeAgainstGrowth(scored, report.unit), sensitivity);
    fill(forecast, spaces[0]?.forecast.length > 0 && forecastChart(spaces[0], report.unit));
  }

  async function reweigh(weights) {
    const turn = ++latest;
    try {
      const spaces = weights ? (await post("/market/scores", { level: level.name, weights })).spaces : ownRanking;
      if (turn !== latest) return;
      draw(spaces);
      announce(`Ranked again. First is ${spaces[0].label}.`);
    } catch (error) {
      fill(ranking, notice("bad", error.message));
    }
  }

  draw(ownRanking);
  const choice = select(
    report.levels.map(({ name }) => [name, `By ${name.replaceAll("_", " ")}`]),
    level.name,
    {
      "aria-label": "Level",
      onchange: () => (location.hash = `market/${encodeURIComponent(choice.value)}`),
    },
  );
  const remarks = [...report.notes, ...report.left_out].map((remark) => h("li", {}, h("small", {}, remark)));
  const about = `${level.scored} of ${level.spaces} spaces are large enough to score. From ${report.source}.`;
  return [
    heading(
      "Market",
      about,
      choice,
      download(`/market/export?level=${encodeURIComponent(level.name)}`, "Export workbook"),
    ),
    weightSliders(level.weights, reweigh),
    ranking,
    pair,
    forecast,
    remarks.length > 0 && fold("Notes on the data", h("ul", { class: "bullets" }, remarks)),
  ];
}

function columns(ownRanking, unit) {
  const ownRanks = new Map(ownRanking.map((space) => [space.label, space.rank]));
  const numeric = (title, format, read) => ({ title, numeric: true, cell: (space) => figure(read(space), format) });
  const open = (space) => button(space.label, () => openSpace(space, unit), { class: "link" });
  return [
    numeric("Rank", "count", (space) => space.rank),
    { title: "Space", cell: (space) => [open(space), " ", movement(ownRanks.get(space.label) - space.rank)] },
    numeric("Score", "score", (space) => space.score),
    numeric(unit ? `Size (${unit})` : "Size", "amount", (space) => space.value),
    numeric("Growth", "change", (space) => (space.new ? "new" : space.growth)),
    ...Object.keys(ownRanking[0]?.pillars ?? {}).map((pillar) =>
      numeric(inWords(pillar), "score", (space) => space.pillars[pillar]),
    ),
  ];
}

function movement(places) {
  return places !== 0 && (places > 0 ? badge("good", `up ${places}`) : badge("plain", `down ${-places}`));
}
