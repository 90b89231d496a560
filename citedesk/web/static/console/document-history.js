// A document's versions: their dates, what changed, and going back to one.

import { get, post } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { day, inWords, moment } from "../shared/format.js";
import { badge, button, fold, notice, prose } from "../shared/widgets.js";
import { markedText } from "./difference.js";
import { eraseDocument, pathOf } from "./document-forms.js";
import { actions } from "./layout.js";
import { nameOf } from "./names.js";

const STANDINGS = {
  "in force": ["good", "In force"],
  scheduled: ["info", "Scheduled"],
  waiting: ["info", "Being read"],
  failed: ["bad", "Unreadable"],
  erased: ["plain", "Text erased"],
  gone: ["plain", "Left the folder"],
};
const DEEDS = {
  added: "Added",
  restored: "Restored from",
  dated: "Date set:",
  cancelled: "Cancelled",
  deleted: "Deleted",
  gone: "Left the folder",
  erased: "Text erased",
  dropped: "Text removed, as its source no longer shows it",
  withheld: "Kept for staff, as",
  opened: "Opened to everyone",
  "answer opened": "An answer that rests on it was opened to everyone:",
  "notes opened": "Speaker notes opened to everyone",
  "notes withheld": "Speaker notes kept for staff",
};

export async function openHistory({ source }, isAdmin, refresh) {
  const path = pathOf({ source });
  const body = h("div", { class: "stack" });
  let history = await get(`${path}/versions`);
  const dialog = openDialog("drawer", `History of ${source}`, body);

  async function change(route, version, done) {
    const failure = await post(`${path}/${route}`, { version, revision: history.revision }).then(
      () => null,
      (error) => error.message,
    );
    history = await get(`${path}/versions`);
    draw(notice(failure ? "bad" : "good", failure ?? done));
    await refresh();
    body.parentElement.focus();
  }

  function versionItem(one, place) {
    const { version, standing } = one;
    const before = history.versions.slice(place + 1).find((other) => other.has_text);
    const canRestore = one.has_text && ["replaced", "cancelled"].includes(standing);
    const act = (label, route, done) =>
      button(label, () => change(route, version, done), { "aria-label": `${label}: version ${version}` });
    const deeds = history.events.filter((event) => event.version === version).reverse();
    return h(
      "li",
      { class: "card stack tight" },
      h(
        "div",
        { class: "card-head" },
        h("h3", {}, `Version ${version}`),
        h(
          "div",
          { class: "row" },
          one.audience === "staff" && badge("plain", "Staff only"),
          badge(...(STANDINGS[standing] ?? ["plain", inWords(standing)])),
        ),
      ),
      one.has_text && one.starts && h("p", {}, period(one), one.origin === "folder" && ", from the folder"),
      deeds.map((event) => h("small", {}, deed(event))),
      one.problems.map((problem) => notice("warn", problem)),
      one.has_text && before && lazily(`Changes from version ${before.version}`, () => changes(path, before, one)),
      one.has_text && lazily("As the desk read it", () => text(path, one)),
      isAdmin && canRestore && actions(act("Roll back to this", "restore", `Version ${version} was restored.`)),
      isAdmin && ["scheduled", "waiting"].includes(standing) && actions(act("Call off", "cancel", "Called off.")),
      isAdmin && standing === "failed" && one.origin === "upload" && actions(act("Dismiss", "cancel", "Dismissed.")),
    );
  }

  function draw(outcome) {
    const erase = () => {
      dialog.close();
      eraseDocument({ source }, refresh);
    };
    fill(
      body,
      h("div", { class: "optional", role: "status" }, outcome),
      h("ul", { class: "stack" }, history.versions.map(versionItem)),
      isAdmin && history.versions.some((one) => one.has_text) && actions(button("Erase every version", erase)),
    );
  }

  draw();
}

function period({ starts, ends }) {
  if (!ends) return `From ${day(starts)}`;
  return starts === ends ? `On ${day(starts)}` : `From ${day(starts)} until ${day(ends)}`;
}

function deed({ action, detail, actor, at }) {
  return `${[DEEDS[action], detail].filter(Boolean).join(" ")} · ${nameOf(actor) || "the desk"} · ${moment(at)}`;
}

function lazily(summary, load) {
  const content = h("div", { class: "stack tight" }, h("p", { class: "muted" }, "Opening…"));
  const element = fold(summary, content);
  const show = async () => fill(content, await load().catch((error) => notice("bad", error.message)));
  element.addEventListener("toggle", show, { once: true });
  return element;
}

async function changes(path, old, current) {
  const sections = await get(`${path}/difference?old=${old.version}&new=${current.version}`);
  if (!sections.length) return h("p", { class: "muted" }, "The text is the same.");
  return sections.map(({ heading, pieces }) => [heading && h("h4", { dir: "auto" }, heading), markedText(pieces)]);
}

async function text(path, { version }) {
  const passages = await get(`${path}/text?version=${version}`);
  return passages.map(({ locator, text: words }, at) => [
    locator !== passages[at - 1]?.locator && h("h4", { dir: "auto" }, locator),
    prose(words),
  ]);
}
