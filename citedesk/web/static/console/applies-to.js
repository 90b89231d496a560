// Whom a document, one of its sections or an approved answer applies to.

import { put, remove } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { checkbox } from "../shared/forms.js";
import { button, fold, notice, toast } from "../shared/widgets.js";
import { controlsFor } from "./controls.js";

export const inWords = (listed) =>
  Object.entries(listed ?? {})
    .map(([column, values]) => `${column}: ${values.join(", ")}`)
    .join("; ");

export const readersInWords = ({ managers, where }) =>
  [managers && "Managers", inWords(where)].filter(Boolean).join("; ");

/** `people` has each column's values, with how many have each. Without any, a column and its values are typed. */
export function valuePicker(label, listed, people) {
  if (!Object.keys(people).length) return typedValues(label, listed);
  const columns = Object.keys({ ...people, ...listed }).map((column) => {
    const chosen = listed?.[column] ?? [];
    const boxes = [...new Set([...Object.keys(people[column] ?? {}), ...chosen])].map((value) => {
      const total = people[column]?.[value];
      const box = checkbox(total ? `${value} (${count(total, "person", "people")})` : value);
      box.input.checked = chosen.includes(value);
      return { value, ...box };
    });
    const element = fold(column, h("div", { class: "choices" }, boxes.map((box) => box.element)));
    element.open = chosen.length > 0;
    return { element, read: () => [column, boxes.filter(({ input }) => input.checked).map(({ value }) => value)] };
  });
  return {
    element: h("fieldset", { class: "stack tight" }, h("legend", {}, label), columns.map(({ element }) => element)),
    read: () => Object.fromEntries(columns.map(({ read }) => read()).filter(([, values]) => values.length)),
  };
}

function typedValues(label, listed) {
  const values = { key: "item", kind: "list", parts: [{ kind: "text" }] };
  const spec = {
    key: "all",
    kind: "mapping",
    label,
    hint: "Such as Country, with the value UK.",
    default: {},
    parts: [values],
  };
  const { element, read } = controlsFor([spec], { all: listed });
  return { element, read: () => read().all };
}

/** With `open`, it is a button. */
export function appliesToCell(source, state, open) {
  if (!state) return "";
  const whom = inWords(state.scope.applies_to) ||
    (Object.keys(state.scope.sections).length ? "By section" : "Everyone");
  const sections = Object.entries(state.scope.sections).map(([name, listed]) => `${name} → ${inWords(listed)}`);
  return [
    open ? button(whom, open, { class: "link", "aria-label": `Applies to ${whom}: ${source}` }) : whom,
    sections.map((line) => h("small", {}, line)),
    state.suggested && notice("warn", "It looks meant for some people only."),
  ];
}

export function openAppliesTo(source, { people, documents }, refresh) {
  const { scope, suggested, headings, set_here: isSetHere } = documents[source];
  const shown = suggested ?? scope;
  const path = `/applies-to/${encodeURIComponent(source)}`;
  const whole = valuePicker("The whole document", shown.applies_to, people);
  const parts = headings.map((name) => [name, valuePicker(name, shown.sections[name], people)]);

  const unset = checkbox("Forget what was set here, and go by what the file says");

  function onSubmit() {
    if (unset.input.checked) return remove(path);
    const sections = parts.map(([name, part]) => [name, part.read()]).filter(([, listed]) => inWords(listed));
    return put(path, { applies_to: whole.read(), sections: Object.fromEntries(sections) });
  }

  function onDone() {
    toast("Saved.");
    return refresh();
  }

  const sections = h(
    "div",
    { class: "stack tight" },
    parts.map(([, part]) => part.element),
  );
  openForm(
    { title: `Whom ${source} applies to`, submit: "Save", onSubmit, onDone },
    h(
      "p",
      {},
      "Each person is answered from what applies to them. They can still ask for another's rule by name. With nothing ticked, it applies to everyone.",
    ),
    suggested && notice("info", "This is a suggestion from its name and headings. It holds once you save it."),
    whole.element,
    parts.length > 0 && (Object.keys(shown.sections).length ? sections : fold("By section or sheet", sections)),
    isSetHere && unset.element,
  );
}
