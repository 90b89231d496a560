import { h, newId } from "./dom.js";
import { form } from "./forms.js";
import { icon } from "./icons.js";
import { button, notice, toast } from "./widgets.js";
import { t } from "./words.js";

const drafts = new Map(); // in memory only, so they go with the page and its person
let wentBack = Promise.resolve();

/** kind: "box" in the middle, or "drawer" at the side. The browser traps the focus and gives it back. */
export function openDialog(kind, title, ...content) {
  const id = newId();
  const close = button(icon("close"), () => dialog.close(), { class: "button quiet", "aria-label": t("Close") });
  const dialog = h(
    "dialog",
    { class: kind, "aria-labelledby": id, onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", { id, dir: "auto" }, title), close),
    h("div", { class: "dialog-body stack", tabindex: kind === "drawer" && 0 }, content),
  );
  // A box may hold typing, which a stray click must not throw away.
  if (kind === "drawer") dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input, textarea, select")?.focus();
  if (kind === "drawer" && matchMedia("(max-width: 46rem), (pointer: coarse)").matches) closeOnBack(dialog);
  return dialog;
}

/** On a phone a drawer looks like a page of its own, so it gets a step in the history. */
async function closeOnBack(dialog) {
  await wentBack;
  if (!dialog.open) return;
  const [step, listening] = [Math.random(), new AbortController()];
  const isCurrent = () => history.state?.step === step;
  history.pushState({ step }, "");
  addEventListener("popstate", () => isCurrent() || dialog.close(), { signal: listening.signal });
  dialog.addEventListener("close", () => {
    listening.abort();
    if (!isCurrent()) return;
    wentBack = new Promise((resolve) => addEventListener("popstate", () => resolve(), { once: true }));
    history.back();
  });
}

/**
 * Closes once onSubmit has succeeded, and then calls onDone. Closed any other way than by that or by Cancel, it keeps
 * what was typed for the next form with this title and key.
 * @param {{title: string, key?: string, submit: string, tone?: string, onSubmit: Function, onDone: Function}} options
 */
export function openForm({ title, key, submit, tone, onSubmit, onDone }, ...fields) {
  async function submitAndClose() {
    const result = await onSubmit().catch((error) => {
      if (!dialog.open) toast(error.message, "bad"); // it was closed while the request ran
      throw error;
    });
    discard();
    await onDone(result);
  }
  function discard() {
    drafts.delete(name);
    dialog.close();
  }
  const element = form({ submit, tone, onSubmit: submitAndClose, beside: button(t("Cancel"), discard) }, fields);
  const controls = [...element.querySelectorAll("input, textarea, select")];
  const read = () => controls.map((control) => control[valueName(control)]);
  // With the first values in it, so that a draft is never laid over something that has changed since.
  const name = JSON.stringify([title, key, read()]);
  const dialog = openDialog("box", title, element);
  if (drafts.has(name)) {
    drafts.get(name).forEach((value, place) => restore(controls[place], value));
    element.prepend(notice("info", t("What you typed before is back. Cancel discards it.")));
  }
  for (const change of ["input", "change"]) element.addEventListener(change, () => drafts.set(name, read()));
}

const valueName = (control) => ({ checkbox: "checked", radio: "checked", file: "files" })[control.type] ?? "value";

function restore(control, value) {
  control[valueName(control)] = value;
  control.dispatchEvent(new Event("change"));
}
