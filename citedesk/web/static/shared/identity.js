// Who is at the page. What a tab holds belongs to one person, and goes when they do.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { signInCard } from "./sign-in.js";
import { keptVisit, tabStore } from "./storage.js";
import { isFramed, token } from "./token.js";
import { button, notice } from "./widgets.js";

const TYPING = ["owner", "draft"]; // these outlast a sign-in that leaves the page, and only their owner gets them back
const SIGN_IN = "?sign-in";
const channel = new BroadcastChannel("identity");
const sharesCookie = () => !isFramed && !token.get();
const otherTabs = {
  tell: (name) => sharesCookie() && channel.postMessage(name),
  listen: (listener) => channel.addEventListener("message", (event) => sharesCookie() && listener(event.data)),
};
let current = null;
let resume = null; // while the sign-in has ended

/** Calls render(me, desk) once the person is known, or else shows the sign-in. */
export async function startPage(render) {
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  let me, desk;
  try {
    me = await get("/auth/me");
    desk = await get("/desk");
  } catch (error) {
    if (error.status === 401) tabStore.clear(TYPING);
    const again = () => (token.get() ? startPage(render) : reload()); // a reload may lose a token
    if (isFramed && location.search !== SIGN_IN && error.body?.sign_in?.includes("visitor")) {
      token.becomeVisitor();
      return again();
    }
    const retry = h("div", { class: "card stack" }, notice("bad", error.message), button("Try again", again));
    const card = error.status === 401 ? signInCard(error.body.sign_in, again) : retry;
    fill(document.body, h("main", { class: "centred" }, card));
    otherTabs.listen((name) => name && reload());
    return;
  }
  current = nameOf(me);
  const owner = `${current} at ${desk.title}`;
  if (tabStore.read("owner") !== owner) tabStore.clear();
  tabStore.write("owner", owner);
  token.set(token.get());
  otherTabs.tell(current);
  otherTabs.listen((name) => (name === current ? resume?.() : startOver()));
  addEventListener("unauthorized", (/** @type {CustomEvent} */ event) => resume || putAway(event.detail));
  document.addEventListener("visibilitychange", () => document.hidden || isSamePerson());
  document.title = desk.title;
  render(me, desk);
}

/** Someone has just signed in on this page, which must stay until they have read it. It then reloads. */
export function expectAnotherPerson() {
  current = null;
}

/** False also while the desk cannot be reached. If the person has changed, the page starts over. */
export async function isSamePerson() {
  if (!current) return false;
  const me = await get("/auth/me").catch(() => null);
  if (me && nameOf(me) !== current) startOver();
  else if (me) resume?.();
  return me !== null && nameOf(me) === current;
}

/** The page leaves the screen and the browser's storage, and waits in memory for the same person to sign in again. */
function putAway(ways) {
  const [title, parts, release] = [document.title, [...document.body.children], tabStore.hold(TYPING)];
  async function signedIn() {
    if (await isSamePerson()) otherTabs.tell(current);
  }
  fill(
    document.body,
    h(
      "main",
      { class: "centred" },
      signInCard(ways?.filter((way) => way !== "visitor") ?? [], signedIn, { hasEnded: true }),
    ),
  );
  resume = () => {
    resume = null;
    release();
    token.set(token.get());
    document.title = title;
    fill(document.body, parts);
    for (const dialog of [...document.querySelectorAll("dialog")].filter((one) => one.open)) {
      dialog.removeAttribute("open");
      dialog.showModal();
    }
  };
}

export async function signOut() {
  try {
    await post("/auth/sign-out");
  } catch (error) {
    if (error.status !== 401) throw new Error(`Signing out failed, so you are still signed in. ${error.message}`);
  }
  otherTabs.tell(null);
  startOver();
}

/** Ends a visit. The address keeps a frame from beginning another by itself. */
export function signInInstead() {
  keptVisit.clear();
  tabStore.hold();
  if (location.search === SIGN_IN) reload();
  else location.replace(`${location.pathname}${SIGN_IN}`);
}

function startOver() {
  tabStore.hold(); // and never released, so that nothing is written while the page unloads
  fill(document.body);
  reload();
}

const reload = () => location.reload();
const nameOf = (me) => `${me.role} ${me.subject}`;
