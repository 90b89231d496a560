// A case form, and the draft that comes of it. Nothing here is stored.

import { get, post } from "../shared/api.js";
import { checklist } from "../shared/checklist.js";
import { fill, h } from "../shared/dom.js";
import { field, form, select } from "../shared/forms.js";
import { announce, button, fold, lines, notice, toast } from "../shared/widgets.js";
import { factField } from "./fact-fields.js";
import { cardHead, empty, heading } from "./layout.js";

export async function casesView({ argument, refresh }) {
  const policies = await get("/policies");
  const about = "Check a case against a policy. The result is a draft for a person to sign; nothing is stored.";
  if (!policies.length) return [heading("Case review", about), empty("This pack has no policies yet")];
  const policy = policies.find(({ id }) => encodeURIComponent(id) === argument) ?? policies[0];
  const choice = select(
    policies.map(({ id, title }) => [id, title]),
    policy.id,
    {
      "aria-label": "Policy",
      onchange: () => (location.hash = `cases/${encodeURIComponent(choice.value)}`),
    },
  );
  const result = h("div", { class: "stack" });
  return [
    heading("Case review", about, policies.length > 1 && choice),
    h(
      "div",
      { class: "pair" },
      h(
        "section",
        { class: "card stack" },
        h("div", {}, h("h2", {}, policy.title), h("small", {}, policy.notice)),
        caseForm(policy, result, refresh),
      ),
      result,
    ),
  ];
}

function caseForm(policy, result, refresh) {
  const fields = policy.facts.map((fact) => ({ name: fact.name, ...factField(fact) }));
  const note = h("textarea", { rows: 3, dir: "auto" });
  const file = h("input", { type: "file", accept: ".json,.txt,.md" });
  const asOf = h("input", { type: "date" });
  let edits = 0;

  // A draft must never stand beside facts that it was not made from.
  function clearResult() {
    edits += 1;
    fill(result, empty("The draft appears here", "Give what is known, and leave the rest empty."));
  }

  async function onSubmit() {
    const facts = Object.fromEntries(fields.map(({ name, read }) => [name, read()]));
    const given = file.files[0] ? await caseIn(file.files[0]) : { facts, note: note.value };
    const asked = edits;
    const review = await post("/review", { policy: policy.id, case: given, as_of: asOf.value || null });
    if (asked !== edits) return;
    fill(result, reviewView(review, file.files[0]?.name)).scrollIntoView({ block: "nearest" });
    announce(review.draft.split("\n")[0]);
  }

  const element = form(
    { submit: "Check the case", onSubmit, beside: button("Clear", refresh) },
    h(
      "div",
      { class: "fields" },
      fields.map((each) => each.element),
    ),
    field("Note", note, "Facts are also read from a typed note."),
    fold(
      "Use a file, or another date",
      h(
        "div",
        { class: "stack" },
        field("Case file", file, "A FHIR R4 bundle, JSON facts or a note. It is used in place of the fields above."),
        field("Judge it as of", asOf, "Today, if left empty."),
      ),
    ),
  );
  element.addEventListener("input", clearResult);
  clearResult();
  return element;
}

async function caseIn(file) {
  const text = (await file.text()).trim();
  if (!file.name.toLowerCase().endsWith(".json") && !text.startsWith("{")) return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${file.name} is not valid JSON (${error.message}). Correct it.`);
  }
}

function reviewView(review, fileName) {
  const draft = lines(review.draft);
  async function copy() {
    getSelection().selectAllChildren(draft);
    await navigator.clipboard?.writeText(review.draft); // missing on plain HTTP
    toast(navigator.clipboard ? "Draft copied." : "The draft is selected. Press Ctrl+C to copy it.");
  }
  const questions = review.gaps.map((gap) => h("li", {}, `${gap.question} (${gap.criteria.join(", ")})`));
  return [
    fileName && notice("info", `Read from ${fileName}.`),
    checklist(review),
    questions.length > 0 && notice("warn", h("b", {}, "Still to find out"), h("ul", { class: "bullets" }, questions)),
    h("section", { class: "card stack tight draft" }, cardHead("Draft", button("Copy", copy)), draft),
  ];
}
