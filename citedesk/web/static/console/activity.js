import { barChart, lineChart } from "../charts/series.js";
import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { count, day, duration, number, percent } from "../shared/format.js";
import { select } from "../shared/forms.js";
import { heading, tiles } from "./layout.js";

const SPANS = ["7", "30", "90"];

export async function activityView({ argument }) {
  const span = SPANS.includes(argument) ? argument : "30";
  const days = await get(`/activity?days=${span}`);
  const sum = (key) => days.reduce((total, each) => total + each[key], 0);
  const choice = select(
    SPANS.map((each) => [each, `Last ${each} days`]),
    span,
    {
      "aria-label": "Period",
      onchange: () => (location.hash = `activity/${choice.value}`),
    },
  );
  const [settled, votes] = [sum("answered") + sum("unknown"), sum("thumbs_up") + sum("thumbs_down")];
  const latest = days.findLast((each) => each.questions);
  return [
    heading("Activity", "How much the desk is asked, and how well it does, by UTC day.", choice),
    tiles([
      ["Messages", number(sum("questions")), `in ${span} days`],
      ["Answer rate", percent(ratio(sum("answered"), settled)), `${number(sum("unknown"))} had no answer`],
      ["Found helpful", percent(ratio(sum("thumbs_up"), votes)), `of ${count(votes, "vote")}`],
      ["Median reply", duration(latest?.p50_ms), latest && `on ${day(latest.day)}`],
    ]),
    h("div", { class: "pair" }, charts(days)),
  ];
}

const ratio = (part, whole) => (whole ? part / whole : null);

function charts(days) {
  const shared = { across: "Day", labels: days.map((each) => day(each.day, { day: "numeric", month: "short" })) };
  const series = (name, colour, read) => ({ name, colour, values: days.map(read) });
  return [
    barChart({
      ...shared,
      title: "Volume",
      description: "Messages a day, by what came of them.",
      format: number,
      series: [
        series("Answered", "first", (each) => each.answered),
        series("No answer", "second", (each) => each.unknown),
        series("Asked back or refused", "rest", (each) => each.questions - each.answered - each.unknown),
      ],
    }),
    lineChart({
      ...shared,
      title: "Answer rate",
      description: "Of the questions that ended in an answer or in “I don't know”.",
      format: percent,
      extent: [1],
      series: [series("Answered", "first", (each) => ratio(each.answered, each.answered + each.unknown))],
    }),
    barChart({
      ...shared,
      title: "Feedback",
      description: "Thumbs a day.",
      format: number,
      series: [
        series("Helpful", "first", (each) => each.thumbs_up),
        series("Not helpful", "second", (each) => each.thumbs_down),
      ],
    }),
    lineChart({
      ...shared,
      title: "Latency",
      description: "Time to reply.",
      format: duration,
      extent: [10],
      series: [
        series("Median", "first", (each) => each.p50_ms),
        series("95th percentile", "second", (each) => each.p95_ms),
      ],
    }),
  ];
}
