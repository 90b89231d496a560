// The form of one case. Each control writes its own part of `work`, so what the form cannot show is left as it is.

import { fill, h } from "../shared/dom.js";
import { field, form, select } from "../shared/forms.js";
import { button, fold, toast } from "../shared/widgets.js";
import { factField } from "./fact-fields.js";

const CASE_FILES = ".json,.txt,.md,.pdf,.docx,.doc,.odt,.rtf,.png,.jpg,.jpeg,.tif,.tiff";
const SEXES = [
  ["", "Not given"],
  ["female", "Female"],
  ["male", "Male"],
];

export function caseForm(policy, work, { onEdit, onSubmit, beside }) {
  const given = work.case;
  [given.patient, given.facts, given.files] = [given.patient ?? {}, given.facts ?? {}, given.files ?? []];

  function bound(owner, key, control) {
    control.value = owner[key] ?? "";
    control.addEventListener("input", () => (owner[key] = control.value || undefined));
    return control;
  }

  const facts = policy.facts.map((fact) => {
    const { element, read } = factField(fact, given.facts[fact.name]);
    element.addEventListener("input", () => (given.facts[fact.name] = read()));
    return element;
  });
  const text = (attributes) => h("input", { dir: "auto", autocomplete: "off", maxlength: 200, ...attributes });
  const files = filesField(given, onEdit);
  const more = fold(
    "Use a file, or another date",
    h(
      "div",
      { class: "stack" },
      files.element,
      field("Judge it as of", bound(work, "as_of", text({ type: "date" })), "Today, if left empty."),
    ),
  );
  more.open = given.files.length > 0 || Boolean(work.as_of);
  const element = form(
    { submit: "Check the case", onSubmit: () => files.read().then(onSubmit), beside },
    h(
      "div",
      { class: "fields" },
      field("Patient's name", bound(given.patient, "name", text())),
      field("Patient's number", bound(given.patient, "id", text())),
      field("Date of birth", bound(given.patient, "born", text({ type: "date" }))),
      field("Sex", bound(given.patient, "sex", select(SEXES))),
      field("Drug or service requested", bound(work, "request", text())),
      facts,
    ),
    field(
      "Note",
      bound(given, "note", h("textarea", { rows: 3, dir: "auto" })),
      "The fields, the note and the files add up to one case, of one patient.",
    ),
    more,
  );
  element.addEventListener("input", onEdit);
  return element;
}

function filesField(given, onEdit) {
  const input = h("input", { type: "file", accept: CASE_FILES, multiple: true, onchange: add });
  const list = h("ul", { class: "stack tight optional" });
  let reading = Promise.resolve();

  function add() {
    const chosen = Promise.all([...input.files].map(attached));
    reading = Promise.all([chosen, reading])
      .then(([files]) => change([...given.files.filter(({ name }) => !files.some((f) => f.name === name)), ...files]))
      .catch((error) => toast(error.message, "bad"));
    input.value = "";
  }

  function change(files) {
    given.files = files;
    draw();
    onEdit();
  }

  function draw() {
    const line = (file) => {
      const drop = () => change(given.files.filter((other) => other !== file));
      return h(
        "li",
        {},
        file.name,
        " ",
        button("Remove", drop, { class: "link", "aria-label": `Remove ${file.name}` }),
      );
    };
    fill(list, given.files.map(line));
  }

  draw();
  const hint = "A FHIR R4 bundle, JSON facts, or a note as text, PDF, Word or a scan. Up to five.";
  return { element: [field("Case file", input, hint), list], read: () => reading };
}

function attached(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(",").at(-1) });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}
