// A document's table rows. A quote has them as cells between bars, under a line of column names.

import { h } from "./dom.js";

const BAR = " | ";

/** Lines, in which each table has become {header, rows}. */
export function withTables(lines) {
  const blocks = [];
  lines.forEach((line, place) => {
    const [cells, table] = [line.split(BAR), blocks.at(-1)];
    const startsTable = cells.length > 1 && lines[place + 1]?.split(BAR).length === cells.length;
    // The names are said again where a row has other columns than the one above it.
    const isNames = startsTable && table?.rows?.length && cells.some((cell) => table.header.includes(cell));
    if (table?.header?.length === cells.length && !isNames) table.rows.push(cells);
    else blocks.push(startsTable ? { header: cells, rows: [] } : line);
  });
  return blocks;
}

/** The quote with its rows as the document has them. known: {row: [its names, its values]}, both between bars. */
export function asInDocument(quote, known) {
  const rows = Object.entries(known).map(([row, lines]) => [row, ...lines.map(cellsOf)]);
  // A row that was cut to the asker's columns stands for the whole of it.
  const whole = (header, cells) =>
    rows.find(([, names, values]) =>
      cells.every((cell, place) => names.some((name, at) => name === header[place] && values[at] === cell)),
    )?.[0] ?? `${header.join(BAR)}\n${cells.join(BAR)}`;
  return withTables(quote.split("\n"))
    .flatMap((block) => block.rows?.map((cells) => whole(block.header, cells)) ?? block)
    .join("\n");
}

export const cellsOf = (line) => line.split(BAR);

export function rowTable({ header, rows }) {
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, { dir: "auto", scope: tag === "th" && "col" }, cell)),
    );
  const table = h(
    "table",
    {},
    h("thead", {}, line("th", header)),
    h(
      "tbody",
      {},
      rows.map((cells) => line("td", cells)),
    ),
  );
  return h("div", { class: "table", role: "group", "aria-label": header.join(", "), tabindex: 0 }, table);
}
