// Case review: a new case at #cases/POLICY, a saved one at #cases/saved:ID, and the list of those that are saved.

import { get, post, put, remove } from "../shared/api.js";
import { DECISIONS } from "../shared/checklist.js";
import { openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { moment } from "../shared/format.js";
import { field, select } from "../shared/forms.js";
import { tabStore } from "../shared/storage.js";
import { table } from "../shared/table.js";
import { announce, badge, button, notice, toast } from "../shared/widgets.js";
import { caseForm } from "./case-form.js";
import { draftCard, rulingsCard, sheet } from "./case-review.js";
import { actions, cardHead, empty, heading } from "./layout.js";

const SAVED = "saved:";
const COLUMNS = [
  { title: "Patient", cell: ({ id, patient }) => h("a", { href: `#cases/${SAVED}${id}`, dir: "auto" }, patient) },
  { title: "Requested", cell: ({ request }) => request },
  { title: "Result", cell: ({ decision }) => badge(...DECISIONS[decision]) },
  { title: "Signed by", cell: ({ signer }) => signer ?? "Not signed" },
  { title: "Last changed", cell: ({ updated_at }) => moment(updated_at) },
];

export async function casesView({ argument, refresh }) {
  const id = argument?.startsWith(SAVED) && argument.slice(SAVED.length);
  const [policies, listed, saved] = await Promise.all([get("/policies"), get("/cases"), id && get(`/cases/${id}`)]);
  const about = "Check a case against a policy. The result is a draft for a person to sign.";
  if (!policies.length) return [heading("Case review", about), empty("This pack has no policies yet")];
  const named = policies.find((each) => (saved ? each.id === saved.policy : encodeURIComponent(each.id) === argument));
  const policy = named ?? policies[0];
  const choice = select(
    policies.map((each) => [each.id, each.title]),
    policy.id,
    { "aria-label": "Policy", onchange: () => (location.hash = `cases/${encodeURIComponent(choice.value)}`) },
  );
  const way = saved ? h("a", { class: "button", href: "#cases" }, "New case") : policies.length > 1 && choice;
  const isClosed = saved && (saved.signer || !named);
  return [
    heading("Case review", about, way),
    isClosed ? closedCase(saved, named) : openCase(policy, saved, refresh),
    listed.length > 0 && savedCases(listed),
  ];
}

function savedCases(listed) {
  const rows = h("div");
  const search = h("input", { type: "search", oninput: draw });
  function draw() {
    const has = ({ patient, request }) => `${patient} ${request}`.toLowerCase().includes(search.value.toLowerCase());
    fill(rows, table("Saved cases", COLUMNS, listed.filter(has), { stacked: true, pageSize: 10 }));
  }
  draw();
  return h("section", { class: "card stack" }, cardHead("Saved cases"), field("Find a case", search), rows);
}

function closedCase(saved, policy) {
  function copy() {
    keep(policy.id, { request: saved.request, case: saved.case, isChecked: true });
    location.hash = `cases/${encodeURIComponent(policy.id)}`;
  }
  const buttons = [button("Print", () => print()), policy && button("Reopen as a new case", copy), deleter(saved)];
  return h("div", { class: "stack" }, actions(buttons), sheet(saved.review, saved), draftCard(saved.review));
}

function deleter({ id, patient }) {
  async function onSubmit() {
    await remove(`/cases/${id}`);
    keep(id, null);
  }
  const dialog = { title: "Delete this case?", submit: "Delete", tone: "danger", onSubmit };
  const warning = h("p", {}, `The case of ${patient} and its files are removed for good.`);
  return button("Delete", () => openForm({ ...dialog, onDone: () => (location.hash = "cases") }, warning));
}

/** What was typed stays in the tab until it is saved or cleared. Files that do not fit there are named instead. */
function keep(key, work) {
  const lost = work?.case.files?.map(({ name }) => name);
  tabStore.write(`case-${key}`, work && { ...work, lost, case: { ...work.case, files: [] } });
  tabStore.write(`case-${key}`, work); // if this does not fit, the line above stands
}

function openCase(policy, saved, refresh) {
  const key = saved ? saved.id : policy.id;
  const { request, as_of, revision, case: given = {} } = saved || {};
  const stored = { request, as_of, revision, case: given, isChecked: Boolean(saved) };
  const { lost = [], ...work } = tabStore.read(`case-${key}`) ?? stored;
  const result = h("div", { class: "stack" });
  let edits = 0;

  // A draft must never stand beside facts that it was not made from.
  function showNoDraft(...reason) {
    edits += 1;
    fill(result, reason, empty("The draft appears here", "Give what is known, and leave the rest empty."));
  }

  function onEdit() {
    keep(key, Object.assign(work, { isChecked: false }));
    showNoDraft();
  }

  async function check(confirmed = work.case.confirmed ?? []) {
    const asked = ++edits;
    const review = await post("/review", { policy: policy.id, as_of: work.as_of, case: { ...work.case, confirmed } });
    if (asked !== edits) return;
    work.case.confirmed = confirmed.filter((_, place) => !review.lapsed.includes(place));
    const buttons = [button("Save", save), button("Sign", () => sign(review)), button("Print", () => print())];
    fill(
      result,
      review.lapsed.length > 0 && notice("warn", "The case has changed under something you settled. Look at it again."),
      actions(buttons, saved && deleter(saved)),
      sheet(review, work),
      rulingsCard(policy, review, work.case.confirmed, checkAndKeep),
      draftCard(review),
    );
    announce(review.draft.split("\n")[0]);
  }

  async function checkAndKeep(confirmed) {
    await check(confirmed);
    keep(key, Object.assign(work, { isChecked: true }));
    result.firstChild.scrollIntoView({ block: "nearest" });
  }

  async function store() {
    const body = { policy: policy.id, case: work.case, as_of: work.as_of, request: work.request };
    const kept = await (saved ? put(`/cases/${key}`, { ...body, revision: work.revision }) : post("/cases", body));
    keep(key, null);
    return kept;
  }

  const open = ({ id }) => (saved ? refresh() : (location.hash = `cases/${SAVED}${id}`));

  async function save() {
    await open(await store());
    toast("The case is saved.");
  }

  function sign(review) {
    async function onSubmit() {
      const kept = await store();
      if (kept.review.draft === review.draft) await post(`/cases/${kept.id}/signature`, { revision: kept.revision });
      else toast("Not signed: the draft has changed since it was shown. Read it again.", "bad");
      return kept;
    }
    const words = `You sign the result "${DECISIONS[review.decision][1]}". A signed case cannot be changed.`;
    openForm({ title: "Sign this case?", submit: "Sign", onSubmit, onDone: open }, h("p", {}, words));
  }

  function clear() {
    keep(key, null);
    return refresh();
  }

  const beside = button(saved ? "Discard changes" : "Clear", clear);
  const element = caseForm(policy, work, { onEdit, onSubmit: () => checkAndKeep(), beside });
  showNoDraft(lost.length > 0 && notice("warn", `Too large to keep in this tab, so choose again: ${lost.join(", ")}.`));
  if (work.isChecked && !lost.length) check().catch((error) => showNoDraft(notice("bad", error.message)));
  const title = h("div", {}, h("h2", {}, policy.title), h("small", {}, policy.notice));
  return h("div", { class: "pair" }, h("section", { class: "card stack" }, title, element), result);
}
