import { send } from "./api.js";
import { h } from "./dom.js";
import { field, form } from "./forms.js";
import { isFramed, token } from "./token.js";
import { button, notice } from "./widgets.js";
import { t } from "./words.js";

const NOT_A_KEY = t("That key is not valid. It may have expired or been withdrawn; ask whoever runs this desk.");
const ENDED = t(
  "Your sign-in has ended. Sign in again without closing this tab, and what you typed will still be here.",
);

export function signInCard(ways, onSignedIn, { hasEnded = false } = {}) {
  document.title = "Sign in · citedesk";
  const hasProvider = ways.includes("oidc") && !isFramed;
  const staysOpen = hasEnded || location.pathname === "/widget/sign-in"; // a provider would cut it off from its frame
  const visit = () => {
    token.becomeVisitor();
    onSignedIn();
  };
  const key = h("input", { type: "password", required: true, autocomplete: "current-password", autofocus: true });
  return h(
    "div",
    { class: "card stack sign-in" },
    h("img", { src: "/logo", alt: "", class: "logo", height: 44 }),
    h("h1", {}, t("Sign in")),
    hasEnded && notice("info", ENDED),
    h("p", { class: "muted" }, t("Open your invitation link, or enter the key that you were given.")),
    isFramed && button(t("Sign in through the desk"), () => signInByWindow(onSignedIn), { class: "button primary" }),
    hasProvider &&
      h(
        "a",
        { class: "button primary", href: "/auth/oidc/login", target: staysOpen && "_blank" },
        t("Continue with your organisation"),
      ),
    form(
      { submit: t("Sign in"), onSubmit: () => signIn(key.value.trim()).then(onSignedIn) },
      field(t("Access key"), key),
    ),
    ways.includes("visitor") && (isFramed || location.pathname === "/") && button(t("Continue as a visitor"), visit),
  );
}

function signInByWindow(onSignedIn) {
  const opened = open("/widget/sign-in", "_blank", "popup,width=460,height=680");
  if (!opened) throw new Error("Your browser blocked the window. Allow pop-ups for this site, and try again.");
  // Not a listener: only the latest window counts.
  onmessage = (event) => {
    if (event.origin !== location.origin || !event.data?.token) return;
    onmessage = null;
    token.set(event.data.token);
    onSignedIn();
  };
}

async function signIn(key) {
  if (!/^[!-~]+$/.test(key)) throw new Error(NOT_A_KEY); // a header cannot carry it
  try {
    const path = isFramed ? "/widget/token" : "/auth/sign-in";
    token.set((await send("POST", path, undefined, { Authorization: `Bearer ${key}` })).token ?? null);
  } catch (error) {
    throw error.status === 401 ? new Error(NOT_A_KEY) : error;
  }
}
