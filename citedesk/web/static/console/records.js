// The record table's card, on the documents view.

import { get } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count, moment, number } from "../shared/format.js";
import { field } from "../shared/forms.js";
import { button, facts, fold, notice, toast } from "../shared/widgets.js";
import { cardHead } from "./layout.js";
import { uploader } from "./uploads.js";

export async function recordTable(isAdmin, refresh) {
  const content = await get("/records").then(describe, (error) => notice("bad", error.message));
  const head = cardHead("Record table", isAdmin && button("Replace the table", () => replace(refresh)));
  return h("section", { class: "card stack tight" }, head, content);
}

function describe(state) {
  const columns = state.fields.map((name) => (state.staff_fields.includes(name) ? `${name} (staff only)` : name));
  return [
    facts([
      ["File", state.name],
      ["Rows", number(state.rows)],
      ["Updated", moment(state.updated_at)],
      ["From", state.origin === "pack" ? "The pack's folder" : "An upload"],
    ]),
    fold(count(columns.length, "column"), h("small", {}, columns.join(", "))),
    state.problem && notice("bad", state.problem),
    state.warnings.map((warning) => notice("warn", warning)),
  ];
}

function replace(refresh) {
  const file = h("input", { type: "file", required: true });
  const { status, send } = uploader();
  function onDone(state) {
    toast(`The desk now uses ${state.name}, with ${count(state.rows, "row")}.`);
    return refresh();
  }
  openForm(
    { title: "Replace the record table", submit: "Replace", onSubmit: () => send("/records", file.files[0]), onDone },
    field("New table", file, "CSV, TSV or XLSX, with the same columns. If it fails a check, the old one stays."),
    status,
  );
}
