// A control for each fact of a policy: {element, read()}. An unanswered fact reads as undefined, never as "no".

import { h, newId } from "../shared/dom.js";
import { inWords } from "../shared/format.js";
import { checkbox, field, select } from "../shared/forms.js";

const YES_OR_NO = [
  ["", "Not known"],
  ["yes", "Yes"],
  ["no", "No"],
];

/** `given` is what the case holds for it. */
export function factField(fact, given) {
  const label = inWords(fact.label) + (fact.unit ? ` (${fact.unit})` : "");
  if (fact.kind === "set") return setField(fact, label, given);
  const choices = h(
    "datalist",
    { id: newId() },
    fact.choices.map((value) => h("option", { value: String(value) })),
  );
  const control = fact.kind === "boolean" ? select(YES_OR_NO, typed(given)) : h("input", {
    value: typed(given),
    inputmode: fact.kind === "number" && "decimal",
    list: fact.kind === "text" && choices.id,
    autocomplete: "off",
  });
  const element = field(label, control);
  element.append(choices);
  const read = () => control.value.trim() || undefined;
  if (!fact.takes_a_date) return { element, read };
  const date = h("input", { type: "date", value: given?.date });
  return {
    element: h("div", { class: "fields whole" }, element, field(`Date of ${fact.label}`, date)),
    read: () => read() && { value: read(), date: date.value || null },
  };
}

function typed(given) {
  if (Array.isArray(given)) return given.map(typed).join(", ");
  if (typeof given === "boolean") return given ? "yes" : "no";
  return given?.value === undefined ? String(given ?? "") : `${typed(given.value)} ${given.unit ?? ""}`.trim();
}

function setField(fact, label, given) {
  const listed = given == null ? undefined : [given].flat();
  const values = [...new Set([...fact.choices, ...(listed ?? [])])];
  const boxes = values.map((value) => ({ value, ...checkbox(inWords(typed(value))) }));
  const none = checkbox("None of these");
  for (const { value, input } of boxes) input.checked = listed?.includes(value);
  none.input.checked = listed?.length === 0;
  function oninput({ target }) {
    for (const { input } of target === none.input ? boxes : [none]) input.checked = false;
  }
  function read() {
    const ticked = boxes.filter(({ input }) => input.checked).map(({ value }) => value);
    return ticked.length || none.input.checked ? ticked : undefined;
  }
  const element = h(
    "fieldset",
    { class: "whole", oninput },
    h("legend", {}, label),
    h(
      "div",
      { class: "choices" },
      [...boxes, none].map((box) => box.element),
    ),
    h("small", {}, "Once one is ticked, the others count as absent."),
  );
  return { element, read };
}
