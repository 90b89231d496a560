import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { count, moment } from "../shared/format.js";
import { openSource } from "../shared/source.js";
import { table } from "../shared/table.js";
import { badge, button } from "../shared/widgets.js";
import { actions, cardHead, cards, download, empty, heading, quotation, traceLink } from "./layout.js";

const COLUMNS = [
  { title: "Who", cell: (told) => h("b", {}, told.subject) },
  { title: "Asked", cell: (told) => told.question },
  { title: "When", cell: (told) => traceLink(told.trace_id, moment(told.answered_at)) },
];

export async function outdatedView() {
  const byPassage = Map.groupBy(await get("/outdated"), (told) => JSON.stringify([told.source, told.quote]));
  const about = "Who was given words that have since changed or gone, so that you can put them right.";
  return [
    heading("Outdated answers", about, download("/outdated?format=csv")),
    byPassage.size
      ? cards([...byPassage.values()], passageCard)
      : empty("Nothing is out of date", "Every passage that the desk has quoted still stands."),
  ];
}

function passageCard(told) {
  const { source, change, quote } = told[0];
  const isApproved = /^approved\/\w+$/.test(source);
  const people = new Set(told.map((each) => each.subject)).size;
  return [
    cardHead(
      isApproved ? "An approved answer" : source,
      change === "changed" ? badge("warn", "Changed") : badge("bad", "Removed"),
    ),
    h("small", {}, `${count(people, "person was", "people were")} told:`),
    quotation(quote),
    table(`Who got the words from ${source}`, COLUMNS, told, { stacked: true, pageSize: 10 }),
    change === "changed" && !isApproved && actions(button("Read it as it is now", () => openSource({ source }))),
  ];
}
