// Opens a document at a quote.

import { get } from "./api.js";
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { joinSections, locateQuote } from "./quotes.js";
import { notice, prose } from "./widgets.js";

const CHANGED = "The document has changed since it was quoted, so the answer may be out of date. Ask again.";

/** citation: {source, locator, quote}; with no quote, the document opens at its start. */
export async function openSource(citation, caution) {
  const body = h("div", { class: "stack source" }, h("p", { class: "muted" }, "Opening…"));
  const dialog = openDialog("drawer", citation.source, caution && notice("warn", caution), body);
  const asQuoted = citation.quote && h("blockquote", {}, prose(citation.quote));
  let source;
  try {
    source = await get(`/sources/${encodeURIComponent(citation.source)}`);
  } catch (error) {
    fill(body, notice("bad", error.message), asQuoted);
    return;
  }
  const sections = joinSections(source.sections);
  const place = citation.quote && locateQuote(sections, citation);
  fill(dialog.querySelector("h2"), source.title, h("small", {}, source.source));
  fill(
    body,
    citation.quote && !place?.isWhole && [notice("warn", CHANGED), asQuoted],
    sections.map(({ locator, text }, index) => [
      locator !== source.title && h("h3", { dir: "auto" }, locator),
      prose(index === place?.index ? marked(text, place.ranges) : text),
    ]),
  );
  if (place?.isWhole) {
    const mark = body.querySelector("mark");
    mark.focus({ preventScroll: true }); // a screen reader starts at the quote
    mark.scrollIntoView({ block: "center" });
  }
}

function marked(text, ranges) {
  const parts = ranges.flatMap(([start, end], index) => [
    text.slice(ranges[index - 1]?.[1] ?? 0, start),
    h("mark", { tabindex: -1 }, text.slice(start, end)),
  ]);
  return [...parts, text.slice(ranges.at(-1)[1])];
}
