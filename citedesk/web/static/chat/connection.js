// The WebSocket. It carries one question at a time, and comes back by itself when it drops.

import { SIGNED_OUT } from "../shared/api.js";
import { isSamePerson } from "../shared/identity.js";
import { t } from "../shared/words.js";

const RETRY_MS = [300, 1000, 2000, 5000, 10000];
const CUT_OFF = t("The connection dropped before the answer came.");

export class Connection {
  #socket = null;
  #listening = null;
  #pending = null;
  #failures = 0;
  #onChange;

  /** onChange(isUp) */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#open();
  }

  /** A question asked while the line is down waits for it. One that was cut off is not sent twice unasked. */
  ask(sessionId, query, onReading) {
    return new Promise((resolve, reject) => {
      const frame = JSON.stringify({ session_id: sessionId, query });
      this.#pending = { frame, isSent: false, resolve, reject, onReading };
      this.#flush();
    });
  }

  /** ask() then resolves to null. The socket that would bring the late answer is given up for a new one. */
  cancel() {
    const pending = this.#take();
    pending?.resolve(null);
    if (!pending?.isSent) return;
    this.#listening.abort();
    this.#socket.close();
    this.#open();
  }

  #open() {
    this.#socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/chat?progress=true`);
    const { signal } = (this.#listening = new AbortController());
    const on = (name, listener) => this.#socket.addEventListener(name, listener, { signal });
    on("open", () => {
      this.#failures = 0;
      this.#onChange(true);
      this.#flush();
    });
    on("message", (event) => this.#receive(JSON.parse(event.data)));
    on("close", () => {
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
    if (reply.reading) return this.#pending?.onReading?.(reply.reading);
    if (reply.status === 401) isSamePerson();
    if (reply.detail) {
      this.#take().reject(
        Object.assign(new Error(reply.status === 401 ? SIGNED_OUT : reply.detail), { status: reply.status }),
      );
    } else this.#take().resolve(reply);
  }

  #take() {
    const pending = this.#pending;
    this.#pending = null;
    return pending;
  }
}
