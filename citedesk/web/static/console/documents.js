import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { count, day, number, percent } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { openSource } from "../shared/source.js";
import { table } from "../shared/table.js";
import { badge, button, fold, notice } from "../shared/widgets.js";
import { appliesToCell, openAppliesTo, readersInWords } from "./applies-to.js";
import { addDocuments, deleteDocument, isAhead, labelDocument, replaceDocument } from "./document-forms.js";
import { openHistory } from "./document-history.js";
import { actions, empty, heading } from "./layout.js";
import { recordTable } from "./records.js";
import { sourceTable } from "./sources.js";

const POLL_MS = 1500;

export async function documentsView({ me, desk, refresh }) {
  const isAdmin = me.role === "admin";
  const { listing, filter, list, reload } = await documentList(isAdmin, refresh);
  const add = button([icon("upload"), "Add documents"], () => addDocuments(listing.documents, refresh), {
    class: "button primary",
  });
  const about = `The desk answers from these ${count(listing.documents.length, "file")}.`;
  return [
    heading("Documents", isAdmin ? about : `${about} An admin can change them.`, filter, isAdmin && add),
    desk.has.includes("records") && (await recordTable(isAdmin, refresh)),
    await sourceTable(isAdmin, reload),
    list,
    listing.deleted.length > 0 &&
    fold(
      count(listing.deleted.length, "deleted document"),
      actions(listing.deleted.map((source) => button(source, () => openHistory({ source }, isAdmin, refresh)))),
    ),
  ];
}

/** The list follows the reading by itself. */
export async function documentList(isAdmin, refresh) {
  let [listing, scopes] = await Promise.all([get("/documents"), get("/applies-to")]);
  const [progress, list] = [h("div", { class: "stack optional" }), h("div")];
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
      .sort((one, other) => Number(needsCare(other)) - Number(needsCare(one)));
    const none = listing.documents.length ? "No name matches" : "No documents yet";
    const warnings = listing.warnings.map((warning) => notice("bad", warning));
    fill(progress, warnings, listing.progress && readingProgress(listing.progress));
    fill(
      list,
      shown.length ? table("Documents", columns(isAdmin, scopes, refresh), shown, { stacked: true }) : empty(none),
    );
  }

  async function follow() {
    while (listing.progress || listing.documents.some((entry) => isBeingRead(entry) || entry.refined < 1)) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (!list.isConnected) return;
      listing = await get("/documents").catch(() => listing);
      const isNew = ({ source, state }) => state === "ready" && !scopes.documents[source];
      if (listing.documents.some(isNew)) scopes = await get("/applies-to").catch(() => scopes);
      const focused = list.contains(document.activeElement) && document.activeElement.ariaLabel;
      draw();
      [...list.querySelectorAll("button")].find((each) => each.ariaLabel === focused)?.focus({ preventScroll: true });
    }
  }

  async function reload() {
    listing = await get("/documents").catch(() => listing);
    draw();
    follow();
  }

  draw();
  follow();
  return { listing, filter, list: [progress, list], reload };
}

const isBeingRead = (entry) => entry.state === "waiting" || entry.upload?.standing === "waiting";
const needsCare = (entry) =>
  isBeingRead(entry) || entry.state === "failed" || entry.problems.length + entry.similar_to.length > 0;

function readingProgress({ done, total, seconds_left: left }) {
  const words = `Reading the folder: ${number(done)} of ${number(total)}${left ? `, about ${left} s left` : ""}.`;
  return notice("info", words, h("progress", { value: done, max: total, "aria-label": "Documents read" }));
}

function columns(isAdmin, scopes, refresh) {
  const action = (label, open, entry) =>
    button(label, () => open(entry, refresh), { class: "button quiet", "aria-label": `${label}: ${entry.source}` });
  const isScoped = ({ scope }) => Object.keys({ ...scope.applies_to, ...scope.sections }).length > 0;
  const differs = Object.keys(scopes.columns).length > 0 || Object.values(scopes.documents).some(isScoped);
  const whom = ({ source }) =>
    appliesToCell(source, scopes.documents[source], isAdmin && (() => openAppliesTo(source, scopes, refresh)));
  const changes = (entry) =>
    actions(
      entry.version && action("History", (chosen) => openHistory(chosen, isAdmin, refresh), entry),
      isAdmin && action("Settings", (chosen) => labelDocument(chosen, scopes.people, refresh), entry),
      isAdmin && action("Replace", replaceDocument, entry),
      isAdmin && action("Delete", deleteDocument, entry),
    );
  return [
    { title: "Document", cell: name },
    { title: "State", cell: state },
    { title: "Effective", cell: ({ effective }) => (effective ? day(effective) : "Always") },
    { title: "Audience", cell: audience },
    ...(differs ? [{ title: "Applies to", cell: whom }] : []),
    { title: "Actions", cell: changes },
  ];
}

function audience(entry) {
  if (entry.withheld) return badge("warn", "Withheld");
  if (entry.readers) return badge("plain", readersInWords(entry.readers));
  return entry.audience === "staff" ? badge("plain", "Staff only") : "Everyone";
}

function name({ source, title, passages, problems, similar_to: similar }) {
  const versions = similar.map((other) => `Looks like another version of ${other}. Keep one, or they may disagree.`);
  return [
    passages ? button(title || source, () => openSource({ source }), { class: "link" }) : h("b", {}, title || source),
    h("small", {}, source),
    [...problems, ...versions].map((problem) => notice("warn", problem)),
  ];
}

function state(entry) {
  const bar = (label, value) => h("progress", { value, "aria-label": `${label} ${entry.source}` });
  const isOlderInForce = entry.in_force && (entry.in_force !== entry.version || isBeingRead(entry));
  const meanwhile = isOlderInForce && h("small", {}, `Version ${entry.in_force} answers until then.`);
  if (isBeingRead(entry)) return [badge("info", "Being read"), bar("Reading"), meanwhile];
  if (entry.state === "failed") return badge("bad", "Unreadable");
  if (isAhead(entry)) return [badge("info", "Scheduled"), meanwhile];
  const refining = [
    h("small", {}, `It answers already. Indexing: ${percent(entry.refined)}`),
    bar("Indexing", entry.refined),
  ];
  return [badge("good", "Ready"), entry.refined < 1 && refining];
}
