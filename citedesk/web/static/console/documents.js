import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { count, day, number } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { openSource } from "../shared/source.js";
import { table } from "../shared/table.js";
import { badge, button, notice } from "../shared/widgets.js";
import { addDocuments, deleteDocument, labelDocument, replaceDocument } from "./document-forms.js";
import { actions, empty, heading } from "./layout.js";
import { recordTable } from "./records.js";

const POLL_MS = 3000;

export async function documentsView({ me, desk, refresh }) {
  const isAdmin = me.role === "admin";
  let listing = await get("/documents");
  const [progress, list] = [h("div", { class: "optional" }), h("div")];
  const filter = h("input", {
    type: "search",
    placeholder: "Filter by name",
    "aria-label": "Filter by name",
    oninput: draw,
  });

  function draw() {
    const wanted = filter.value.trim().toLowerCase();
    const shown = listing.documents
      .filter(({ source, title }) => `${source} ${title}`.toLowerCase().includes(wanted))
      .sort((one, other) => needsCare(other) - needsCare(one));
    const none = listing.documents.length ? "No name matches" : "No documents yet";
    fill(progress, listing.progress && readingProgress(listing.progress));
    fill(list, shown.length ? table("Documents", columns(isAdmin, refresh), shown, { stacked: true }) : empty(none));
  }

  async function follow() {
    while (listing.progress || listing.documents.some(({ state }) => state === "waiting")) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (!list.isConnected) return;
      listing = await get("/documents").catch(() => listing);
      draw();
    }
  }

  draw();
  follow();
  const add = button([icon("upload"), "Add documents"], () => addDocuments(listing.documents, refresh), {
    class: "button primary",
  });
  const about = `The desk answers from these ${count(listing.documents.length, "file")}.`;
  return [
    heading("Documents", isAdmin ? about : `${about} An admin can change them.`, filter, isAdmin && add),
    desk.has.includes("records") && (await recordTable(isAdmin, refresh)),
    progress,
    list,
  ];
}

const needsCare = (entry) => entry.state === "failed" || entry.problems.length + entry.similar_to.length > 0;

function readingProgress({ done, total, seconds_left: left }) {
  const words = `Reading the folder: ${number(done)} of ${number(total)}${left ? `, about ${left} s left` : ""}.`;
  return notice("info", words, h("progress", { value: done, max: total, "aria-label": "Documents read" }));
}

function columns(isAdmin, refresh) {
  const action = (label, open, entry) =>
    button(label, () => open(entry, refresh), { class: "button quiet", "aria-label": `${label}: ${entry.source}` });
  const changes = (entry) =>
    actions(
      action("Settings", labelDocument, entry),
      action("Replace", replaceDocument, entry),
      action("Delete", deleteDocument, entry),
    );
  return [
    { title: "Document", cell: name },
    { title: "State", cell: state },
    { title: "Effective", cell: ({ effective }) => (effective ? day(effective) : "Always") },
    { title: "Audience", cell: ({ audience }) => (audience === "staff" ? badge("plain", "Staff only") : "Everyone") },
    ...(isAdmin ? [{ title: "Actions", cell: changes }] : []),
  ];
}

function name({ source, title, passages, problems, similar_to: similar }) {
  const versions = similar.map((other) => `Looks like another version of ${other}. Keep one, or they may disagree.`);
  return [
    passages ? button(title || source, () => openSource({ source }), { class: "link" }) : h("b", {}, title || source),
    h("small", {}, `${source} · ${count(passages, "passage")}`),
    [...problems, ...versions].map((problem) => notice("warn", problem)),
  ];
}

function state(entry) {
  if (entry.state === "failed") return badge("bad", "Unreadable");
  if (entry.state === "waiting") return badge("info", "Being read");
  const isAhead = entry.effective && new Date(`${entry.effective}T00:00`) > new Date();
  return isAhead ? badge("info", "Scheduled") : badge("good", "Ready");
}
