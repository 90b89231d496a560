import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { headerButton, headerLink, pageHeader } from "../shared/header.js";
import { startPage } from "../shared/identity.js";
import { lookOf, textOf } from "../shared/outcomes.js";
import { openSource } from "../shared/source.js";
import { isFramed, token } from "../shared/token.js";
import { announce, button, liveRegions, notice, toast } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { composer } from "./composer.js";
import { Connection } from "./connection.js";
import { loadConversation, newConversation, saveConversation } from "./conversation.js";
import { showEarlier } from "./earlier.js";
import { Requests } from "./requests.js";
import { Tickets } from "./tickets.js";
import { showReading, turnView } from "./turn.js";

const MOST_OFFERED = 5; // earlier messages, for a ticket

startPage((me, desk) => {
  if (me.local && desk.has.includes("nothing")) return location.replace("/console#set-up");
  let conversation = loadConversation();
  let isWaiting = false;
  const tickets = new Tickets();
  const save = () => saveConversation(conversation);
  const typed = new WeakMap(); // each question as it was typed, so that a number left for a call back reaches staff
  const cancel = () => connection.cancel();
  const chat = {
    ask,
    retry,
    cancel,
    save,
    tickets,
    typed,
    isStaff: me.role !== "user" && !isFramed, // the console cannot be framed
    sessionId: () => conversation.id,
    turnsBefore(turn) {
      const before = conversation.turns.slice(0, conversation.turns.indexOf(turn));
      // The desk forgets a conversation once something from it is sent in confidence.
      const since = before.findLastIndex((other) => tickets.find(other.ticket?.id)?.confidential) + 1;
      return before.slice(since).filter((other) => other.reply).slice(-MOST_OFFERED);
    },
  };

  const input = composer(ask);
  const welcome = welcomeView(desk, ask);
  const turns = h("ol", { class: "turns", "aria-label": t("Conversation") });
  const line = h("div", { class: "optional", role: "status" });
  const showLine = (isUp) => {
    if (isUp || !line.hasChildNodes()) {
      fill(line, !isUp && notice("info", t("Reconnecting. Your conversation is kept.")));
    }
  };
  const connection = isFramed || token.get() ? new Requests() : new Connection(showLine);

  function ask(question) {
    if (isWaiting) return false;
    line.querySelector("[role=alert]")?.remove();
    const turn = { question };
    typed.set(turn, question);
    conversation.turns.push(turn);
    welcome.hidden = true;
    answer(turn, turns.appendChild(turnView(turn, chat)));
    input.focus();
    return true;
  }

  async function answer(turn, waiting) {
    isWaiting = true;
    save();
    waiting.scrollIntoView();
    try {
      turn.reply = await connection.ask(conversation.id, turn.question, (place) => showReading(waiting, place));
      if (!turn.reply) return takeBack(turn, waiting);
      turn.question = turn.reply.query || turn.question; // masked, so that the tab keeps no personal number
      announce([lookOf(turn.reply).label, textOf(turn.reply), ...turn.reply.warnings].join(". "));
    } catch (error) {
      if (error.status === 413 || error.status === 401) return takeBack(turn, waiting, error.message);
      turn.failure = error.message;
    }
    isWaiting = false;
    save();
    const view = turnView(turn, chat);
    waiting.replaceWith(view);
    view.scrollIntoView();
  }

  function takeBack(turn, waiting, why = "") {
    isWaiting = false;
    conversation.turns = conversation.turns.filter((other) => other !== turn);
    waiting.remove();
    welcome.hidden = conversation.turns.length > 0;
    save();
    input.putBack(turn.question);
    if (why) fill(line, notice("bad", why));
    else announce(t("Cancelled. Your question is back in the box."));
  }

  function retry(turn) {
    if (isWaiting) return;
    const place = conversation.turns.indexOf(turn);
    conversation.turns.splice(place, 1);
    turns.children[place].remove();
    ask(turn.question);
  }

  function showConversation() {
    welcome.hidden = conversation.turns.length > 0;
    fill(
      turns,
      conversation.turns.map((turn) => turnView(turn, chat)),
    ).lastChild?.scrollIntoView();
    input.focus();
  }

  function startAfresh() {
    cancel();
    conversation = newConversation();
    save();
    showConversation();
  }

  fill(
    document.body,
    pageHeader(
      me,
      desk,
      h("h1", {}, desk.title),
      headerButton(t("New chat"), "plus", startAfresh),
      !token.isVisitor() && headerButton(t("Earlier"), "clock", () => showEarlier(ask)),
      ticketsButton(chat),
      chat.isStaff && headerLink("Console", "panel", "/console"),
    ),
    h(
      "main",
      {},
      h("div", { class: "scroller" }, h("div", { class: "column" }, welcome, turns)),
      h("div", { class: "column bottom stack tight" }, line, input.element),
    ),
    liveRegions,
  );
  showConversation();
  openLinkedSource();
  addEventListener("hashchange", openLinkedSource);
});

addEventListener("keydown", (event) => {
  if (isFramed && event.key === "Escape" && !document.querySelector("dialog[open]")) parent.postMessage("close", "*");
});

/** A citation's link from Slack or Teams. */
function openLinkedSource() {
  const citation = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!citation.source) return;
  history.replaceState(null, "", location.pathname);
  openSource(citation, null, { isFromLink: true });
}

function welcomeView(desk, ask) {
  const examples = h("ul", { class: "examples optional", "aria-label": t("Example questions") });
  const item = (example) =>
    h(
      "li",
      {},
      button(example, () => ask(example)),
    );
  get("/examples").then(
    (found) => fill(examples, found.map(item)),
    () => {},
  ); // the page does without them
  return h(
    "section",
    { class: "welcome stack" },
    h("h2", {}, t("What would you like to know?")),
    h(
      "p",
      { class: "muted" },
      desk.description,
      t(" Every answer shows its source. If there is none, you can ask a person."),
    ),
    examples,
    whoReads(desk),
  );
}

function whoReads(desk) {
  const sentences = [
    t("Staff can read questions, but not who asked. An admin can look up one person's questions, and that is recorded."),
    t("If you ask a person, staff see your name, that question and any earlier messages that you tick."),
    desk.has.includes("confidential")
      ? t("What you send in confidence is read only by the staff named for it.")
      : t("What you send in confidence is read only by this desk's admins."),
  ];
  return h("small", { class: "muted" }, sentences.join(" "));
}

function ticketsButton({ tickets, sessionId }) {
  const element = headerButton(t("My questions"), "inbox", () => tickets.show(sessionId()));
  const counter = element.appendChild(h("span", { class: "counter optional" }));
  let known = 0;
  tickets.addEventListener("change", () => {
    const { unread } = tickets;
    fill(counter, unread > 0 && [unread, h("span", { class: "unseen" }, t(" with a new reply"))]);
    if (unread > known) toast(t("Staff have replied to your question. See My questions."));
    known = unread;
  });
  return element;
}
