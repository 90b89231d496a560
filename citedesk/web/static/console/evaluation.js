import { lineChart } from "../charts/series.js";
import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { count, moment, number, percent } from "../shared/format.js";
import { table } from "../shared/table.js";
import { badge, notice } from "../shared/widgets.js";
import { empty, heading, tiles } from "./layout.js";

const SHARES = {
  right: "Answered rightly",
  unanswered: "Left unanswered",
  declined: "Rightly declined",
  wrong: "Wrong, of answers given",
  sure: "Right and sure",
  sure_wrong: "Wrong, of sure answers",
};
const MISSES = [
  { title: "Question", cell: (miss) => h("b", {}, miss.question) },
  { title: "Grade", cell: (miss) => (miss.grade === "wrong" ? wrongBadge(miss) : badge("warn", "Unanswered")) },
  { title: "Expected", cell: (miss) => (miss.answerable ? miss.expected : "No answer") },
  { title: "The desk said", cell: (miss) => [miss.answer, h("small", {}, miss.sources.join(", "))] },
];

export async function evaluationView() {
  const report = await get("/evaluation");
  if (!report) {
    return [
      heading("Evaluation", "How the desk does on questions whose answers you know."),
      empty(
        "No evaluation yet",
        "Whoever runs the server can score the desk on a list of your questions. The result appears here.",
      ),
    ];
  }
  return [
    heading("Evaluation", `${count(report.cases, "case")} · model: ${report.model} · ${moment(report.finished)}`),
    report.degraded > 0 &&
    notice("warn", `The model failed on ${count(report.degraded, "case")}; the keyless answer stood in.`),
    tiles(Object.entries(SHARES).map(([key, name]) => [name, percent(report[key]?.value), remark(report[key])])),
    report.curve.length > 1 && curve(report.curve),
    report.misses.length
      ? h(
        "section",
        { class: "stack" },
        h("h2", {}, "Misses"),
        table("Misses", MISSES, report.misses, { stacked: true }),
      )
      : notice("good", "No case was missed."),
  ];
}

function wrongBadge({ certainty }) {
  return badge("bad", certainty === "sure" ? "Wrong, and sure" : "Wrong");
}

function remark(share) {
  if (!share) return "no such cases";
  return `${number(share.count)} of ${number(share.total)}\n95% interval: ${percent(share.low)}–${percent(share.high)}`;
}

function curve(points) {
  return lineChart({
    title: "Coverage and error",
    description: "How the desk would do if it answered only at each confidence or above.",
    across: "Confidence",
    labels: points.map((point) => number(point.confidence, 3)),
    format: percent,
    extent: [1],
    series: [
      { name: "Questions answered", colour: "first", values: points.map((point) => point.coverage) },
      { name: "Answers wrong", colour: "second", values: points.map((point) => point.error) },
    ],
  });
}
