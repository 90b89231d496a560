// A card for each record table, on the documents view.

import { get, post } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count, moment, number } from "../shared/format.js";
import { checkbox, field } from "../shared/forms.js";
import { button, facts, fold, notice, toast } from "../shared/widgets.js";
import { actions, cardHead } from "./layout.js";
import { uploader } from "./uploads.js";

export async function recordTable(isAdmin, refresh) {
  const main = await get("/records").catch((error) => ({ error, tables: [""] }));
  const others = await Promise.all(main.tables.slice(1).map((name) => get(pathOf(name)).catch((error) => ({ error }))));
  return [main, ...others].map((state, place) => {
    const name = others.length ? main.tables[place] : "";
    const action = isAdmin && button(name ? `Replace ${name}` : "Replace the table", () => replace(name, refresh));
    const head = cardHead(name ? `Record table: ${name}` : "Record table", action);
    const content = state.error
      ? notice("bad", state.error.message)
      : [describe(state), isAdmin && waysOut(state, refresh)];
    return h("section", { class: "card stack tight" }, head, content);
  });
}

function pathOf(name) {
  return name ? `/records?table=${encodeURIComponent(name)}` : "/records";
}

function describe(state) {
  const columns = state.fields.map((name) => (state.staff_fields.includes(name) ? `${name} (staff only)` : name));
  return [
    facts([
      ["File", state.name],
      ["Rows", number(state.rows)],
      ["Updated", moment(state.updated_at)],
      ["From", { pack: "The desk's folder", upload: "An upload", source: "A source" }[state.origin]],
      ...Object.entries(state.links).map(([column, target]) => ["Link", `${column} → ${target}`]),
    ]),
    fold(count(columns.length, "column"), h("small", {}, columns.join(", "))),
    state.problem && notice("bad", state.problem),
    state.warnings.map((warning) => notice("warn", warning)),
  ];
}

function waysOut({ table, held, earlier }, refresh) {
  const send = (action, body) => () =>
    post(`/records/${action}?table=${encodeURIComponent(table)}`, body).then(refresh);
  const item = ({ version, name, updated_at: updatedAt }) =>
    h(
      "li",
      { class: "row" },
      `${name}, ${moment(updatedAt)}`,
      button(`Go back to version ${version}`, send("restore", { version })),
    );
  return [
    held && actions(button("Use the new file all the same", send("accept", { held }))),
    earlier.length > 0 &&
    fold(count(earlier.length, "earlier version"), h("ul", { class: "stack tight" }, earlier.map(item))),
  ];
}

function replace(name, refresh) {
  const file = h("input", { type: "file", required: true });
  const title = name ? `Replace ${name}` : "Replace the record table";
  const { status, send } = uploader();
  const confirm = checkbox("Yes, that is meant. Use this file.");
  const offer = h("div", { hidden: true }, confirm.element);
  file.addEventListener("change", () => ([offer.hidden, confirm.input.checked] = [true, false]));
  const onSubmit = () =>
    send(pathOf(name), file.files[0], { confirm: confirm.input.checked }).catch((error) => {
      if (error.status === 409) offer.hidden = false;
      throw error;
    });
  function onDone(state) {
    toast(`The desk now uses ${state.name}, with ${count(state.rows, "row")}.`);
    return refresh();
  }
  openForm(
    { title, submit: "Replace", onSubmit, onDone },
    field("New table", file, "CSV, TSV or XLSX, with the same columns. If it fails a check, the old one stays."),
    offer,
    status,
  );
}
