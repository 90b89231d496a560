// Adding a record table, and saying what its columns mean and who sees each.
import { patch } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { field, select } from "../shared/forms.js";
import { table } from "../shared/table.js";
import { button, fold, notice, toast } from "../shared/widgets.js";
import { controlsFor } from "./controls.js";
import { uploader } from "./uploads.js";

export const EXPORTS =
  "CSV or Excel files, such as the list of employees and their leave. Choose those that belong together at once.";
const READERS = [
  ["team", "The person, their manager and staff"],
  ["owner", "The person and staff"],
  ["private", "The person and admins"],
  ["staff", "Staff only"],
  ["admins", "Admins only"],
  ["nobody", "Nobody: switched off"],
];
const LISTS = {
  fields: (who) => who !== "nobody",
  staff_fields: (who) => who === "staff" || who === "admins",
  private_fields: (who) => who === "private" || who === "admins",
  team_fields: (who) => who === "team",
};

export function addTablesButton(refresh) {
  function open() {
    const [files, id] = [h("input", { type: "file", multiple: true, required: true }), h("input")];
    const { status, send } = uploader();
    const onSubmit = () => send("/tables", [...files.files], { id_column: id.value.trim() });
    function onDone({ tables }) {
      toast(`Added ${tables.join(", ")}. Check what the desk made of the columns.`);
      return refresh();
    }
    openForm(
      { title: "Add tables", submit: "Add", onSubmit, onDone },
      field("Files", files, EXPORTS),
      field("The column that names a row", id, "Only if the desk says that it cannot find it."),
      status,
    );
  }
  return button("Add tables", open);
}

/** {element, save}, for one of the `tables` of GET /settings/forms. */
export function tableEditor(form, settings, refresh) {
  const isMain = form === settings.forms.tables[0];
  const within = (values) => ({ records: isMain ? values : { tables: { [form.key]: values } } });
  const config = isMain ? settings.values.records : settings.values.records.tables[form.key];
  const more = controlsFor(form.controls, config);
  const rows = form.columns.map(({ name, label, readers }) => ({
    name,
    words: h("input", { value: label, "aria-label": `What ${name} means`, dir: "auto" }),
    who: select(READERS, readers, { "aria-label": `Who sees ${name}`, disabled: name === form.id }),
  }));

  function read() {
    const named = (holds) => rows.filter(({ who }) => holds(who.value)).map(({ name }) => name);
    const lists = Object.entries(LISTS).map(([key, holds]) => [key, named(holds)]);
    const split = ({ value }) => value.split(",").map((word) => word.trim()).filter(Boolean);
    const words = rows.map(({ name, words: input }) => [name, split(input)]).filter(([, said]) => said.length);
    return within({ ...more.read(), ...Object.fromEntries(lists), words: Object.fromEntries(words) });
  }
  function remove() {
    const onSubmit = () => patch("/settings", { values: within(null) });
    openForm(
      { title: `Remove ${form.key}?`, submit: "Remove", tone: "danger", onSubmit, onDone: refresh },
      h("p", {}, "The desk deletes its copies of this table.", isMain && " All the other tables go with it."),
    );
  }
  const columns = [
    { title: "Column", cell: ({ name }) => h("b", {}, name) },
    { title: "What people call it", cell: ({ words }) => words },
    { title: "Who sees it", cell: ({ who }) => who },
  ];
  const element = [
    form.problem
      ? notice("bad", form.problem)
      : h("ul", { class: "bullets" }, sentences(form, config).map((line) => h("li", {}, line))),
    rows.length > 0 && table(`Columns of ${form.key}`, columns, rows, { stacked: true, pageSize: 500 }),
    fold("Owner, links, refreshing and more", h("div", { class: "stack" }, more.element)),
    form.is_uploaded && h("div", {}, button("Remove this table", remove, { class: "link" })),
  ];
  return { element, save: settings.saver(read) };
}

function sentences({ rows, id, owner }, { audience, links, manager, refresh_from: origin }) {
  const whose = owner ? `Each person reads only the rows whose ${owner} is their own.` : "Only staff read it.";
  return [
    `It has ${count(rows, "row")}${id ? `, each known by its ${id}` : ""}.`,
    { owner: whose, staff: "Only staff read it.", everyone: "Everyone reads all its rows." }[audience],
    ...Object.entries(links).map(([column, target]) => `${column} points at a row of ${target}.`),
    manager && `${manager} names each person's manager, who sees the id and name of their team.`,
    origin && `It refreshes itself from ${origin}.`,
  ].filter(Boolean);
}
