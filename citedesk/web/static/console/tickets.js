import { get, patch, post } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { count, moment } from "../shared/format.js";
import { checkbox, field, select } from "../shared/forms.js";
import { thread } from "../shared/thread.js";
import { badge, button, fold, notice, prose, toast } from "../shared/widgets.js";
import { answerBox, approvalFields, sayApproved } from "./answer-form.js";
import { actions, cardHead, cards, download, empty, heading, quotation } from "./layout.js";
import { nameOf } from "./names.js";

const STATES = { open: ["info", "Open"], answered: ["good", "Answered"], closed: ["plain", "Closed"] };
const FILTERS = {
  all: { label: "All", fits: () => true },
  open: { label: "Open", fits: (ticket) => ticket.state === "open" },
  mine: { label: "Assigned to me", fits: (ticket, me) => ticket.assignee === me.subject && ticket.state !== "closed" },
  unassigned: { label: "Not assigned", fits: (ticket) => !ticket.assignee && ticket.state !== "closed" },
  urgent: { label: "Urgent", fits: (ticket) => ticket.urgent && ticket.state !== "closed" },
  answered: { label: "Answered", fits: (ticket) => ticket.state === "answered" },
  closed: { label: "Closed", fits: (ticket) => ticket.state === "closed" },
};

/** The argument is a filter's name, with ?q=WORDS to search; or a ticket's id. */
export async function ticketsView({ me, argument = "all", refresh }) {
  const [name, search = ""] = argument.split("?");
  const filter = FILTERS[name];
  const all = filter ? await get(`/tickets?${search}`) : [await get(`/tickets/${encodeURIComponent(name)}`)];
  const tickets = all.filter((ticket) => !filter || filter.fits(ticket, me));
  const failed = all.filter((ticket) => ticket.state === "open" && ticket.announcement === "failed").length;
  const words = h("input", { type: "search", maxlength: 200, value: new URLSearchParams(search).get("q") });
  const go = (
    chosen,
  ) => (location.hash = `tickets/${chosen}${words.value && `?${new URLSearchParams({ q: words.value })}`}`);
  const names = Object.entries(FILTERS).map(([id, { label }]) => [id, label]);
  const choice = select(filter ? names : [[name, "One ticket"], ...names], name, {
    "aria-label": "Show",
    onchange: () => go(choice.value),
  });
  function onsubmit(event) {
    event.preventDefault();
    go(filter ? name : "all");
  }
  const { bar, boxFor } = selection(tickets, me, refresh);
  const none = search ? "Try fewer words." : "When the desk has no answer, it offers to pass the question here.";
  return [
    heading(
      "Tickets",
      "Questions that people handed to a person. Urgent and open ones come first.",
      choice,
      download("/tickets?format=csv"),
    ),
    h(
      "form",
      { class: "row filters", role: "search", onsubmit },
      field("Words or a name", words),
      h("button", { class: "button" }, "Find"),
    ),
    failed > 0 && notice("bad", `${count(failed, "open ticket")} could not be announced.`),
    tickets.length > 1 && bar,
    tickets.length
      ? cards(tickets, (ticket) => ticketCard(ticket, me, tickets.length > 1 && boxFor(ticket), refresh))
      : empty("No tickets", none),
  ];
}

/** A box for each ticket, and the bar that acts on those that are ticked. */
function selection(tickets, me, refresh) {
  const boxes = new Map(
    tickets.map((
      ticket,
    ) => [ticket, h("input", { type: "checkbox", "aria-label": `Select: ${ticket.question}`, onchange: draw })]),
  );
  const chosen = () => tickets.filter((ticket) => boxes.get(ticket).checked);
  const [every, offered] = [checkbox(`Select all ${tickets.length}`), h("div", { class: "actions" })];
  every.input.addEventListener("change", () => {
    for (const box of boxes.values()) box.checked = every.input.checked;
    draw();
  });

  function replyToAll() {
    const text = answerBox("");
    const onSubmit = () => change(chosen(), { reply: text.value });
    openForm(
      { title: `Reply to ${count(chosen().length, "ticket")}`, submit: "Send reply", onSubmit, onDone: refresh },
      field("Your reply", text),
    );
  }
  function draw() {
    const total = chosen().length;
    const close = () => change(chosen(), { state: "closed" }).then(refresh);
    fill(
      offered,
      total > 0 && [
        button(`Reply to ${total}`, replyToAll),
        button(`Assign ${total}`, () => assign(chosen(), me, refresh)),
        button(`Close ${total}`, close),
      ],
    );
  }
  return {
    bar: h("div", { class: "row" }, every.element, offered),
    boxFor: (ticket) => h("label", { class: "check" }, boxes.get(ticket)),
  };
}

async function change(tickets, changes) {
  const reasons = Object.values((await patch("/tickets", { ids: tickets.map(({ id }) => id), ...changes })).failed);
  if (reasons.length) toast(`${count(reasons.length, "ticket")} could not be changed. ${reasons[0]}`, "bad");
}

const askerOf = (ticket) => ticket.name ?? (ticket.subject.startsWith("visitor:") ? "A visitor" : ticket.subject);

function ticketCard(ticket, me, box, refresh) {
  const exchanges = ticket.context.map(({ question, answer }) => [prose(h("b", {}, question)), quotation(answer)]);
  const before = exchanges.length > 0 &&
    fold("The conversation before it", h("div", { class: "stack tight" }, exchanges));
  if (before) before.open = ticket.urgent && ticket.state === "open";
  const setState = (state) => () => patch(`/tickets/${ticket.id}`, { state }).then(refresh);
  const mayEdit = (message) => message.from_staff && (message.author === me.subject || me.role === "admin");
  const failure = ticket.messages.findLast((message) => message.delivery_error)?.delivery_error;
  return [
    cardHead(ticket.question, ticket.urgent && badge("bad", "Urgent"), badge(...STATES[ticket.state]), box),
    h(
      "div",
      { class: "row" },
      ticket.confidential && badge("warn", "Confidential"),
      h("b", { dir: "auto" }, ticket.name ? `${ticket.name} (${ticket.subject})` : askerOf(ticket)),
      contactLinks(ticket.contact),
    ),
    h(
      "small",
      {},
      `${moment(ticket.created_at)} · ticket ${ticket.id} · ${
        ticket.assignee ? `assigned to ${nameOf(ticket.assignee)}` : "not assigned"
      }`,
    ),
    announcement(ticket),
    before,
    thread(
      ticket,
      (message) => (message.from_staff ? message.author_name : askerOf(ticket)),
      (message) => [
        message.answer_id && badge("good", "Also approved"),
        message.is_new && badge("plain", "Not read yet"),
        mayEdit(message) && button("Edit", () => reply(ticket, message, refresh), { class: "link" }),
      ],
    ),
    failure && notice("warn", `A message was not passed on. ${failure}`),
    actions(
      button("Reply", () => reply(ticket, null, refresh), {
        class: `button ${ticket.state === "open" ? "primary" : ""}`,
      }),
      button("Assign", () => assign([ticket], me, refresh)),
      ticket.state === "closed" ? button("Reopen", setState("open")) : button("Close ticket", setState("closed")),
    ),
  ];
}

function contactLinks(contact) {
  return contact?.split(", ").map((entry) => {
    const [, label = "", way] = entry.match(/^(.*: )?(.*)$/s);
    const phone = /^\+?[\d ().-]{7,}$/.test(way) && `tel:${way.replace(/[^+\d]/g, "")}`;
    const href = phone || (/^[\w.+'-]+@[\w.-]+$/.test(way) && `mailto:${way}`);
    return h("span", { dir: "auto" }, label, href ? h("a", { href }, way) : way);
  });
}

function announcement({ announcement: state, announcement_error: error }) {
  if (state === "failed") return notice("warn", `Not announced. ${error}`);
  return state === "pending" && error && notice("warn", `Not announced yet; the desk will try again. ${error}`);
}

async function assign(tickets, me, refresh) {
  const people = await get(`/assignees?confidential=${tickets.some((ticket) => ticket.confidential)}`);
  const who = select([["", "Nobody"], ...people.map((one) => [one, nameOf(one)])], tickets[0].assignee ?? me.subject);
  const urgent = checkbox("Urgent");
  urgent.input.checked = tickets[0].urgent;
  const isOne = tickets.length === 1;
  const onSubmit = () =>
    change(tickets, { assignee: who.value || null, urgent: isOne ? urgent.input.checked : undefined });
  openForm(
    {
      title: isOne ? "Assign the ticket" : "Assign the tickets",
      key: tickets[0].id,
      submit: "Save",
      onSubmit,
      onDone: refresh,
    },
    field("To", who),
    isOne && urgent.element,
  );
}

/** With a message, it edits that one, and offers to edit its approved copy too. */
async function reply(ticket, message, refresh) {
  const copy = message?.answer_id && (await get("/answers")).find((answer) => answer.id === message.answer_id);
  const text = answerBox(message?.text);
  const keep = checkbox(
    copy ? "Also change its approved copy, which others get" : "Also approve it as the answer for anyone who asks this",
  );
  const before = message ? ticket.messages.slice(0, ticket.messages.indexOf(message)) : ticket.messages;
  const asked = before.findLast((each) => !each.from_staff)?.text ?? ticket.question;
  const approval = await approvalFields(copy || { question: asked });
  // Someone may have reworded the copy since, and their words must not be lost unseen.
  const differs = copy && copy.answer !== message.text;
  const more = h("fieldset", { class: "stack" }, approval.question, approval.audience, approval.replace);
  const showMore = () => (more.hidden = more.disabled = !keep.input.checked);
  keep.input.checked = Boolean(copy) && !differs;
  keep.input.addEventListener("change", showMore);
  showMore();
  openForm(
    {
      title: `${message ? "Edit the reply" : "Reply"} to ${askerOf(ticket)}`,
      key: message?.id ?? ticket.id,
      submit: message ? "Save" : "Send reply",
      async onSubmit() {
        // The approval goes first: it is the one that may be refused, and sending it twice does no harm.
        const approved = keep.input.checked && (await approval.save(text.value));
        const body = { reply: text.value, answer_id: approved.id };
        await (message
          ? patch(`/tickets/${ticket.id}/messages/${message.id}`, body)
          : post(`/tickets/${ticket.id}/reply`, body));
        return approved;
      },
      onDone(approved) {
        if (approved) sayApproved(approved, "Reply sent. ");
        else toast("Reply sent.");
        return refresh();
      },
    },
    quotation(asked),
    field("Your reply", text),
    differs && notice("warn", `Its approved copy now reads: ${copy.answer}`),
    !ticket.confidential && [keep.element, more],
  );
}
