import { h } from "./dom.js";
import { icon } from "./icons.js";
import { signInInstead, signOut } from "./identity.js";
import { token } from "./token.js";
import { button } from "./widgets.js";
import { t } from "./words.js";

export function pageHeader(me, desk, title, ...actions) {
  return h(
    "header",
    { class: "top" },
    h("div", { class: "brand" }, h("img", { src: "/logo", alt: "", class: "logo", height: 28 }), title),
    h(
      "div",
      { class: "top-actions" },
      actions,
      !me.local && !token.isVisitor() &&
        h("span", { class: "who", title: `Signed in with the ${me.role} role` }, desk.your_name),
      !me.local && !token.isVisitor() && headerButton(t("Sign out"), "leave", signOut),
      token.isVisitor() && headerButton(t("Sign in"), "person", signInInstead),
    ),
  );
}

// On a phone only the icon shows; the label stays for screen readers.
const label = (text) => h("span", { class: "wide-only" }, text);

export function headerButton(text, name, onClick) {
  return button([icon(name), label(text)], onClick, { class: "button quiet", title: text });
}

export function headerLink(text, name, href) {
  return h("a", { class: "button quiet", href, title: text }, icon(name), label(text));
}
