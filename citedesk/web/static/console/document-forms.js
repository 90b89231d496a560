// Adding, replacing, labelling and deleting documents.

import { patch, remove } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { field, select } from "../shared/forms.js";
import { notice, toast } from "../shared/widgets.js";
import { AUDIENCES } from "./layout.js";
import { uploader } from "./uploads.js";

const FORMATS = "PDF, Word (.docx), Markdown, text or HTML, up to 50 MB.";
const EFFECTIVE = "Until then it is not used in answers. Leave it empty to go by the file.";
const pathOf = ({ source }) => `/documents/${encodeURIComponent(source)}`;

export function addDocuments(documents, refresh) {
  const files = h("input", { type: "file", multiple: true, required: true });
  const effective = h("input", { type: "date" });
  const audience = select(AUDIENCES, "everyone");
  const clash = h("div", { class: "optional", role: "status" });
  const { status, send } = uploader();
  const namesakeOf = (file) => documents.find(({ source }) => source === file.name);
  const sent = new Set();

  files.addEventListener("change", () => {
    const names = [...files.files].filter(namesakeOf).map((file) => file.name);
    fill(
      clash,
      names.length > 0 && notice("warn", `This replaces ${names.join(", ")}. What is for staff only stays so.`),
    );
  });

  async function onSubmit() {
    const failures = [];
    for (const file of [...files.files].filter((each) => !sent.has(each))) {
      const labels = {
        effective: effective.value,
        audience: namesakeOf(file)?.audience === "staff" ? "staff" : audience.value,
      };
      await send("/documents", file, labels).then(
        () => sent.add(file),
        (error) => failures.push(error.message),
      );
    }
    if (!failures.length) return;
    if (sent.size) refresh();
    throw new Error(
      [...failures, sent.size ? `${count(sent.size, "other file was", "other files were")} added.` : ""].join(" "),
    );
  }

  openForm(
    {
      title: "Add documents",
      submit: "Upload",
      onSubmit,
      onDone: () => done(`${count(sent.size, "document")} added.`, refresh),
    },
    field("Files", files, FORMATS),
    clash,
    field("Effective from", effective, EFFECTIVE),
    field("Who may read them", audience),
    status,
  );
}

export function replaceDocument(old, refresh) {
  const file = h("input", { type: "file", required: true });
  const { status, send } = uploader();
  const onSubmit = () => send("/documents", file.files[0], { source_name: old.source });
  openForm(
    { title: `Replace ${old.source}`, submit: "Replace", onSubmit, onDone: () => done("Document replaced.", refresh) },
    field("New file", file, `${FORMATS} If it cannot be read, the old one stays.`),
    status,
  );
}

export function labelDocument(old, refresh) {
  const effective = h("input", { type: "date", value: old.effective });
  const audience = select(AUDIENCES, old.audience);

  async function onSubmit() {
    // A date that comes from the file is left to the file, unless it is changed here.
    const date = effective.value === (old.effective ?? "") ? {} : { effective: effective.value || null };
    const saved = await patch(pathOf(old), { ...date, audience: audience.value });
    if (saved.audience !== audience.value)
      throw new Error("It lies in a staff folder. Move the file to open it to everyone.");
  }

  openForm(
    { title: `Settings of ${old.source}`, submit: "Save", onSubmit, onDone: () => done("Saved.", refresh) },
    field("Effective from", effective, EFFECTIVE),
    field("Who may read it", audience),
  );
}

export function deleteDocument(old, refresh) {
  const onSubmit = () => remove(pathOf(old));
  const onDone = () => done("Document deleted.", refresh);
  const file = old.origin === "folder" && " Its file stays in the pack's folder, and is left out until it changes.";
  openForm(
    { title: `Delete ${old.source}?`, submit: "Delete", tone: "danger", onSubmit, onDone },
    h("p", {}, "The desk stops answering from it at once.", file),
  );
}

function done(message, refresh) {
  toast(message);
  return refresh();
}
