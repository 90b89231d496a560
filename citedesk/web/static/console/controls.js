// Form controls for the settings, drawn from the desk's own description of them (GET /settings/forms).
import { h } from "../shared/dom.js";
import { checkbox, field, select } from "../shared/forms.js";
import { button } from "../shared/widgets.js";

const isMapping = (value) => value?.constructor === Object;
const isSame = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/** A JSON merge patch: what differs, and null for what has gone. */
export function patchBetween(old, now) {
  if (!isMapping(old) || !isMapping(now)) return now ?? null;
  const changed = Object.keys({ ...old, ...now }).filter((key) => !isSame(old[key], now[key]));
  return Object.fromEntries(changed.map((key) => [key, patchBetween(old[key], now[key])]));
}

/** Each control is {element, read}. read() gives null for one that is left empty. */
export function controlsFor(parts, values) {
  const drawn = parts.map((part) => ({ key: part.key, ...KINDS[part.kind](part, values?.[part.key] ?? part.default) }));
  const entries = () => drawn.map(({ key, read }) => [key, read()]).filter(([, value]) => value !== null);
  return { element: drawn.map(({ element }) => element), read: () => Object.fromEntries(entries()) };
}

const KINDS = {
  text({ label, hint }, value) {
    const input = h("input", { value, dir: "auto" });
    const read = () => (value != null && input.value === String(value) ? value : input.value.trim()) || null;
    return { element: field(label, input, hint), read };
  },
  number({ label, hint }, value) {
    const input = h("input", { type: "number", step: "any", value });
    return { element: field(label, input, hint), read: () => (input.value === "" ? null : Number(input.value)) };
  },
  flag({ label }, value) {
    const { input, element } = checkbox(label);
    input.checked = Boolean(value);
    return { element, read: () => input.checked };
  },
  choice({ label, hint, options, default: usual }, value) {
    const known = value && !(value in options) ? { [value]: value, ...options } : options;
    const input = select(Object.entries(usual ? known : { "": "Not set", ...known }), value);
    return { element: field(label, input, hint), read: () => input.value || null };
  },
  group(spec, value) {
    const { element, read } = controlsFor(spec.parts, value);
    return { element: spec.key === "item" ? element : fieldset(spec, element), read };
  },
  list(spec, value) {
    const [item] = spec.parts;
    if (item.kind === "group") return repeated(spec, value ?? [], (one) => KINDS.group(item, one), (all) => all);
    const input = h("textarea", { rows: Math.min(8, (value?.length ?? 0) + 1), dir: "auto" }, value?.join("\n"));
    const read = () => orUnset(spec, input.value.split("\n").map((line) => line.trim()).filter(Boolean));
    return { element: field(spec.label, input, spec.hint), read };
  },
  mapping(spec, value) {
    const [item] = spec.parts;
    function entry([name, held] = [undefined, undefined]) {
      const key = KINDS.text({ label: "Name", hint: "" }, name);
      const inner = KINDS[item.kind](
        { ...item, label: item.kind === "list" ? "Values, one on each line" : "Value" },
        held,
      );
      return { element: [key.element, inner.element], read: () => [key.read(), inner.read()] };
    }
    return repeated(
      spec,
      Object.entries(value ?? {}),
      entry,
      (all) => Object.fromEntries(all.filter(([name]) => name)),
    );
  },
};

const orUnset = (spec, value) => (Object.keys(value).length || spec.default ? value : null);

function fieldset({ label, hint }, ...content) {
  return h("fieldset", { class: "stack" }, h("legend", {}, label), hint && h("small", {}, hint), content);
}

function repeated(spec, values, draw, gather) {
  const [list, rows] = [h("div", { class: "stack optional" }), new Map()];
  function add(value) {
    const { element, read } = draw(value);
    const remove = () => rows.delete(row) && row.remove();
    const row = h("div", { class: "entry stack" }, element, h("div", {}, button("Remove", remove, { class: "link" })));
    rows.set(list.appendChild(row), read);
    return row;
  }
  values.forEach(add);
  const more = button("Add", () => add().querySelector("input").focus(), { "aria-label": `Add: ${spec.label}` });
  const read = () => orUnset(spec, gather([...rows.values()].map((one) => one())));
  return { element: fieldset(spec, list, h("div", {}, more)), read };
}
