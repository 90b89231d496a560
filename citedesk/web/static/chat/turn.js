// One question and what came of it.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { lookOf, textOf } from "../shared/outcomes.js";
import { button, fold, lines, notice } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { callView } from "./emergency.js";
import { evidenceViews } from "./evidence.js";
import { followUp } from "./follow-up.js";
import { nearestPassages, sourceList } from "./sources.js";

export function turnView(turn, chat) {
  const question = h(
    "h2",
    { class: "question", dir: "auto" },
    h("span", { class: "unseen" }, t("You: ")),
    turn.question,
  );
  return h("li", { class: "turn" }, question, turn.reply ? replyView(turn, chat) : waitingView(turn, chat));
}

export function showReading(waiting, { source, locator, quote, queued }) {
  const place = [source, locator].filter(Boolean).join(", ");
  const doing = quote ? t("Found this in {}. Checking whether it answers…", place) : t("Reading {}…", place);
  waiting.querySelector(".waiting").firstChild.textContent = queued ? t("Other questions are ahead of yours…") : doing;
  waiting.querySelector(".first-finding")?.remove();
  if (quote) waiting.append(h("div", { class: "first-finding muted" }, lines(quote)));
}

function waitingView(turn, chat) {
  if (!turn.failure) return h("p", { class: "waiting" }, t("Looking it up…"), button(t("Cancel"), chat.cancel));
  return notice(
    "bad",
    h(
      "div",
      { class: "row" },
      turn.failure,
      button(t("Send again"), () => chat.retry(turn)),
    ),
  );
}

function answerView(reply) {
  const inTables = reply.evidence.flatMap((evidence) => evidence.in_tables ?? []);
  const untabled = textOf(reply)
    .split("\n")
    .filter((line) => !inTables.includes(line));
  const [whole, lead] = [untabled.join("\n"), `${reply.short_answer}\n\n`];
  const preface = whole.startsWith(reply.applies_to ?? "") && reply.applies_to;
  const text = preface ? whole.slice(preface.length).trimStart() : whole;
  const hasLead = reply.short_answer && text.startsWith(lead);
  return [
    preface && h("p", { class: "muted", dir: "auto" }, preface),
    hasLead && h("strong", { class: "lead", dir: "auto" }, reply.short_answer),
    lines(hasLead ? text.slice(lead.length) : text),
  ];
}

function replyView(turn, chat) {
  const { reply } = turn;
  const outcome = lookOf(reply);
  const { handOver, tools } = followUp(turn, chat);
  // The checklist says all that a policy's draft does after its first line.
  const isDraft = reply.evidence.some((evidence) => evidence.review?.draft === reply.final_answer);
  return h(
    "article",
    { class: `reply stack ${reply.outcome} ${reply.urgent ? "urgent" : (reply.certainty ?? "")}` },
    h(
      "div",
      { class: "reply-head" },
      h("p", { class: `outcome ${outcome.tone}` }, icon(outcome.icon), outcome.label),
      tools,
    ),
    reply.resolved_query && h("small", { class: "resolved", dir: "auto" }, t("Taken as: {}", reply.resolved_query)),
    isDraft ? lines(reply.final_answer.split("\n")[0]) : answerView(reply),
    reply.call && callView(reply.call),
    reply.urgent && h("div", { class: "actions" }, button(t("Nobody is in danger now"), () => chat.ask("All clear"))),
    reply.warnings.map((warning) => notice("warn", warning)),
    evidenceViews(reply, chat.ask),
    isDraft && fold(t("The draft as text"), lines(reply.final_answer)),
    sourceList(reply),
    reply.outcome === "unknown" && nearestPassages(reply),
    handOver,
  );
}
