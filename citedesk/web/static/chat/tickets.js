// The questions that this person has handed to staff, and the conversation on each.

import { get, patch, post } from "../shared/api.js";
import { openDialog, openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { moment } from "../shared/format.js";
import { checkbox, field } from "../shared/forms.js";
import { keptVisit } from "../shared/storage.js";
import { token } from "../shared/token.js";
import { thread } from "../shared/thread.js";
import { badge, button, prose } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { showReceipt } from "./emergency.js";

const POLL_MS = 20000;
const STATES = {
  open: ["info", t("Waiting for a person")],
  answered: ["good", t("Staff replied")],
  closed: ["plain", t("Closed")],
};

export class Tickets extends EventTarget {
  #all = [];

  constructor() {
    super();
    const refreshQuietly = () => document.hidden || this.#refresh().catch(() => {}); // the next poll tries again
    setInterval(() => this.#all.length && refreshQuietly(), POLL_MS);
    document.addEventListener("visibilitychange", refreshQuietly);
    refreshQuietly();
  }

  get unread() {
    return this.#all.filter(hasNews).length;
  }

  find(id) {
    return this.#all.find((ticket) => ticket.id === id);
  }

  async open(sessionId, query, more = {}) {
    const ticket = await post("/tickets", { session_id: sessionId, query, ...more });
    // Whoever uses this browser next would read it too.
    if (ticket.confidential) keptVisit.clear();
    else if (token.isVisitor() && !this.#all.some((one) => one.confidential)) keptVisit.write(token.get());
    return this.#put(ticket);
  }

  /** What was new stays marked for as long as the list is open. */
  async show(sessionId) {
    await this.#refresh();
    const [list, wasNew] = [h("ul", { class: "stack loose" }), new Set()];
    const draw = () => {
      for (const ticket of this.#all.filter(hasNews)) {
        for (const message of ticket.messages) if (message.is_new) wasNew.add(message.id);
        this.#markSeen(ticket).catch(() => {}); // it stays new
      }
      const none = h("li", { class: "muted" }, t("None yet. When the desk has no answer, it offers to ask a person."));
      const items = this.#all.map((ticket) =>
        h("li", { class: "stack tight" }, h("h3", { dir: "auto" }, ticket.question), this.view(ticket, { wasNew }))
      );
      fill(list, items.length ? items : none);
    };
    const begin = h(
      "div",
      { class: "actions" },
      button(t("Write to staff"), () => this.#begin(sessionId)),
    );
    const dialog = openDialog("drawer", t("Your questions to staff"), begin, list);
    this.addEventListener("change", draw);
    dialog.addEventListener("close", () => this.removeEventListener("change", draw));
    draw();
  }

  view(ticket, { waitingText = "", wasNew = null }) {
    const isNew = (message) => message.is_new || wasNew?.has(message.id);
    const close = async () => this.#put(await patch(`/tickets/${ticket.id}`, { state: "closed" }));
    return h(
      "div",
      { class: "ticket stack tight" },
      h(
        "div",
        { class: "row" },
        badge(...STATES[ticket.state]),
        ticket.confidential && badge("plain", t("Confidential")),
        h("small", {}, t("Sent {}", moment(ticket.created_at))),
      ),
      ticket.state === "open" && !ticket.messages.length && waitingText && prose(waitingText),
      ticket.contact && h("small", {}, t("Staff can reach you at {}", ticket.contact)),
      thread(
        ticket,
        (message) => (message.from_staff ? message.author_name : t("You")),
        (message) => isNew(message) && badge("warn", t("New")),
      ),
      h(
        "div",
        { class: "actions" },
        button(ticket.reply === null ? t("Add a message") : t("Write back"), () => this.#writeBack(ticket)),
        ticket.state !== "closed" && button(t("Close my question"), close, { class: "button quiet" }),
      ),
    );
  }

  #writeBack(ticket) {
    const text = messageBox();
    const send = async () => {
      const receipt = this.#put(await post(`/tickets/${ticket.id}/messages`, { text: text.value }));
      await this.#markSeen(ticket).catch(() => {});
      return receipt;
    };
    openForm(
      { title: t("Write to staff"), key: ticket.id, submit: t("Send"), onSubmit: send, onDone: showReceipt },
      h("blockquote", {}, prose(ticket.reply ?? ticket.question)),
      field(
        t("Your message"),
        text,
        t("Add a phone number or e-mail address if you would like staff to get in touch."),
      ),
    );
  }

  #begin(sessionId) {
    const [text, contact] = [messageBox(), h("input", { maxlength: 500, autocomplete: "tel" })];
    const secret = checkbox(t("Confidential: only the staff named for this may read it"));
    const more = () => ({ contact: contact.value.trim() || null, confidential: secret.input.checked });
    const onSubmit = () => this.open(sessionId, text.value, more());
    openForm(
      { title: t("Write to staff"), submit: t("Send"), onSubmit, onDone: showReceipt },
      field(t("Your message"), text),
      field(t("Phone or e-mail"), contact, t("Only if you would like staff to get in touch.")),
      secret.element,
    );
  }

  async #markSeen(ticket) {
    const times = ticket.messages.map((message) => message.edited_at ?? message.created_at);
    if (times.length) this.#put(await post(`/tickets/${ticket.id}/seen`, { until: times.sort().at(-1) }));
  }

  async #refresh() {
    this.#set(await get("/tickets?mine=true"));
  }

  #put(ticket) {
    this.#set(
      this.find(ticket.id) ? this.#all.map((old) => (old.id === ticket.id ? ticket : old)) : [ticket, ...this.#all],
    );
    return ticket;
  }

  #set(tickets) {
    if (JSON.stringify(tickets) === JSON.stringify(this.#all)) return;
    this.#all = tickets;
    if (token.isVisitor() && tickets.every((ticket) => ticket.state === "closed" && !hasNews(ticket))) {
      keptVisit.clear();
    }
    this.dispatchEvent(new Event("change"));
  }
}

const hasNews = (ticket) => ticket.messages.some((message) => message.is_new);
const messageBox = () => h("textarea", { rows: 4, required: true, maxlength: 4000, dir: "auto" });
