import { get, patch } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { inWords, moment } from "../shared/format.js";
import { form } from "../shared/forms.js";
import { table } from "../shared/table.js";
import { fold, toast } from "../shared/widgets.js";
import { controlsFor, patchBetween } from "./controls.js";
import { download, heading } from "./layout.js";
import { nameOf } from "./names.js";
import { addTablesButton, tableEditor } from "./tables.js";

export async function loadSettings() {
  const [settings, forms] = await Promise.all([get("/settings"), get("/settings/forms")]);

  /** Returns the function that saves what has changed in `read`, which gives a part of the settings. */
  function saver(read) {
    let saved = read();
    return async () => {
      const [now, values] = [read(), patchBetween(saved, read())];
      if (!Object.keys(values).length) return;
      Object.assign(settings, await patch("/settings", { values, revision: settings.revision }));
      saved = now;
    };
  }
  const catchUp = async () => Object.assign(settings, await get("/settings")); // after a change of this page's own
  return { catchUp, values: settings.values, changes: settings.changes, forms, saver };
}

export async function settingsView({ refresh }) {
  const settings = await loadSettings();
  const { pack, tables } = settings.forms;

  function section(title, { element, save }) {
    const onSubmit = () => save().then(() => toast("Saved. It is in force now."));
    return h("section", { class: "card" }, fold(title, form({ submit: "Save", onSubmit }, element)));
  }
  function part(controls, key) {
    const { element, read } = controlsFor(controls, key ? settings.values[key] : settings.values);
    return { element, save: settings.saver(() => (key ? { [key]: read() } : read())) };
  }
  const labels = Object.fromEntries(withLabels(pack, []));
  const columns = [
    { title: "When", cell: ({ at }) => moment(at) },
    { title: "Who", cell: ({ actor }) => nameOf(actor) },
    { title: "What", cell: ({ differences }) => shortened(differences.map((one) => differenceLine(one, labels))) },
  ];
  return [
    heading(
      "Settings",
      "A change is in force as soon as you save it.",
      addTablesButton(refresh),
      download("/settings/export", "Export settings"),
      download("/backup", "Download a backup"),
    ),
    h(
      "div",
      { class: "stack settings" },
      section("Name, time zone and examples", part(pack.filter(({ kind }) => kind !== "group"))),
      tables.map((one) => section(`Table: ${one.key}`, tableEditor(one, settings, refresh))),
      pack.filter(({ kind }) => kind === "group").map((one) => section(one.label, part(one.parts, one.key))),
    ),
    settings.changes.length > 0 &&
    [h("h2", {}, "Who changed what"), table("Changes", columns, settings.changes, { stacked: true, pageSize: 10 })],
  ];
}

const shortened = (lines) => (lines.length > 5 ? fold(`${lines.length} settings`, lines) : lines);

const withLabels = (controls, path) =>
  controls.flatMap(({ key, label, parts }) => [[[...path, key].join(), label], ...withLabels(parts, [...path, key])]);

function differenceLine({ path, was, now }, labels) {
  const name = labels[path.join()] ?? path.map((step) => inWords(step === "records" ? "table" : step)).join(" › ");
  return h("p", {}, h("b", {}, name), `: ${spoken(was)} → ${spoken(now)}`);
}

function spoken(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  const parts = typeof value === "object" ? Object.values(value ?? {}) : null;
  return parts ? parts.map((one) => one?.url ?? spoken(one)).join(", ").slice(0, 200) || "none" : String(value);
}
