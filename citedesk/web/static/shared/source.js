// Opens a document at a quote.

import { get } from "./api.js";
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { joinSections, locateQuote } from "./quotes.js";
import { asInDocument, cellsOf, rowTable } from "./rows.js";
import { lines, notice, prose } from "./widgets.js";
import { t } from "./words.js";

const CHANGED = t("The document has changed since it was quoted, so the answer may be out of date. Ask again.");

/** citation: {source, locator, quote}; with no quote, the document opens at its start.
 *  Anyone can write a link, so its quote is shown only where the document has it. */
export async function openSource(citation, caution, { isFromLink = false } = {}) {
  const body = h("div", { class: "stack source" }, h("p", { class: "muted" }, t("Opening…")));
  const dialog = openDialog("drawer", citation.source, caution && notice("warn", caution), body);
  const asQuoted = citation.quote && !isFromLink && h("blockquote", {}, lines(citation.quote));
  let source;
  try {
    source = await get(`/sources/${encodeURIComponent(citation.source)}`);
  } catch (error) {
    fill(body, notice("bad", error.message), asQuoted);
    return;
  }
  const sections = joinSections(source.sections);
  const place = citation.quote &&
    locateQuote(sections, { ...citation, quote: asInDocument(citation.quote, source.rows) });
  fill(dialog.querySelector("h2"), source.title, h("small", {}, source.source));
  fill(
    body,
    source.url && h("a", { href: source.url, target: "_blank", rel: "noreferrer" }, "Open the original"),
    citation.quote && !place?.isWhole && [notice("warn", CHANGED), asQuoted],
    sections.map(({ locator, text }, index) => [
      locator !== source.title && h("h3", { dir: "auto" }, locator),
      sectionBody(text, index === place?.index ? place.ranges : [], new Map(Object.entries(source.rows))),
    ]),
  );
  if (place?.isWhole) {
    const mark = body.querySelector("mark");
    mark.focus({ preventScroll: true }); // a screen reader starts at the quote
    mark.scrollIntoView({ block: "center" });
  }
}

/** Its paragraphs and tables, with the ranges marked. A row is marked whole. */
function sectionBody(text, ranges, rows) {
  /** @type {any[]} */
  const blocks = [];
  let start = 0;
  for (const paragraph of text.split("\n\n")) {
    const own = ranges
      .map(([from, to]) => [Math.max(from - start, 0), Math.min(to - start, paragraph.length)])
      .filter(([from, to]) => from < to);
    start += paragraph.length + 2;
    if (!rows.has(paragraph)) {
      blocks.push({ words: own.length ? marked(paragraph, own) : paragraph });
      continue;
    }
    const [names, values] = rows.get(paragraph);
    if (blocks.at(-1)?.names !== names) blocks.push({ names, header: cellsOf(names), rows: [] });
    blocks.at(-1).rows.push(cellsOf(values).map((cell) => (own.length ? highlight(cell) : cell)));
  }
  return blocks.map((block) => (block.rows ? rowTable(block) : prose(block.words)));
}

const highlight = (text) => h("mark", { tabindex: -1 }, text);

function marked(text, ranges) {
  const parts = ranges.flatMap(([start, end], index) => [
    text.slice(ranges[index - 1]?.[1] ?? 0, start),
    highlight(text.slice(start, end)),
  ]);
  return [...parts, text.slice(ranges.at(-1)[1])];
}
