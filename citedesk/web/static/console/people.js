import { get, post, put } from "../shared/api.js";
import { openDialog, openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { count, day } from "../shared/format.js";
import { field, select } from "../shared/forms.js";
import { table } from "../shared/table.js";
import { badge, button, notice, toast } from "../shared/widgets.js";
import { becomeAdminForm, copyField, openInvitation, ROLES } from "./invitations.js";
import { actions, empty, heading } from "./layout.js";

const WAYS_IN = { key: "Key", invitation: "Link", card: "Card, not used yet", phone: "Phone", oidc: "Company sign-in" };

export async function peopleView(view) {
  const about = "Who can use the desk. Staff answer tickets and read every record; admins also change the desk.";
  if (view.me.local) return [heading("People", about), h("section", { class: "card" }, becomeAdminForm("people"))];
  return [
    heading("People", about, button("Make a key for a program", () => makeKey(view.refresh))),
    await peopleList(view),
  ];
}

export async function peopleList({ me, desk, refresh }) {
  const [list, search] = [h("div", { class: "stack tight" }), h("input", { type: "search", maxlength: 200 })];
  const columns = [
    { title: "Person", cell: who },
    { title: "Role", cell: (person) => role(person, me, draw) },
    { title: "Access", cell: access },
    { title: "Actions", cell: (person) => personActions(person, me, desk, draw) },
  ];

  async function draw() {
    const { people, total } = await get(`/people?q=${encodeURIComponent(search.value)}`);
    const more = total > people.length &&
      h("small", {}, `${count(total - people.length, "more person", "more people")}: search by name.`);
    fill(list, people.length ? table("People", columns, people, { stacked: true }) : empty("Nobody found"), more);
  }
  function onsubmit(event) {
    event.preventDefault();
    draw().catch((error) => toast(error.message, "bad"));
  }
  await draw();
  return [
    actions(
      desk.has.includes("records") &&
        button("Invite everyone", () => openInvitation("everyone", desk, refresh), { class: "button primary" }),
      button("Invite someone else", () => openInvitation("someone", desk, refresh)),
    ),
    h(
      "form",
      { class: "row filters", role: "search", onsubmit },
      field("Name, id or e-mail", search),
      h("button", { class: "button" }, "Find"),
    ),
    list,
  ];
}

const shown = (person) => person.name || person.subject;

function who({ name, subject, email }) {
  return [
    h("b", { dir: "auto" }, name || subject),
    h("small", {}, [name && subject, email].filter(Boolean).join(" · ")),
  ];
}

function role(person, me, draw) {
  if (!person.role || person.subject === me.subject) return person.role ? "Admin (you)" : "–";
  async function onchange() {
    await put("/people/role", { subject: person.subject, role: choice.value }).then(
      () => toast(`${shown(person)} is now: ${choice.selectedOptions[0].text}.`),
      (error) => toast(error.message, "bad"),
    );
    await draw();
  }
  const choice = select(ROLES, person.role, { "aria-label": `Role of ${shown(person)}`, onchange });
  return choice;
}

function access({ keys, has_left: hasLeft }) {
  if (hasLeft) return badge("plain", "Has left");
  const ways = keys.map(({ kind, expires }) => WAYS_IN[kind] + (expires ? `, until ${day(expires)}` : ""));
  return ways.length ? [...new Set(ways)].map((way) => h("p", {}, way)) : "Not invited";
}

function personActions(person, me, desk, draw) {
  const action = (label, onClick) =>
    button(label, onClick, { class: "button quiet", "aria-label": `${label}: ${shown(person)}` });
  const confirm = (label, path, text) =>
    action(label, () => {
      const onSubmit = () => post(path, { subject: person.subject });
      openForm(
        { title: `${label} ${shown(person)}?`, submit: label, tone: "danger", onSubmit, onDone: draw },
        h("p", {}, text),
      );
    });
  const isOther = person.subject !== me.subject;
  return actions(
    !person.has_left && action("Invite", () => openInvitation(person, desk, draw)),
    isOther && person.role &&
      confirm(
        "Revoke",
        "/people/revoke",
        "Their links, cards and sign-ins stop working at once. If they sign in through your company, take their access away there too.",
      ),
    isOther &&
      confirm(
        "Forget",
        "/people/forget",
        "Their access, questions and tickets are deleted for good. Their row stays until your next export leaves it out.",
      ),
  );
}

function makeKey(refresh) {
  const [name, choice] = [h("input", { required: true, maxlength: 200 }), select(ROLES, "user")];
  function onDone({ key }) {
    openDialog("box", "The new key", notice("warn", "It is shown only now."), copyField("Key", key));
    return refresh();
  }
  openForm(
    {
      title: "Make a key",
      submit: "Make it",
      onSubmit: () => post("/people/keys", { subject: name.value, role: choice.value }),
      onDone,
    },
    field("Name of the program", name),
    field("Role", choice),
  );
}
