import { get, post } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count, moment } from "../shared/format.js";
import { checkbox, field } from "../shared/forms.js";
import { badge, button, fold, notice, prose, toast } from "../shared/widgets.js";
import { answerBox, approvalFields } from "./answer-form.js";
import { actions, cardHead, cards, download, empty, heading, quotation } from "./layout.js";

export async function ticketsView({ refresh }) {
  const tickets = await get("/tickets");
  const failed = tickets.filter((ticket) => ticket.state === "open" && ticket.announcement === "failed").length;
  return [
    heading(
      "Tickets",
      "Questions that people handed to a person. Open ones come first.",
      download("/tickets?format=csv"),
    ),
    failed > 0 && notice("bad", `The webhook did not announce ${count(failed, "open ticket")}.`),
    tickets.length
      ? cards(tickets, (ticket) => ticketCard(ticket, refresh))
      : empty("No tickets", "When the desk has no answer, it offers to pass the question here."),
  ];
}

function ticketCard(ticket, refresh) {
  const isOpen = ticket.state === "open";
  const exchanges = ticket.context.map(({ question, answer }) => [prose(h("b", {}, question)), quotation(answer)]);
  return [
    cardHead(ticket.question, isOpen ? badge("info", "Open") : badge("good", "Answered")),
    h("small", {}, `${ticket.subject} · ${moment(ticket.created_at)} · ticket ${ticket.id}`),
    announcement(ticket),
    exchanges.length > 0 && fold("The conversation before it", h("div", { class: "stack tight" }, exchanges)),
    !isOpen && [quotation(ticket.reply), h("small", {}, `${ticket.replied_by} · ${moment(ticket.replied_at)}`)],
    actions(
      button(isOpen ? "Reply" : "Edit reply", () => reply(ticket, refresh), {
        class: `button ${isOpen ? "primary" : ""}`,
      }),
    ),
  ];
}

function announcement({ announcement: state, announcement_error: error }) {
  if (state === "failed") return notice("warn", `Not announced. ${error}`);
  return state === "pending" && error && notice("warn", `Not announced yet; the desk will try again. ${error}`);
}

function reply(ticket, refresh) {
  const text = answerBox(ticket.reply);
  const keep = checkbox("Also approve it as the answer for anyone who asks this");
  const approval = approvalFields({ question: ticket.question });
  const more = h("fieldset", { class: "stack", hidden: true, disabled: true }, approval.question, approval.audience);
  keep.input.addEventListener("change", () => (more.hidden = more.disabled = !keep.input.checked));
  openForm(
    {
      title: `Reply to ${ticket.subject}`,
      submit: "Send reply",
      async onSubmit() {
        // The approval goes first: it is the one that may be refused, and sending it twice does no harm.
        if (keep.input.checked) await post("/answers", { ...approval.read(), answer: text.value });
        await post(`/tickets/${ticket.id}/reply`, { reply: text.value });
      },
      onDone() {
        toast(keep.input.checked ? "Reply sent, and the answer approved." : "Reply sent.");
        return refresh();
      },
    },
    quotation(ticket.question),
    field("Your reply", text),
    keep.element,
    more,
  );
}
