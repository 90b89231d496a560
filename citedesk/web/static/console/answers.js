import { get, patch, remove } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count, moment } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { openSource } from "../shared/source.js";
import { badge, button, fold, notice, prose, toast } from "../shared/widgets.js";
import { openAnswerForm } from "./answer-form.js";
import { inWords } from "./applies-to.js";
import { actions, cardHead, cards, download, empty, heading, quotation } from "./layout.js";
import { nameOf } from "./names.js";

export async function answersView({ refresh }) {
  const answers = (await get("/answers")).sort((one, other) => other.needs_review - one.needs_review);
  return [
    heading(
      "Approved answers",
      "The desk gives these for their question and its paraphrases, and names who approved them.",
      download("/answers?format=csv"),
      button([icon("plus"), "New answer"], () => openAnswerForm({}, refresh), { class: "button primary" }),
    ),
    answers.length
      ? cards(answers, (answer) => answerCard(answer, refresh))
      : empty("No approved answers", "Approve one from a ticket or a gap, or write a new one."),
  ];
}

function answerCard(answer, refresh) {
  async function confirm() {
    await patch(`/answers/${answer.id}`, { revision: answer.revision });
    toast("Confirmed.");
    await refresh();
  }
  const changed = answer.changed_documents.map((source) =>
    button(source, () => openSource({ source }), { class: "link" })
  );
  return [
    cardHead(
      answer.question,
      answer.audience === "staff" && badge("plain", "Staff only"),
      inWords(answer.applies_to) && badge("plain", inWords(answer.applies_to)),
      answer.needs_review && badge("warn", "Needs review"),
    ),
    prose(answer.answer),
    h("small", {}, `Approved by ${nameOf(answer.approved_by)} · ${moment(answer.approved_at)}`),
    history(answer, refresh),
    answer.paused_for.length > 0 &&
    notice(
      "warn",
      `Not served until you confirm or edit it: what it rests on in ${answer.paused_for.join(", ")} has changed.`,
    ),
    changed.length > 0 && notice("warn", h("div", { class: "row" }, "Changed since it was approved:", changed)),
    answer.withheld_for.length > 0 &&
    notice("warn", `Withheld from users: it rests on ${answer.withheld_for.join(", ")}, which is for staff only.`),
    actions(
      answer.withheld_for.length > 0 && button("Release to everyone", () => release(answer, refresh)),
      answer.needs_review && button("Still right", confirm, { class: "button primary" }),
      button("Edit", () => openAnswerForm(answer, refresh)),
      button("Withdraw", () => withdraw(answer, refresh)),
    ),
  ];
}

function history({ id, revision, earlier, applies_to }, refresh) {
  const versions = earlier.map((old) => [
    quotation(old.answer),
    h(
      "div",
      { class: "row" },
      h("small", {}, `Approved by ${nameOf(old.approved_by)} · ${moment(old.approved_at)}`),
      button("Use this again", () => openAnswerForm({ ...old, id, revision, applies_to }, refresh), { class: "link" }),
    ),
  ]);
  return (
    earlier.length > 0 && fold(count(earlier.length, "earlier version"), h("div", { class: "stack tight" }, versions))
  );
}

function release({ id, revision, answer }, refresh) {
  const onSubmit = () => patch(`/answers/${id}`, { revision, release: true });
  openForm(
    { title: "Release this answer?", submit: "Release", onSubmit, onDone: refresh },
    quotation(answer),
    h("p", {}, "Every user who asks gets these words. The document stays for staff, and its history names you."),
  );
}

function withdraw(answer, refresh) {
  const onSubmit = () => remove(`/answers/${answer.id}?revision=${answer.revision}`);
  openForm(
    { title: "Withdraw this answer?", submit: "Withdraw", tone: "danger", onSubmit, onDone: refresh },
    quotation(answer.answer),
    h("p", {}, "The desk stops giving it at once. Those who got it are listed under Outdated answers."),
  );
}
