// Small parts that both pages use. A tone is good, warn, bad, info or plain.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { rowTable, withTables } from "./rows.js";
import { t } from "./words.js";

const NOTICE_ICONS = { good: "check", info: "clock" };
const LIST_ITEM = /^\s*(-|\d+\.) /;
const TOAST_MS = 6000;

/** While onClick runs, further clicks are ignored. If it fails, the reason is shown. */
export function button(label, onClick, attributes = {}) {
  const element = h("button", { type: "button", class: "button", ...attributes }, label);
  element.addEventListener("click", () => whileBusy(element, onClick).catch((error) => toast(error.message, "bad")));
  return element;
}

export async function whileBusy(element, work) {
  // Not `disabled`, which would take the keyboard's focus away.
  if (element.dataset.busy) return;
  element.dataset.busy = "yes";
  try {
    await work();
  } finally {
    delete element.dataset.busy;
  }
}

export function badge(tone, text) {
  return h("span", { class: `badge ${tone}` }, text);
}

export function notice(tone, ...content) {
  const attributes = { class: `notice ${tone}`, role: tone === "bad" && "alert" };
  return h("div", attributes, icon(NOTICE_ICONS[tone] ?? "warning"), h("div", {}, content));
}

export function fold(summary, ...content) {
  return h("details", {}, h("summary", {}, summary), content);
}

export function facts(pairs) {
  const items = pairs.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", { dir: "auto" }, value)));
  return h("dl", { class: "facts" }, items);
}

/** Text with its line breaks, in the direction of its own script. */
export function prose(text) {
  return h("p", { class: "prose", dir: "auto" }, text);
}

/** A longer text, with room between its lines, its list items hung and its tables drawn. */
export function lines(text) {
  const drawn = withTables(text.split(/\n+/)).map((line) => {
    if (line.rows) return rowTable(line);
    const element = prose(line);
    element.classList.toggle("listed", LIST_ITEM.test(line));
    return element;
  });
  return h("div", { class: "lines" }, drawn);
}

const spoken = h("div", { class: "unseen", role: "status" });
const toasts = h("div", { class: "toasts", role: "status" });

/** They must be in the page before anything is said in them. */
export const liveRegions = [spoken, toasts];

export function announce(text) {
  spoken.replaceChildren(h("p", {}, text));
}

/** By a selection, since the clipboard's own interface is missing on plain HTTP and in a frame. */
export function copy(text) {
  const [before, box] = [/** @type {HTMLElement} */ (document.activeElement), h("textarea", { class: "unseen" }, text)];
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  before.focus();
  toast(
    isCopied ? t("Copied.") : t("Your browser did not let the page copy. Select the text instead."),
    isCopied ? "good" : "bad",
  );
}

export function toast(text, tone = "good") {
  const element = notice(tone, text);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), tone === "bad" ? 2 * TOAST_MS : TOAST_MS);
}
