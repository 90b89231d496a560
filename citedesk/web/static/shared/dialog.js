import { h, newId } from "./dom.js";
import { form } from "./forms.js";
import { icon } from "./icons.js";
import { button, toast } from "./widgets.js";

/** kind: "box" in the middle, or "drawer" at the side. The browser traps the focus and gives it back. */
export function openDialog(kind, title, ...content) {
  const id = newId();
  const close = button(icon("close"), () => dialog.close(), { class: "button quiet", "aria-label": "Close" });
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
  return dialog;
}

/** Closes once onSubmit has succeeded, and then calls onDone. */
export function openForm({ title, submit, tone, onSubmit, onDone }, ...fields) {
  async function submitAndClose() {
    const result = await onSubmit().catch((error) => {
      if (!dialog.open) toast(error.message, "bad"); // it was closed while the request ran
      throw error;
    });
    dialog.close();
    await onDone(result);
  }
  const cancel = button("Cancel", () => dialog.close());
  const dialog = openDialog("box", title, form({ submit, tone, onSubmit: submitAndClose, beside: cancel }, fields));
}
