// Named sets of weights: to use, save, delete, or rank beside the present ones.

import { post, put, remove } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, select } from "../shared/forms.js";
import { tabStore } from "../shared/storage.js";
import { button, toast } from "../shared/widgets.js";

const COMPARED = "market-compared";
const PACK = "Pack's weights";

export function scenarioControls({ report, level, scenarios, current, use, refresh, onCompared }) {
  const known = new Map([["", report.pack_weights], ...Object.entries(scenarios)]);
  const options = [...known.keys()].map((name) => [name, name || PACK]);
  const choice = select(options, tabStore.read(COMPARED), {
    onchange: () => compare().catch((error) => toast(error.message, "bad")),
  });
  const path = (name) => `/market/scenarios/${encodeURIComponent(name)}`;
  const deleter = button("Delete it", confirmDeletion);
  let shown;

  async function compare() {
    const name = choice.value;
    if (name === shown) return;
    tabStore.write(COMPARED, name);
    deleter.hidden = !name;
    const { spaces } = await post("/market/scores", { level: level.name, weights: known.get(name) });
    if (name === choice.value) onCompared((shown = name) || PACK, spaces);
  }

  function save() {
    const name = h("input", { required: true, maxlength: 80, dir: "auto" });
    async function onSubmit() {
      await put(path(name.value.trim()), { weights: await current() });
      tabStore.write(COMPARED, name.value.trim());
    }
    const hint = "All staff see it. One of the same name is replaced.";
    openForm({ title: "Save these weights", submit: "Save", onSubmit, onDone: refresh }, field("Name", name, hint));
  }

  function confirmDeletion() {
    const onSubmit = () => remove(path(choice.value));
    openForm({ title: `Delete ${choice.value}?`, submit: "Delete", tone: "danger", onSubmit, onDone: refresh });
  }

  const buttons = [
    button("Use its weights", () => use(known.get(choice.value))),
    deleter,
    button("Save mine as", save),
  ];
  return { compare, element: h("div", { class: "row filters" }, field("Compare with", choice), buttons) };
}
