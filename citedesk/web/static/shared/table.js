import { h } from "./dom.js";
import { number } from "./format.js";
import { button } from "./widgets.js";

/**
 * columns: [{title, cell(row), numeric}]. On a phone a table scrolls sideways, or with `stacked` becomes a list.
 */
export function table(label, columns, rows, { stacked = false, pageSize = 50 } = {}) {
  const kind = (column) => column.numeric && "numeric";
  const head = columns.map((column) => h("th", { scope: "col", class: kind(column) }, column.title));
  const body = h("tbody");
  const cellOf = (row, column) => h("td", { class: kind(column), "data-title": column.title }, column.cell(row));
  const more = paged(
    body,
    rows,
    (row) =>
      h(
        "tr",
        {},
        columns.map((column) => cellOf(row, column)),
      ),
    pageSize,
  );
  const element = h("table", { class: stacked && "stacked" }, h("thead", {}, h("tr", {}, head)), body);
  return h("div", { class: "table", role: "group", "aria-label": label, tabindex: 0 }, element, more);
}

/** Draws the first page of items into the parent, and returns the button that draws the next. */
export function paged(parent, items, draw, pageSize) {
  const more = button("", showMore, { class: "button quiet more" });
  function showMore() {
    const shown = parent.children.length;
    parent.append(...items.slice(shown, shown + pageSize).map(draw));
    const left = items.length - parent.children.length;
    more.textContent = `Show more (${number(left)} left)`;
    more.hidden = !left;
  }
  showMore();
  return more;
}
