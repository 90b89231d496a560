// Where an invitation link leads, and a provider's sign-in that failed.

import { send } from "./shared/api.js";
import { fill, h } from "./shared/dom.js";
import { keptVisit, tabStore } from "./shared/storage.js";
import { button, notice } from "./shared/widgets.js";

const EXPIRED =
  "It has expired, was used or withdrawn, or was not copied whole. Ask whoever invited you for a new link.";
const main = document.querySelector("main");

function show(title, ...content) {
  document.title = `${title} · citedesk`;
  const logo = h("img", { src: "/logo", alt: "", class: "logo", height: 44 });
  fill(main, h("div", { class: "card stack sign-in" }, logo, h("h1", {}, title), content));
}

async function accept(token) {
  const otherWay = h("a", { class: "button", href: "/" }, "Sign in another way");
  const refuse = () => show("This invitation no longer works", notice("bad", EXPIRED), otherWay);
  if (!/^[!-~]+$/.test(token)) return refuse();
  show("Signing you in…");
  try {
    await send("POST", "/auth/sign-in", undefined, { Authorization: `Bearer ${token}` });
    keptVisit.clear();
    tabStore.write("token", null); // a visit ends
    location.replace("/");
  } catch (error) {
    const again = button("Try again", () => accept(token), { class: "button primary" });
    if (error.status === 401) refuse();
    else show("You are not signed in yet", notice("bad", error.message), again);
  }
}

function acceptLink() {
  // The token follows the # of the link, and a browser sends that part to no server or log.
  const token = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  accept(token);
}

if (main.dataset.failure) {
  history.replaceState(null, "", "/"); // a reload must not send the provider's spent code again
  show(
    "The sign-in did not work",
    notice("bad", main.dataset.failure),
    h("a", { class: "button primary", href: "/" }, "Back to sign in"),
  );
} else {
  addEventListener("hashchange", acceptLink);
  acceptLink();
}
