// Under a reply: the thumbs, and the way to a person.

import { post } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { checkbox, field } from "../shared/forms.js";
import { textOf } from "../shared/outcomes.js";
import { token } from "../shared/token.js";
import { announce, button, copy, fold } from "../shared/widgets.js";
import { t } from "../shared/words.js";

export function followUp(turn, chat) {
  const handOver = h("div", { class: "hand-over optional", tabindex: -1 });
  const thumbs = new Map([
    [true, thumb(t("Helpful"), "up", true)],
    [false, thumb(t("Not helpful"), "down", false)],
  ]);

  function thumb(label, name, helpful) {
    return button(icon(name), () => vote(helpful), { class: "button quiet", "aria-label": label, title: label });
  }

  async function vote(choice) {
    const helpful = turn.helpful === choice ? null : choice;
    await post("/feedback", { trace_id: turn.reply.trace_id, helpful });
    turn.helpful = helpful;
    chat.save();
    draw();
  }

  const before = chat.turnsBefore(turn);
  const agreed = before.map((other) => checkbox(other.question));
  // In an emergency, staff need its first words. The list is then open, so that the sender sees what goes.
  before.forEach((other, place) => (agreed[place].input.checked = turn.reply.urgent && other.reply.urgent));
  const choices = agreed.map((box) => box.element);
  const alsoSend = choices.length > 0 &&
    fold(t("Also send earlier messages"), h("div", { class: "stack tight" }, choices));
  if (alsoSend) alsoSend.open = agreed.some((box) => box.input.checked);

  const contact = h("input", { maxlength: 500, autocomplete: "email" });
  const askContact = token.isVisitor() &&
    field(t("Phone or e-mail"), contact, t("You are not signed in, so staff cannot reach you otherwise."));

  async function askPerson(confidential) {
    const question = chat.typed.get(turn) ?? turn.question;
    const earlier = before.filter((_, place) => agreed[place].input.checked).map((other) => other.question);
    const { id, message } = await chat.tickets.open(chat.sessionId(), question, {
      confidential,
      earlier,
      contact: contact.value.trim() || null,
    });
    turn.ticket = { id, message: turn.reply.urgent ? message.split("\n").at(-1) : message }; // its instruction is above
    chat.save();
    draw();
    handOver.focus();
    announce(message);
  }

  const lookOf = (isFirstChoice) => ({ class: isFirstChoice ? "button primary" : "button" });
  const { confidential, outcome } = turn.reply;
  const offer = h(
    "div",
    { class: "stack tight" },
    askContact,
    h(
      "div",
      { class: "actions" },
      button(
        [icon("person"), t("Ask a person")],
        () => askPerson(false),
        lookOf(outcome === "unknown" && !confidential),
      ),
      button(t("Ask in confidence"), () => askPerson(true), lookOf(confidential)),
    ),
    alsoSend,
  );

  function draw() {
    for (const [helpful, element] of thumbs) element.setAttribute("aria-pressed", turn.helpful === helpful);
    const ticket = chat.tickets.find(turn.ticket?.id);
    const needsPerson = leavesAGap(turn.reply) || turn.reply.urgent || turn.reply.offers_ticket ||
      turn.helpful === false;
    fill(handOver, ticket ? chat.tickets.view(ticket, { waitingText: turn.ticket.message }) : needsPerson && offer);
  }

  chat.tickets.addEventListener("change", draw);
  draw();
  if (confidential) return { handOver }; // it has no trace to open or to vote on
  const trace = chat.isStaff && h("a", { href: `/console#traces/${turn.reply.trace_id}` }, "Trace");
  const sources = turn.reply.citations.map(({ source, locator }) =>
    `\n(${[source, locator].filter(Boolean).join(", ")})`
  );
  const label = t("Copy the answer");
  const copier = button(icon("copy"), () => copy(textOf(turn.reply) + sources.join("")), {
    class: "button quiet",
    "aria-label": label,
    title: label,
  });
  return { handOver, tools: h("div", { class: "reply-tools" }, trace, copier, [...thumbs.values()]) };
}

function leavesAGap({ outcome, evidence }) {
  const isPartlyAnswered = evidence.length > 1 && evidence.some((part) => part.outcome === "unknown");
  return outcome === "unknown" || isPartlyAnswered;
}
