// The guided set-up: the console's own parts, in the order in which a new desk needs them.
import { get, post } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { field, form, select } from "../shared/forms.js";
import { lookOf, textOf } from "../shared/outcomes.js";
import { badge, button, lines, notice } from "../shared/widgets.js";
import { controlsFor } from "./controls.js";
import { FORMATS } from "./document-forms.js";
import { documentList } from "./documents.js";
import { becomeAdminForm } from "./invitations.js";
import { actions, heading } from "./layout.js";
import { peopleList } from "./people.js";
import { loadSettings } from "./settings.js";
import { EXPORTS, tableEditor } from "./tables.js";
import { uploader } from "./uploads.js";

const POLL_MS = 1000;
const STEPS = [
  { id: "files", label: "Add your files", about: "Your policies, and exports from your HR system.", draw: filesStep },
  {
    id: "check",
    label: "Check the guesses",
    about: "This is what the desk made of them. Correct what is wrong.",
    draw: checkStep,
  },
  { id: "try", label: "Try it", about: "See the answers that one of your people would get.", draw: tryStep },
  { id: "admin", label: "Become the admin", about: "So that only you can change the desk.", draw: adminStep },
  { id: "invite", label: "Invite people", about: "Each sees the documents and their own record.", draw: inviteStep },
];

export async function setUpView(view) {
  if (view.desk.has.includes("sample")) return ownDesk();
  const step = STEPS.find(({ id }) => id === view.argument) ?? STEPS[0];
  const link = ({ id, label }) =>
    h("li", {}, h("a", { href: `#set-up/${id}`, "aria-current": id === step.id && "step" }, label));
  return [
    heading(step.label, step.about),
    h("ol", { class: "stages", "aria-label": "Steps" }, STEPS.map(link)),
    await step.draw(view),
  ];
}

const card = (title, ...content) => h("section", { class: "card stack" }, title && h("h2", {}, title), content);
const goTo = (id) => (location.hash = `set-up/${id}`);
const next = (id) => actions(h("a", { class: "button primary", href: `#set-up/${id}` }, "Next"));

function ownDesk() {
  return [
    heading("Set up your own desk", "This one holds made-up samples."),
    card(
      "",
      h("p", {}, "Stop this desk, and start it again with the name of a new folder:"),
      h("p", {}, h("code", {}, "make run PACK=my-desk")),
      h("p", {}, "Then open this page again. It leads you from your own files to inviting your people."),
    ),
  ];
}

async function filesStep() {
  const [settings, { documents }] = await Promise.all([loadSettings(), get("/documents")]);

  const named = controlsFor(
    settings.forms.pack.filter(({ key }) => ["title", "time_zone"].includes(key)),
    settings.values,
  );
  const saveName = settings.saver(named.read);
  const [papers, exports] = [0, 1].map(() => h("input", { type: "file", multiple: true, class: "drop" }));
  const id = h("input");
  const askId = h(
    "div",
    { hidden: true },
    field("The column that names a row", id, "Only if the desk says that it cannot find it."),
  );
  const { status, send } = uploader();
  const sent = new Set(); // which a second try does not send again

  async function onSubmit() {
    await saveName();
    for (const file of [...papers.files].filter((one) => !sent.has(one))) {
      await send("/documents", file, { wait: "false" });
      sent.add(file);
    }
    if (exports.files.length) {
      await send("/tables", [...exports.files], { id_column: id.value.trim() }).catch((error) => {
        askId.hidden = false;
        throw error;
      });
      exports.value = "";
    }
    await untilRead(status);
    await post("/set-up/applies-to");
    goTo("check");
  }
  const has = `So far: ${count(documents.length, "document")} and ${count(settings.forms.tables.length, "table")}.`;
  return card(
    "",
    form(
      { submit: "Next", onSubmit },
      named.element,
      field("Policies and other documents", papers, `Drop them here. ${FORMATS} A ZIP file of them is unpacked.`),
      field("Exports about your people", exports, `Drop them here. ${EXPORTS}`),
      askId,
      documents.length + settings.forms.tables.length > 0 && h("p", {}, has),
      status,
    ),
  );
}

async function untilRead(status) {
  for (;;) {
    const left = (await get("/documents")).documents.filter(({ state }) => state === "waiting").length;
    fill(status, left > 0 && notice("info", `Reading your documents: ${left} to go.`));
    if (!left || !status.isConnected) return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function checkStep(view) {
  const settings = await loadSettings();
  const editors = settings.forms.tables.map((one) => ({ key: one.key, ...tableEditor(one, settings, view.refresh) }));
  const people = settings.forms.pack.find(({ key }) => key === "people");
  const facts = controlsFor(people.parts.filter(({ key }) => key === "facts"), settings.values.people);
  const saveFacts = settings.saver(() => ({ people: facts.read() }));
  async function onSubmit() {
    for (const { save } of editors) await save();
    await saveFacts();
    goTo("try");
  }
  const about =
    "Each person is answered from what applies to them. To keep a document to managers or staff, open its settings.";
  const list = h("div", { class: "stack" });
  // Only the list is drawn anew, so that nothing chosen for a table is lost.
  const drawList = async () => fill(list, (await documentList(true, () => settings.catchUp().then(drawList))).list);
  await drawList();
  return [
    h("h2", {}, "Documents"),
    h("p", {}, about),
    list,
    form(
      { submit: "Save and go on", onSubmit },
      editors.map(({ key, element }) => card(`Table: ${key}`, element)),
      editors.length > 0 && facts.element.length > 0 && card("", facts.element),
    ),
  ];
}

async function tryStep() {
  const [{ people }, { values }] = await Promise.all([get("/people"), get("/settings")]);
  const listed = people.filter((one) => !one.has_left && (one.role ?? "user") === "user");
  const choices = listed.map(({ subject, name }) => [subject, name ? `${name} (${subject})` : subject]);
  const who = select(choices.length ? choices : [["anyone", "Anyone who may ask"]]);
  const question = h("input", { required: true, dir: "auto" });
  const answer = h("div", { class: "stack tight optional", role: "status" });
  const examples = h("div", { class: "actions" }, h("small", {}, "Finding questions that the desk can answer…"));

  async function ask() {
    fill(answer, h("p", { class: "muted" }, "Looking it up…"));
    const reply = await post("/set-up/ask-as", { subject: who.value, query: question.value }).finally(() =>
      fill(answer)
    );
    const sources = reply.citations.map(({ source, locator }) => h("small", {}, `From ${source} · ${locator}`));
    fill(answer, h("div", {}, badge(lookOf(reply).tone, lookOf(reply).label)), lines(textOf(reply)), sources);
  }
  const offer = (text) => button(text, () => ((question.value = text), ask()));
  Promise.resolve(values.examples.length ? values.examples : post("/set-up/examples")).then(
    (found) => fill(examples, found.map(offer)),
    (error) => fill(examples, notice("bad", error.message)),
  );
  return [
    card(
      "",
      form({ submit: "Ask", onSubmit: ask, tone: "" }, field("Ask as", who), field("Question", question), examples),
      answer,
    ),
    next("admin"),
  ];
}

function adminStep({ me, desk }) {
  return me.local
    ? card("", becomeAdminForm("set-up/invite"))
    : [card("", `You are signed in as the admin ${desk.your_name}.`), next("invite")];
}

async function inviteStep(view) {
  if (view.me.local) return adminStep(view);
  return [await peopleList(view), actions(h("a", { class: "button", href: "/" }, "Done: open the chat"))];
}
