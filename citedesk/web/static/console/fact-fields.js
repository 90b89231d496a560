// A control for each fact of a policy: {element, read()}. An unanswered fact reads as undefined, never as "no".

import { h, newId } from "../shared/dom.js";
import { inWords } from "../shared/format.js";
import { checkbox, field, select } from "../shared/forms.js";

const YES_OR_NO = [
  ["", "Not known"],
  ["yes", "Yes"],
  ["no", "No"],
];

export function factField(fact) {
  const label = inWords(fact.label) + (fact.unit ? ` (${fact.unit})` : "");
  if (fact.kind === "set") return setField(fact, label);
  const choices = h(
    "datalist",
    { id: newId() },
    fact.choices.map((value) => h("option", { value: String(value) })),
  );
  const control =
    fact.kind === "boolean"
      ? select(YES_OR_NO, "")
      : h("input", {
          inputmode: fact.kind === "number" && "decimal",
          list: fact.kind === "text" && choices.id,
          autocomplete: "off",
        });
  const element = field(label, control);
  element.append(choices);
  return { element, read: () => control.value.trim() || undefined };
}

function setField(fact, label) {
  const boxes = fact.choices.map((value) => ({ value, ...checkbox(inWords(String(value))) }));
  const none = checkbox("None of these");
  function onchange({ target }) {
    for (const { input } of target === none.input ? boxes : [none]) input.checked = false;
  }
  function read() {
    const ticked = boxes.filter(({ input }) => input.checked).map(({ value }) => value);
    return ticked.length || none.input.checked ? ticked : undefined;
  }
  const element = h(
    "fieldset",
    { class: "whole", onchange },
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
