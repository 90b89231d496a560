// What a page signs its requests with where it has no cookie: in another site's frame, or as a visitor.

import { keptVisit, tabStore } from "./storage.js";

export const isFramed = self !== top;
let held = tabStore.read("token") ?? keptVisit.read(); // in memory too, since a frame may be refused storage as well as cookies

export const token = {
  get: () => held,
  set(value) {
    if (value !== held) keptVisit.clear();
    held = value;
    tabStore.write("token", value);
  },
  isVisitor: () => Boolean(held?.startsWith("visitor_")),
  becomeVisitor() {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    this.set(`visitor_${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`);
  },
};
