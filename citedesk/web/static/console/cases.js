// A case form, and the draft that comes of it. Nothing here is stored.

import { get, post } from "../shared/api.js";
import { checklist } from "../shared/checklist.js";
import { fill, h } from "../shared/dom.js";
import { field, form, select } from "../shared/forms.js";
import { announce, button, fold, lines, notice, toast } from "../shared/widgets.js";
import { factField } from "./fact-fields.js";
import { cardHead, empty, heading } from "./layout.js";

const CASE_FILES = ".json,.txt,.md,.pdf,.docx,.doc,.odt,.rtf,.png,.jpg,.jpeg,.tif,.tiff";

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
  const file = h("input", { type: "file", accept: CASE_FILES, multiple: true });
  const asOf = h("input", { type: "date" });
  let edits = 0;
  let confirmed = [];

  // A draft must never stand beside facts that it was not made from.
  function clearResult() {
    edits += 1;
    confirmed = [];
    fill(result, empty("The draft appears here", "Give what is known, and leave the rest empty."));
  }

  async function check(readings) {
    const asked = edits;
    const facts = Object.fromEntries(fields.map(({ name, read }) => [name, read()]));
    const files = await Promise.all([...file.files].map(attached));
    const given = { facts, note: note.value, files, confirmed: readings };
    const review = await post("/review", { policy: policy.id, case: given, as_of: asOf.value || null });
    if (asked !== edits) return;
    confirmed = readings;
    const confirm = ({ reading }) => check([...confirmed, reading]);
    fill(result, reviewView(review, files, confirm)).scrollIntoView({ block: "nearest" });
    announce(review.draft.split("\n")[0]);
  }

  const element = form(
    { submit: "Check the case", onSubmit: () => check([]), beside: button("Clear", refresh) },
    h(
      "div",
      { class: "fields" },
      fields.map((each) => each.element),
    ),
    field("Note", note, "The fields, the note and the files add up to one case."),
    fold(
      "Use a file, or another date",
      h(
        "div",
        { class: "stack" },
        field("Case file", file, "A FHIR R4 bundle, JSON facts, or a note as text, PDF, Word or a scan. Up to five."),
        field("Judge it as of", asOf, "Today, if left empty."),
      ),
    ),
  );
  element.addEventListener("input", clearResult);
  clearResult();
  return element;
}

function attached(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(",").at(-1) });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

function suggestionsView(suggestions, confirm) {
  const items = suggestions.map((suggestion) =>
    h(
      "div",
      { class: "stack tight" },
      h("b", {}, suggestion.text),
      h("p", { dir: "auto" }, h("q", {}, suggestion.quote)),
      h("small", {}, `Not counted: ${suggestion.reason}.`),
      h(
        "div",
        { class: "row" },
        button("Confirm", () => confirm(suggestion), { "aria-label": `Confirm ${suggestion.text}` }),
      ),
    )
  );
  return h("section", { class: "card stack suggestions" }, cardHead("For you to confirm"), items);
}

function reviewView(review, files, confirm) {
  const draft = lines(review.draft);
  async function copy() {
    getSelection().selectAllChildren(draft);
    await navigator.clipboard?.writeText(review.draft); // missing on plain HTTP
    toast(navigator.clipboard ? "Draft copied." : "The draft is selected. Press Ctrl+C to copy it.");
  }
  const questions = review.gaps.map((gap) => h("li", {}, `${gap.question} (${gap.criteria.join(", ")})`));
  return [
    files.length > 0 && notice("info", `Also read: ${files.map(({ name }) => name).join(", ")}.`),
    checklist(review),
    review.suggestions.length > 0 && suggestionsView(review.suggestions, confirm),
    questions.length > 0 && notice("warn", h("b", {}, "Still to find out"), h("ul", { class: "bullets" }, questions)),
    h("section", { class: "card stack tight draft" }, cardHead("Draft", button("Copy", copy)), draft),
  ];
}
