// What came of a case: the sheet that is signed and printed, and the ways in which the signer can settle a fact.

import { checklist } from "../shared/checklist.js";
import { openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { day, inWords, moment } from "../shared/format.js";
import { field, select } from "../shared/forms.js";
import { button, facts, lines, notice, toast } from "../shared/widgets.js";
import { factField } from "./fact-fields.js";
import { cardHead } from "./layout.js";

export function sheet(review, { request, as_of, signer, updated_at, checked_on }) {
  const questions = review.gaps.map((gap) => h("li", {}, `${gap.question} (${gap.criteria.join(", ")})`));
  const judged = as_of ?? (signer && checked_on);
  const about = facts([
    ["Patient", review.patient || "Not named"],
    ["Requested", request || "Not given"],
    ["Judged as of", judged ? day(judged) : new Date().toLocaleDateString(undefined, { dateStyle: "medium" })],
    ["Signed by", signer ? `${signer}, ${moment(updated_at)}` : "Nobody yet: this is a draft"],
  ]);
  return h(
    "div",
    { class: "stack sheet" },
    h("section", { class: "card" }, about),
    checklist(review),
    questions.length > 0 && notice("warn", h("b", {}, "Still to find out"), h("ul", { class: "bullets" }, questions)),
  );
}

export function draftCard(review) {
  const draft = lines(review.draft);
  async function copy() {
    getSelection().selectAllChildren(draft);
    await navigator.clipboard?.writeText(review.draft); // missing on plain HTTP
    toast(navigator.clipboard ? "Draft copied." : "The draft is selected. Press Ctrl+C to copy it.");
  }
  return h("section", { class: "card stack tight draft" }, cardHead("Draft", button("Copy", copy)), draft);
}

/** rule(rulings) checks the case again under those. */
export function rulingsCard(policy, review, rulings, rule) {
  const offered = review.suggestions.map(({ text, quote, reason, reading }) =>
    h(
      "div",
      { class: "stack tight" },
      h("b", {}, text),
      h("p", { dir: "auto" }, h("q", {}, quote)),
      h("small", {}, `Not counted: ${reason}.`),
      h(
        "div",
        { class: "row" },
        button("Confirm", () => rule([...rulings, reading]), { "aria-label": `Confirm ${text}` }),
      ),
    )
  );
  const made = rulings.map((ruling) => {
    const label = policy.facts.find(({ name }) => name === ruling.fact).label;
    const values = ruling.values.map((value) => ({ true: "yes", false: "no" })[value] ?? value).join(", ");
    const text = `${inWords(label)}: ${ruling.holds === false ? "no " : ""}${values}`;
    const undo = () => rule(rulings.filter((other) => other !== ruling));
    return h("li", {}, text, " ", button("Undo", undo, { class: "link", "aria-label": `Undo ${text}` }));
  });
  const overrule = button(
    "Overrule a value",
    () => openOverrule(policy, review, (more) => rule([...rulings, ...more])),
  );
  return h(
    "section",
    { class: "card stack suggestions" },
    cardHead("For you to settle", overrule),
    offered,
    made.length > 0 && h("div", {}, h("b", {}, "Settled by you"), h("ul", { class: "bullets" }, made)),
  );
}

function openOverrule(policy, review, onRuled) {
  const tested = policy.facts.filter(({ name }) => review.criteria.some(({ fact }) => fact === name));
  const choice = select(tested.map(({ label }, place) => [place, inWords(label)]));
  const slot = h("div");
  let control;

  function draw() {
    control = factField({ ...tested[choice.value], takes_a_date: false });
    fill(slot, control.element);
  }

  async function onSubmit() {
    const [{ name, kind, choices }, value] = [tested[choice.value], control.read()];
    if (value === undefined) throw new Error("Give the value that is to count.");
    const said = review.criteria.flatMap((each) => (each.fact === name ? [...each.evidence, ...each.unused] : []));
    const settles = [...new Set(said.map(({ words }) => words))];
    const absent = kind === "set" ? choices.filter((each) => !value.includes(each)) : [];
    const rulings = [
      { fact: name, values: [value].flat(), holds: true, settles },
      { fact: name, values: absent, holds: false, settles },
    ];
    await onRuled(rulings.filter(({ values }) => values.length));
  }

  choice.addEventListener("change", draw);
  draw();
  const hint = "Your value takes the place of what the case says now, and the draft says so.";
  const dialog = { title: "Overrule a value", key: review.draft, submit: "Overrule", onSubmit, onDone() {} };
  openForm(dialog, field("Fact", choice, hint), slot);
}
