import { fill, h, newId } from "./dom.js";
import { notice, whileBusy } from "./widgets.js";

export function field(label, control, hint) {
  control.id = newId();
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
  );
}

export function checkbox(label) {
  const input = h("input", { type: "checkbox" });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/** options: [value, label] pairs. */
export function select(options, chosen, attributes = {}) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, items);
}

/** If onSubmit fails, the form shows why and keeps what was typed. */
export function form({ submit, onSubmit, tone = "primary", beside = null }, ...fields) {
  const failure = h("div", { class: "optional" });
  const go = h("button", { class: `button ${tone}` }, submit);
  function onsubmit(event) {
    event.preventDefault();
    fill(failure);
    whileBusy(go, onSubmit).catch((error) => fill(failure, notice("bad", error.message)));
  }
  return h("form", { class: "stack", onsubmit }, fields, failure, h("div", { class: "actions" }, go, beside));
}
