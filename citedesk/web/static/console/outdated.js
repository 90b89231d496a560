import { get, post } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { count, moment } from "../shared/format.js";
import { field } from "../shared/forms.js";
import { openSource } from "../shared/source.js";
import { table } from "../shared/table.js";
import { badge, button, fold, notice, toast } from "../shared/widgets.js";
import { markedText } from "./difference.js";
import { actions, cardHead, cards, download, empty, heading, quotation, traceLink } from "./layout.js";

const MOST_TOLD_AT_ONCE = 2000;
const REASONS = {
  changed: ["warn", "Changed"],
  moved: ["warn", "Moved"],
  superseded: ["warn", "Superseded"],
  "added to": ["info", "New text on this"],
  removed: ["bad", "Removed"],
};
const COLUMNS = [
  { title: "Who", cell: (given) => h("b", {}, `Person ${given.asker}`) },
  { title: "Asked", cell: (given) => given.question },
  { title: "When", cell: (given) => traceLink(given.trace_id, moment(given.answered_at)) },
];

export async function outdatedView({ refresh }) {
  const [progress, list] = [h("div", { class: "optional", role: "status" }), h("div", { class: "stack" })];
  // Each person is asked for as themselves, so those who are told one thing now share a card.
  const sameCase = (given) =>
    JSON.stringify([given.source, given.answer, given.now.final_answer, given.difference, given.told]);

  async function load() {
    const found = await get("/outdated");
    const groups = [...Map.groupBy(found.filter((given) => given.now), sameCase).values()];
    groups.sort((one, other) => Number(one[0].told) - Number(other[0].told));
    const left = found.filter((given) => !given.now).length;
    const none = !left && empty("Nothing is out of date", "Everyone would get the same answer today.");
    fill(progress, left > 0 && notice("info", `${count(left, "answer")} still to be checked…`));
    fill(list, groups.length ? cards(groups, (group) => caseCard(group, refresh)) : none);
    if (left) {
      setTimeout(() => list.isConnected && load().catch((error) => fill(progress, notice("bad", error.message))), 500);
    }
  }

  await load();
  const about = "Answers that their askers would no longer get. You can tell them, without learning who they are.";
  return [heading("Outdated answers", about, download("/outdated?format=csv")), progress, list];
}

function caseCard(group, refresh) {
  const first = group[0];
  const { source, reason, now_in: nowIn, difference, told } = first;
  const people = count(new Set(group.map((given) => given.asker)).size, "person", "people");
  const place = [nowIn !== source && nowIn, first.heading].filter(Boolean).join(" > ");
  return [
    cardHead(
      first.question,
      first.staff_only && badge("plain", "Staff only"),
      badge(...REASONS[reason]),
      told && badge("good", "All told"),
    ),
    h("small", {}, /^approved\/\w+$/.test(source) ? "An approved answer" : source),
    h(
      "div",
      { class: "then-and-now" },
      h("div", { class: "stack tight" }, h("h3", {}, "The answer then"), quotation(first.answer)),
      h("div", { class: "stack tight" }, h("h3", {}, "The answer now"), quotation(first.now.final_answer)),
    ),
    difference.length > 0 && [h("h3", {}, place ? `What changed: ${place}` : "What changed"), markedText(difference)],
    fold(
      `${people} got it`,
      table(`Who got the words from ${source}`, COLUMNS, group, { stacked: true, pageSize: 10 }),
    ),
    actions(
      !told && button(`Tell ${people}`, () => tell(group, refresh), { class: "button primary" }),
      nowIn && button("Read it as it is now", () => openSource({ source: nowIn })),
    ),
  ];
}

function tell(untold, refresh) {
  const { now } = untold[0];
  const isNews = now.outcome === "answered" && !now.is_personal && !untold.some((given) => given.staff_only);
  const news = isNews ? `It is now:\n\n${now.final_answer}` : "Please ask again.";
  const draft = `An answer that you got earlier is out of date. ${news}`;
  const message = h("textarea", { rows: 6, required: true, dir: "auto" }, draft);
  const ids = untold.slice(0, MOST_TOLD_AT_ONCE).map((given) => given.trace_id);
  openForm(
    {
      title: "Tell those who got it",
      submit: "Send",
      onSubmit: () => post("/outdated/tell", { trace_ids: ids, message: message.value }),
      onDone({ told }) {
        toast(`${count(told.length, "person was", "people were")} told.`);
        return refresh();
      },
    },
    field("Message", message, "Each sees it in the chat as a new message under their question, and can write back."),
  );
}
