// Approving an answer, from a ticket, from a gap or from nothing.

import { patch, post } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, select } from "../shared/forms.js";
import { toast } from "../shared/widgets.js";
import { AUDIENCES } from "./layout.js";

export function answerBox(text) {
  return h("textarea", { rows: 5, required: true, dir: "auto" }, text);
}

export function approvalFields({ question = "", audience = "everyone" }) {
  const wording = h("input", { required: true, value: question, dir: "auto" });
  const readers = select(AUDIENCES, audience);
  return {
    question: field("Question", wording, "Make it stand alone, with nobody's details. Its paraphrases are served too."),
    audience: field("Who gets this answer", readers),
    read: () => ({ question: wording.value, audience: readers.value }),
  };
}

/** With an id, it edits that answer. */
export function openAnswerForm(approved, refresh) {
  const [fields, text] = [approvalFields(approved), answerBox(approved.answer)];
  const body = () => ({ ...fields.read(), answer: text.value });
  openForm(
    {
      title: approved.id ? "Edit the answer" : "Approve an answer",
      submit: "Approve",
      onSubmit: () => (approved.id ? patch(`/answers/${approved.id}`, body()) : post("/answers", body())),
      onDone() {
        toast("Approved. The desk gives this answer from now on.");
        return refresh();
      },
    },
    fields.question,
    field("Answer", text),
    fields.audience,
  );
}
