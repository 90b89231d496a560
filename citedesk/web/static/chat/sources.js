// A reply's sources, and the nearest passages of a reply that has none.

import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { openSource } from "../shared/source.js";
import { button, prose } from "../shared/widgets.js";
import { t } from "../shared/words.js";

const MOST_NEAREST = 2;
const NOT_THE_ANSWER = t("This text was the nearest to your question, but it is not the answer.");
const ICONS = { documents: "document", approved: "person", policy: "list" };

export function sourceList(reply) {
  const groups = new Map();
  for (const citation of reply.citations) {
    const kind = kindOf(citation, reply.evidence);
    // Each place in a document opens by itself. The rows of a table, or a policy's rules, open together.
    const key = JSON.stringify([citation.source, kind === "documents" && citation.locator]);
    if (!groups.has(key)) groups.set(key, { kind, citations: [] });
    groups.get(key).citations.push(citation);
  }
  const items = [...groups.values()].map((group) => h("li", {}, sourceButton(group)));
  return items.length > 0 && h("ul", { class: "sources", "aria-label": t("Sources") }, items);
}

function kindOf({ source }, evidence) {
  const finder = evidence.find(({ citations }) => citations.some((citation) => citation.source === source));
  return !finder || finder.kind === "worked_out" || finder.signals?.some((signal) => signal.file === source)
    ? "documents"
    : finder.kind;
}

function sourceButton({ kind, citations }) {
  const source = kind === "approved" ? t("Answer from staff") : citations[0].source;
  const places = [...new Set(citations.map((citation) => citation.locator))].join(", ");
  const label = [icon(ICONS[kind] ?? "table"), h("span", {}, h("b", {}, places || source), h("small", {}, source))];
  const open = () => (kind === "documents" ? openQuotes(citations) : showQuotes(source, citations));
  return button(label, open, { class: "source-link" });
}

function openQuotes(citations) {
  return openSource({ ...citations[0], quote: citations.map((citation) => citation.quote).join("\n") });
}

function showQuotes(source, citations) {
  const quotes = citations.map(({ locator, quote }) => [h("h3", {}, locator), prose(h("mark", {}, quote))]);
  openDialog("drawer", source, h("div", { class: "stack source" }, quotes));
}

export function nearestPassages(reply) {
  const passages = reply.evidence.flatMap((evidence) => evidence.passages ?? []).slice(0, MOST_NEAREST);
  const items = passages.map((passage) => {
    const label = [h("b", {}, passage.locator || passage.source), h("span", { dir: "auto" }, passage.quote)];
    return h(
      "li",
      {},
      button(label, () => openSource(passage, NOT_THE_ANSWER), { class: "passage" }),
    );
  });
  const heading = h("p", { class: "label" }, t("The nearest text. This is not the answer."));
  return items.length > 0 && h("div", { class: "nearest stack tight" }, heading, h("ul", {}, items));
}
