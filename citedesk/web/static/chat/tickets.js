// The questions that this person has handed to staff, and the replies to them.

import { get, post } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { moment } from "../shared/format.js";
import { browserStore } from "../shared/storage.js";
import { badge, prose } from "../shared/widgets.js";

const POLL_MS = 20000;
const SEEN = "replies seen";

export class Tickets extends EventTarget {
  #all = [];

  constructor() {
    super();
    const refreshQuietly = () => document.hidden || this.#refresh().catch(() => {}); // the next poll tries again
    setInterval(() => this.#all.some((ticket) => ticket.state === "open") && refreshQuietly(), POLL_MS);
    document.addEventListener("visibilitychange", refreshQuietly);
    refreshQuietly();
  }

  get unread() {
    const seen = browserStore.read(SEEN) ?? [];
    return this.#all.filter((ticket) => ticket.reply !== null && !seen.includes(stamp(ticket))).length;
  }

  find(id) {
    return this.#all.find((ticket) => ticket.id === id);
  }

  async open(sessionId, query) {
    const ticket = await post("/tickets", { session_id: sessionId, query });
    this.#set([ticket, ...this.#all.filter((other) => other.id !== ticket.id)]);
    return ticket;
  }

  async show() {
    await this.#refresh();
    const items = this.#all.map((ticket) =>
      h("li", { class: "stack tight" }, h("h3", { dir: "auto" }, ticket.question), ticketState(ticket)),
    );
    const none = h("p", { class: "muted" }, "None yet. When the desk has no answer, it offers to ask a person.");
    openDialog("drawer", "Your questions to staff", items.length ? h("ul", { class: "stack loose" }, items) : none);
    browserStore.write(SEEN, this.#all.map(stamp));
    this.dispatchEvent(new Event("change"));
  }

  async #refresh() {
    this.#set(await get("/tickets?mine=true"));
  }

  #set(tickets) {
    if (JSON.stringify(tickets) === JSON.stringify(this.#all)) return;
    this.#all = tickets;
    this.dispatchEvent(new Event("change"));
  }
}

const stamp = (ticket) => `${ticket.id} ${ticket.replied_at}`;

export function ticketState(ticket, message) {
  const isOpen = ticket.state === "open";
  const state = isOpen ? badge("info", "Waiting for a person") : badge("good", "Staff replied");
  const when = isOpen ? `Sent ${moment(ticket.created_at)}` : `${ticket.replied_by}, ${moment(ticket.replied_at)}`;
  const text = isOpen ? message : ticket.reply;
  return h(
    "div",
    { class: "ticket stack tight" },
    h("div", { class: "row" }, state, h("small", {}, when)),
    text && prose(text),
  );
}
