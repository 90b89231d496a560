// Adding, replacing, labelling and deleting documents.

import { patch, remove } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { checkbox, field, select } from "../shared/forms.js";
import { notice, toast } from "../shared/widgets.js";
import { readersInWords, valuePicker } from "./applies-to.js";
import { AUDIENCES } from "./layout.js";
import { uploader } from "./uploads.js";

export const FORMATS = "PDF, Office or OpenDocument files, HTML, Markdown, text, e-mail or pictures, up to 50 MB.";
const EFFECTIVE = "It answers nobody before that day; an earlier version goes on until then. Empty goes by the file.";
// Neither opens anything: that is done in a document's settings, where it is recorded.
const NEW_AUDIENCES = [
  ["", "Everyone, unless known as staff only"],
  ["staff", "Staff only"],
];
export const pathOf = ({ source }) => `/documents/${encodeURIComponent(source)}`;
export const isAhead = ({ effective }) => effective && new Date(`${effective}T00:00`) > new Date();

export function addDocuments(documents, refresh) {
  const files = h("input", { type: "file", multiple: true, required: true });
  const effective = h("input", { type: "date" });
  const audience = select(NEW_AUDIENCES, "");
  const clash = h("div", { class: "optional", role: "status" });
  const { status, send } = uploader();
  const namesakeOf = (file) => documents.find(({ source }) => source === file.name);
  const sent = new Set(); // which a second try does not send again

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
      const labels = { effective: effective.value, audience: audience.value, wait: "false" };
      await send("/documents", file, labels).then(
        (reply) => {
          sent.add(file);
          failures.push(...(reply.left_out ?? []));
        },
        (error) => failures.push(error.message),
      );
    }
    if (!failures.length) return;
    if (sent.size) refresh();
    throw new Error(
      [...failures, sent.size ? "The rest was sent." : ""].join(" "),
    );
  }

  openForm(
    {
      title: "Add documents",
      submit: "Upload",
      onSubmit,
      onDone: () => done(`${count(sent.size, "document")} sent. The list shows how the reading goes.`, refresh),
    },
    field("Files", files, `${FORMATS} A ZIP file of them is unpacked.`),
    clash,
    field("Effective from", effective, EFFECTIVE),
    field("Who may read them", audience),
    status,
  );
}

export function replaceDocument(old, refresh) {
  const file = h("input", { type: "file", required: true });
  const effective = h("input", { type: "date", value: isAhead(old) && old.effective });
  const { status, send } = uploader();
  const fields = () => ({ source_name: old.source, effective: effective.value, revision: old.revision, wait: "false" });
  const scheduled = "It takes the place of the scheduled version. Give today's date to correct the one in force.";
  openForm(
    {
      title: `Replace ${old.source}`,
      submit: "Replace",
      onSubmit: () => send("/documents", file.files[0], fields()).catch(staleTo(refresh)),
      onDone: () => done("The new version is being read.", refresh),
    },
    field("New file", file, `${FORMATS} If it cannot be read, the old one stays.`),
    field("Effective from", effective, isAhead(old) ? scheduled : EFFECTIVE),
    status,
  );
}

export function labelDocument(old, people, refresh) {
  const effective = h("input", { type: "date", value: old.effective });
  const was = old.readers ? "group" : old.audience;
  const audience = select([...AUDIENCES, ["group", "Staff, and managers or a group"]], was);
  const [managers, where] = [
    checkbox("Only those who manage someone"),
    valuePicker("Only those in", old.readers?.where, people),
  ];
  managers.input.checked = old.readers?.managers ?? false;
  const group = h("div", { class: "stack tight", hidden: was !== "group" }, managers.element, where.element);
  audience.addEventListener("change", () => (group.hidden = audience.value !== "group"));
  const notes = select(AUDIENCES, old.notes ?? "staff");
  const caution = h("div", { class: "optional", role: "status" });
  const opens = () => old.audience === "staff" && audience.value === "everyone";
  const warning = "Every user will be able to read it and get answers from it. This is recorded under your name.";
  audience.addEventListener("change", () => fill(caution, opens() && notice("warn", warning)));
  const offline = checkbox("Yes, stop answering from it until that day.");
  const offer = h("div", { hidden: true }, offline.element);

  async function onSubmit() {
    // Only what was changed here is sent, so a date that comes from the file is left to the file.
    const changes = { revision: old.revision, keep_answering: !offline.input.checked };
    if (effective.value !== (old.effective ?? "")) changes.effective = effective.value || null;
    const readers = { managers: managers.input.checked, where: where.read() };
    if (audience.value === "group") {
      if (!readersInWords(readers)) throw new Error("Tick managers, or at least one value.");
      if (JSON.stringify(readers) !== JSON.stringify(old.readers)) changes.readers = readers;
    } else if (audience.value !== was || (old.withheld && audience.value === "staff")) {
      changes.audience = audience.value;
    }
    if (old.notes && notes.value !== old.notes) changes.notes = notes.value;
    const saved = await patch(pathOf(old), changes).catch((error) => {
      offer.hidden = error.status !== 422 || !isAhead({ effective: effective.value });
      return staleTo(refresh)(error);
    });
    old = saved;
    if (saved.audience === "staff" && audience.value === "everyone") {
      throw new Error("It lies in a staff folder. Move the file out of that first, and then open it here.");
    }
  }

  openForm(
    { title: `Settings of ${old.source}`, submit: "Save", onSubmit, onDone: () => done("Saved.", refresh) },
    field("Effective from", effective, EFFECTIVE),
    field(
      "Who may read it",
      audience,
      !old.readers && old.why_for_staff && `It is for staff, as ${old.why_for_staff}.`,
    ),
    group,
    old.notes && field("Who may read its speaker notes", notes, "A new version's notes are for staff again."),
    caution,
    offer,
  );
}

/** After a conflict, the list behind the form shows what is true now. */
const staleTo = (refresh) => (error) => {
  if (error.status === 409) refresh();
  throw error;
};

export function eraseDocument(old, refresh) {
  const onSubmit = () => remove(`${pathOf(old)}?erase=true`);
  openForm(
    {
      title: `Erase ${old.source}?`,
      submit: "Erase",
      tone: "danger",
      onSubmit,
      onDone: () => done("Erased.", refresh),
    },
    h("p", {}, "It is deleted, and the text of every version is removed for good. A file in the desk's folder stays."),
    h("p", {}, "So are the approved answers that rest on it, and its words in conversations, tickets and traces."),
  );
}

export function deleteDocument(old, refresh) {
  const onSubmit = () => remove(pathOf(old));
  const onDone = () => done("Document deleted.", refresh);
  const file = old.origin === "folder" && " Its file stays in the desk's folder, and is left out until it changes.";
  openForm(
    { title: `Delete ${old.source}?`, submit: "Delete", tone: "danger", onSubmit, onDone },
    h("p", {}, "The desk stops answering from it at once. Its history is kept, so it can be brought back.", file),
  );
}

function done(message, refresh) {
  toast(message);
  return refresh();
}
