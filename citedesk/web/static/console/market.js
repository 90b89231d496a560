// The market at #market/LEVEL, with one space open at #market/LEVEL:LABEL. The server keeps each person's weights.

import { rankRanges } from "../charts/ranges.js";
import { sizeAgainstGrowth } from "../charts/scatter.js";
import { get, put, remove } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { select } from "../shared/forms.js";
import { announce, fold, notice, toast } from "../shared/widgets.js";
import { download, heading } from "./layout.js";
import { rankingView } from "./market-ranking.js";
import { scenarioControls } from "./market-scenarios.js";
import { forecastChart, openSpace } from "./market-space.js";
import { weightSliders } from "./weights.js";

export async function marketView({ argument = "", refresh }) {
  const [asked, linked] = argument.split(":");
  const address = asked ? `/market?level=${asked}` : "/market";
  const [report, scenarios] = await Promise.all([get(address), get("/market/scenarios")]);
  // Asked for one level, the report holds that level's spaces under its real name, however it was spelt.
  const name = asked ? report.spaces[0].level : report.default_level;
  const levelIn = ({ levels }) => levels.find((each) => each.name === name);
  const open = (label) => openSpace({ label, level: name }, report.unit, report.titles);
  const [failure, pair, forecast] = [h("div", { class: "optional" }), h("div", { class: "pair" }), h("div")];
  const ranking = rankingView(report, name, open);
  const level = levelIn(report);
  let weights = level.weights;
  let changing = Promise.resolve(); // one change at a time, so that the last one is the one that is kept

  function draw(fresh) {
    const spaces = fresh.spaces.filter((space) => space.level === name);
    const scored = spaces.filter((space) => space.rank !== null);
    weights = levelIn(fresh).weights;
    ranking.show(spaces);
    fill(failure);
    fill(pair, sizeAgainstGrowth(scored, report.unit), rankRanges(spaces));
    fill(forecast, spaces[0]?.forecast.length > 0 && forecastChart(spaces[0], report.unit));
    return scored;
  }

  function reweigh(chosen) {
    changing = changing
      .then(async () => {
        await put("/market/weights", { weights: chosen });
        const [first] = draw(await get(`/market?${new URLSearchParams({ level: name })}`));
        if (first) announce(`Ranked again. First is ${first.label}.`);
      })
      .catch((error) => fill(failure, notice("bad", error.message)));
  }

  async function use(chosen) {
    await changing;
    await (chosen ? put("/market/weights", { weights: chosen }) : remove("/market/weights"));
    await refresh();
  }

  const current = () => changing.then(() => weights);
  const controls = scenarioControls({ report, level, scenarios, current, use, refresh, onCompared: ranking.compare });
  draw(report);
  await controls.compare();
  if (linked) open(decodeURIComponent(linked)).catch((error) => toast(error.message, "bad"));
  const choice = select(
    report.levels.map((each) => [each.name, `By ${each.name.replaceAll("_", " ")}`]),
    name,
    { "aria-label": "Level", onchange: () => (location.hash = `market/${encodeURIComponent(choice.value)}`) },
  );
  const remarks = [...report.notes, ...report.left_out].map((remark) => h("li", {}, h("small", {}, remark)));
  const about = `${level.scored} of ${level.spaces} spaces are large enough to score. From ${report.source}.`;
  const exporter = download(`/market/export?${new URLSearchParams({ level: name })}`, "Export workbook");
  return [
    heading("Market", about, choice, exporter),
    weightSliders(level.weights, reweigh, () => use(null), controls.element, failure),
    ranking.element,
    pair,
    forecast,
    remarks.length > 0 && fold("Notes on the data", h("ul", { class: "bullets" }, remarks)),
  ];
}
