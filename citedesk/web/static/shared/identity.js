// Who is at the page. What a tab holds belongs to one person, and goes when they do.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { signInCard } from "./sign-in.js";
import { tabStore } from "./storage.js";
import { button, notice } from "./widgets.js";

const otherTabs = new BroadcastChannel("identity");
let current = null;

/** Calls render(me, desk) once the person is known, or else shows the sign-in. */
export async function startPage(render) {
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  let me, desk;
  try {
    me = await get("/auth/me");
    desk = await get("/desk");
  } catch (error) {
    if (error.status === 401) tabStore.clear();
    const retry = h("div", { class: "card stack" }, notice("bad", error.message), button("Try again", reload));
    fill(document.body, h("main", { class: "centred" }, error.status === 401 ? signInCard(error.body.sign_in) : retry));
    otherTabs.addEventListener("message", (event) => event.data && reload());
    return;
  }
  current = nameOf(me);
  const owner = `${current} at ${desk.title}`;
  if (tabStore.read("owner") !== owner) tabStore.clear();
  tabStore.write("owner", owner);
  otherTabs.postMessage(current);
  otherTabs.addEventListener("message", (event) => event.data !== current && startOver());
  addEventListener("unauthorized", startOver);
  document.addEventListener("visibilitychange", () => document.hidden || isSamePerson());
  document.title = desk.title;
  render(me, desk);
}

/** False also while the desk cannot be reached. If the person has changed, the page starts over. */
export async function isSamePerson() {
  const me = await get("/auth/me").catch(() => null);
  if (me && nameOf(me) !== current) startOver();
  return me !== null && nameOf(me) === current;
}

export async function signOut() {
  await post("/auth/sign-out");
  otherTabs.postMessage(null);
  startOver();
}

export function startOver() {
  tabStore.clear();
  fill(document.body);
  reload();
}

const reload = () => location.reload();
const nameOf = (me) => `${me.role} ${me.subject}`;
