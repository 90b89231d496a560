import { get, post, send } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { day, inWords, number, percent } from "../shared/format.js";
import { field, select } from "../shared/forms.js";
import { openSource } from "../shared/source.js";
import { badge, button, notice } from "../shared/widgets.js";
import { interval } from "./activity.js";
import { actions, cardHead, cards, empty, heading, quotation, tiles, traceLink } from "./layout.js";

const DAY_MS = 86400000;
const WEEKS = 12;
const after = (date, days) => new Date(+new Date(date) + days * DAY_MS).toISOString().slice(0, 10);

/** The argument is a day of the week to show. */
export async function sampleView({ me, argument }) {
  const { week, answers } = await get(`/sample${argument ? `?week=${encodeURIComponent(argument)}` : ""}`);
  const [figures, outcome] = [h("div", { role: "status" }), h("div", { class: "optional", role: "status" })];
  async function measure() {
    const { total } = await get(`/report?first=${week}&last=${after(week, 6)}`);
    const marked = answers.filter((answer) => answer.is_right !== null).length;
    fill(
      figures,
      tiles([
        ["Marked", `${number(marked)} of ${number(answers.length)}`, `drawn from ${number(total.answered)} given`],
        ["Measured right", percent(total.right?.value), interval(total.right)],
      ]),
    );
  }
  await measure();
  return [
    heading(
      "Weekly sample",
      "Answers drawn at random. Your marks measure how many are right.",
      weekChoice(week),
      me.role === "admin" && button("Calibrate on the marks", () => calibrate(outcome)),
    ),
    outcome,
    figures,
    answers.length
      ? cards(answers, (answer) => answerCard(answer, measure))
      : empty("No answers in this week", "Answers about a person are not stored, so they are never drawn."),
  ];
}

function weekChoice(week) {
  const monday = after(Date.now(), -((new Date().getUTCDay() + 6) % 7));
  const weeks = new Set([...Array.from({ length: WEEKS }, (_, back) => after(monday, -7 * back)), week]);
  const choice = select(
    [...weeks].map((each) => [each, `Week of ${day(each)}`]),
    week,
    {
      "aria-label": "Week",
      onchange: () => (location.hash = `sample/${choice.value}`),
    },
  );
  return choice;
}

function answerCard(answer, measure) {
  const choices = new Map([true, false].map((right) => [right, button(right ? "Right" : "Wrong", () => mark(right))]));
  const draw = () => choices.forEach((element, right) => (element.ariaPressed = String(answer.is_right === right)));
  async function mark(choice) {
    const right = answer.is_right === choice ? null : choice;
    await send("PUT", `/sample/${answer.trace_id}`, { right });
    answer.is_right = right;
    draw();
    await measure();
  }
  draw();
  const sources = answer.citations
    .filter((citation) => citation.kind === "documents")
    .map((citation) => button(citation.locator || citation.source, () => openSource(citation), { class: "link" }));
  return [
    cardHead(answer.resolved ?? answer.question, answer.certainty && badge("plain", inWords(answer.certainty))),
    quotation(answer.answer),
    h("div", { class: "row" }, sources, traceLink(answer.trace_id)),
    actions([...choices.values()]),
  ];
}

function calibrate(outcome) {
  const rate = select(
    [0.05, 0.1, 0.2].map((share) => [share, percent(share)]),
    0.1,
  );
  const tally = ({ right, wrong, declined }) => `${right} right, ${wrong} wrong, ${declined} declined`;
  openForm(
    {
      title: "Calibrate on the marks",
      submit: "Calibrate",
      onSubmit: () => post("/sample/calibrate", { error_rate: Number(rate.value) }),
      onDone: ({ before, after: now }) =>
        fill(outcome, notice("good", `Calibrated. Before: ${tally(before)}. Now: ${tally(now)}.`)),
    },
    h(
      "p",
      {},
      "The desk asks the marked questions of every week again, and refits when it answers. That takes a second or so each.",
    ),
    field(
      "Answers that may be wrong",
      rate,
      "A lower share makes it decline more. Whoever runs the server can undo it.",
    ),
  );
}
