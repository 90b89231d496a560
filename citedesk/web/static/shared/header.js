import { h } from "./dom.js";
import { icon } from "./icons.js";
import { signOut } from "./identity.js";
import { button } from "./widgets.js";

export function pageHeader(me, title, ...actions) {
  return h(
    "header",
    { class: "top" },
    h("div", { class: "brand" }, h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 }), title),
    h(
      "div",
      { class: "top-actions" },
      actions,
      !me.local && h("span", { class: "who", title: `Signed in with the ${me.role} role` }, me.subject),
      !me.local && headerButton("Sign out", "leave", signOut),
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
