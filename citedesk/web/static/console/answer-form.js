// Approving an answer, from a ticket, from a gap or from nothing.

import { get, patch, post } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { checkbox, field, select } from "../shared/forms.js";
import { toast } from "../shared/widgets.js";
import { valuePicker } from "./applies-to.js";
import { AUDIENCES } from "./layout.js";

export function answerBox(text) {
  return h("textarea", { rows: 5, required: true, dir: "auto" }, text);
}

/** With an id, save(answer) edits that answer. Without, it replaces another only once the person has seen it. */
export async function approvalFields({ id, revision, question = "", audience = "everyone", applies_to: listed }) {
  const wording = h("input", { required: true, value: question, dir: "auto" });
  const readers = select(AUDIENCES, audience);
  const appliesTo = valuePicker("Applies only to", listed, (await get("/applies-to")).people);
  const replace = checkbox("Replace that answer. It is kept in the history.");
  const offer = h("div", { hidden: true }, replace.element);
  async function save(answer) {
    const body = { question: wording.value, audience: readers.value, applies_to: appliesTo.read(), answer };
    try {
      return await (id
        ? patch(`/answers/${id}`, {
          ...body,
          revision,
          audience: readers.value === audience ? undefined : readers.value,
        })
        : post("/answers", { ...body, replace: !offer.hidden && replace.input.checked }));
    } catch (error) {
      if (error.status === 409 && !id) offer.hidden = false;
      throw error;
    }
  }
  return {
    question: field("Question", wording, "Make it stand alone, with nobody's details. Its paraphrases are served too."),
    audience: h("div", { class: "stack" }, field("Who gets this answer", readers), appliesTo.element),
    replace: offer,
    save,
  };
}

export function sayApproved({ warning }, before = "") {
  toast(before + (warning ?? "Approved. The desk gives this answer from now on."), warning ? "bad" : "good");
}

/** With an id, it edits that answer. */
export async function openAnswerForm(approved, refresh) {
  const [fields, text] = [await approvalFields(approved), answerBox(approved.answer)];
  openForm(
    {
      title: approved.id ? "Edit the answer" : "Approve an answer",
      key: approved.id ?? approved.question,
      submit: "Approve",
      onSubmit: () => fields.save(text.value),
      onDone(saved) {
        sayApproved(saved);
        return refresh();
      },
    },
    fields.question,
    field("Answer", text),
    fields.audience,
    fields.replace,
  );
}
