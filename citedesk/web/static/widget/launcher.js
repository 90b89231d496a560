// Served as /widget.js, with the pack's settings. It draws a button and a frame, and never sees what is said in it.

(function launch({ title, origins, accent, on_accent }) {
  const desk = new URL(/** @type {HTMLScriptElement} */ (document.currentScript).src).origin;
  if (!origins.includes(location.origin)) {
    console.error(`citedesk: add ${location.origin} to the sites that may show the chat, in the desk's settings.`);
    return;
  }

  // Styles go in through the object model, which a page's content security policy allows.
  function make(tag, style, properties = {}) {
    const element = Object.assign(document.createElement(tag), properties);
    element.style.cssText = `position: fixed; right: 16px; z-index: 2147483000; box-sizing: border-box;
      box-shadow: 0 6px 28px rgb(0 0 0 / 28%); ${style}`;
    return element;
  }

  const button = make(
    "button",
    `bottom: 16px; min-height: 48px; max-width: calc(100vw - 32px); padding: 0 22px; border: 2px solid ${on_accent};
     border-radius: 24px; background: ${accent}; color: ${on_accent}; font: 600 16px system-ui, sans-serif;
     cursor: pointer; overflow: hidden; text-overflow: ellipsis; white-space: nowrap`,
    { type: "button" },
  );
  const frame = make(
    "iframe",
    `bottom: 76px; width: min(420px, 100vw - 32px); height: min(660px, 100dvh - 92px); border: 0;
     border-radius: 12px; background: Canvas`,
    { title },
  );

  function show(isOpen) {
    frame.hidden = !isOpen;
    button.textContent = isOpen ? "Close" : `Ask ${title}`;
    button.setAttribute("aria-expanded", isOpen);
    if (isOpen && !frame.src) frame.src = `${desk}/widget`; // only now, so that a page costs the desk one request
    if (isOpen) frame.focus();
  }

  button.addEventListener("click", () => show(frame.hidden));
  addEventListener("message", (event) => {
    if (event.source !== frame.contentWindow || event.data !== "close") return;
    show(false);
    button.focus();
  });
  show(false);

  function attach() {
    if (document.querySelector("citedesk-widget")) return;
    const host = document.body.appendChild(document.createElement("citedesk-widget"));
    host.attachShadow({ mode: "open" }).append(button, frame);
  }
  if (document.body) attach();
  else addEventListener("DOMContentLoaded", attach);
})(SETTINGS);
