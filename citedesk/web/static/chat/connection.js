// The WebSocket. It carries one question at a time, and comes back by itself when it drops.

import { isSamePerson, startOver } from "../shared/identity.js";

const RETRY_MS = [300, 1000, 2000, 5000, 10000];
const CUT_OFF = "The connection dropped before the answer came.";

export class Connection {
  #socket = null;
  #pending = null;
  #failures = 0;
  #onChange;

  /** onChange(isUp) */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#open();
  }

  /** A question asked while the line is down waits for it. One that was cut off is not sent twice unasked. */
  ask(sessionId, query) {
    return new Promise((resolve, reject) => {
      this.#pending = { frame: JSON.stringify({ session_id: sessionId, query }), isSent: false, resolve, reject };
      this.#flush();
    });
  }

  #open() {
    this.#socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/chat`);
    this.#socket.addEventListener("open", () => {
      this.#failures = 0;
      this.#onChange(true);
      this.#flush();
    });
    this.#socket.addEventListener("message", (event) => this.#receive(JSON.parse(event.data)));
    this.#socket.addEventListener("close", () => {
      if (this.#pending?.isSent) this.#take().reject(new Error(CUT_OFF));
      this.#onChange(false);
      this.#retry();
    });
  }

  #retry() {
    const pause = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    setTimeout(async () => ((await isSamePerson()) ? this.#open() : this.#retry()), pause);
  }

  #flush() {
    if (this.#pending && !this.#pending.isSent && this.#socket.readyState === WebSocket.OPEN) {
      this.#pending.isSent = true;
      this.#socket.send(this.#pending.frame);
    }
  }

  #receive(reply) {
    if (reply.status === 401) startOver();
    else if (reply.detail) this.#take().reject(new Error(reply.detail));
    else this.#take().resolve(reply);
  }

  #take() {
    const pending = this.#pending;
    this.#pending = null;
    return pending;
  }
}
