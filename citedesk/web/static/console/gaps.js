import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { count, moment, number } from "../shared/format.js";
import { table } from "../shared/table.js";
import { button, fold } from "../shared/widgets.js";
import { openAnswerForm } from "./answer-form.js";
import { actions, download, empty, heading, traceLink } from "./layout.js";

export async function gapsView({ refresh }) {
  const gaps = await get("/gaps");
  const answerButton = ({ question }) => button("Write an answer", () => openAnswerForm({ question }, refresh));
  const columns = [
    { title: "Question", cell: wordings },
    { title: "Times asked", numeric: true, cell: (gap) => number(gap.count) },
    { title: "Thumbs down", numeric: true, cell: (gap) => number(gap.thumbs_down) },
    { title: "Last asked", cell: (gap) => traceLink(gap.trace_id, moment(gap.last_asked)) },
    { title: "Action", cell: (gap) => actions(answerButton(gap)) },
  ];
  return [
    heading("Gaps", "What people asked and did not get, grouped by meaning.", download("/gaps?format=csv")),
    gaps.length
      ? table("Gaps", columns, gaps, { stacked: true })
      : empty("No gaps", "Unanswered and thumbed-down questions gather here, the most asked first."),
  ];
}

function wordings({ question, wordings: all }) {
  const others = all.slice(1).map((wording) => h("li", { dir: "auto" }, wording));
  return [
    h("b", { dir: "auto" }, question),
    others.length > 0 && fold(count(others.length, "other wording"), h("ul", { class: "bullets" }, others)),
  ];
}
