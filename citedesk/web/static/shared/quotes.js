// Finds a quote in a document. A quote may join sentences that stand apart, so each is also looked for alone.

const SENTENCE_BREAK = /\n|(?<=[.!?:;।。])\s+/;
const PARAGRAPH_BREAK = /\n+(?! *- )/g;
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const MARK = /[\p{P}\p{S}]/u;
const SHORTEST_OVERLAP = 12;

/** Joins the passages under one heading. Neighbouring passages may repeat each other's edges. */
export function joinSections(passages) {
  const sections = [];
  for (const { locator, text } of passages) {
    const last = sections.at(-1);
    if (last?.locator !== locator) sections.push({ locator, text });
    else last.text += withoutOverlap(last.text, text);
  }
  return sections.map(({ locator, text }) => ({ locator, text: text.replace(PARAGRAPH_BREAK, "\n\n") }));
}

function withoutOverlap(before, text) {
  for (let length = Math.min(before.length, text.length); length >= SHORTEST_OVERLAP; length--) {
    if (before.endsWith(text.slice(0, length))) return text.slice(length);
  }
  return `\n${text}`;
}

/** The section that holds most of the quote, the cited one first: {index, ranges, isWhole}, or null. */
export function locateQuote(sections, { locator, quote }) {
  const pieces = quote
    .split(SENTENCE_BREAK)
    .map(keyOf)
    .filter((key) => key.trim());
  let best = null;
  sections.forEach((section, index) => {
    const { ranges, found } = findPieces(section.text, pieces);
    const merit = found && found + (section.locator === locator ? 0.5 : 0);
    if (merit > (best?.merit ?? 0)) best = { index, ranges, merit, isWhole: found === pieces.length };
  });
  return best;
}

// Words are compared, since white space and list markers differ between a quote and its source.
const keyOf = (text) => ` ${(text.match(WORD) ?? []).join(" ")} `;

function findPieces(text, pieces) {
  const [words, key] = [[...text.matchAll(WORD)], keyOf(text)];
  const wordsBefore = (offset) => key.slice(0, offset).split(" ").length - 1;
  const spans = [];
  // A short piece may occur many times, so each is first looked for after the one before it.
  let from = Math.max(key.indexOf(pieces.map((piece) => piece.trimEnd()).join("")), 0);
  for (const piece of pieces) {
    const at = key.includes(piece, from) ? key.indexOf(piece, from) : key.indexOf(piece);
    if (at < 0) continue;
    from = at + piece.length - 1;
    const [first, last] = [words[wordsBefore(at)], words[wordsBefore(from) - 1]];
    spans.push(withPunctuation(text, first.index, last.index + last[0].length));
  }
  return { ranges: merged(text, spans), found: spans.length };
}

function withPunctuation(text, start, end) {
  while (MARK.test(text.charAt(start - 1))) start -= 1;
  while (MARK.test(text.charAt(end))) end += 1;
  return [start, end];
}

function merged(text, spans) {
  const ranges = [];
  for (const [start, end] of spans.sort((one, other) => one[0] - other[0])) {
    const last = ranges.at(-1);
    if (last && !text.slice(last[1], start).trim()) last[1] = Math.max(last[1], end);
    else ranges.push([start, end]);
  }
  return ranges;
}
