// Giving people access: by a link, by e-mail, or by a printed card.
import { get, post } from "../shared/api.js";
import { openDialog, openForm } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { count, day } from "../shared/format.js";
import { checkbox, field, form, select } from "../shared/forms.js";
import { expectAnotherPerson } from "../shared/identity.js";
import { button, copy, notice } from "../shared/widgets.js";
import { actions } from "./layout.js";

export const ROLES = [
  ["user", "Asks questions"],
  ["staff", "Staff"],
  ["admin", "Admin"],
];
const ONLY_HERE =
  "This address works only on this computer. For others, your IT team must give the desk one that they can reach.";

/** Afterwards the page starts over, signed in, at the view `then`. */
export function becomeAdminForm(then) {
  const name = h("input", { required: true, maxlength: 200, autocomplete: "name" });
  function goOn() {
    history.replaceState(null, "", `#${then}`);
    location.reload();
  }
  async function onSubmit() {
    const namesakes = await peopleNamed(name.value);
    if (!namesakes.length) return becomeAdmin(name.value);
    // Asked and not assumed: a namesake's record would give the admin another person's answers.
    const choices = namesakes.map((one) =>
      button(`Yes, I am ${one.name} (${one.subject})`, () => becomeAdmin(one.subject))
    );
    const nobody = button("No, I am someone else", () => becomeAdmin(name.value));
    fill(holder, notice("info", "Your table has someone of that name. Is that you?"), actions(choices, nobody));
    choices[0].focus();
  }
  async function becomeAdmin(subject) {
    const { link } = await post("/people/first-admin", { subject });
    expectAnotherPerson();
    const keep = notice(
      "warn",
      "Keep this link as you would a password. It signs you in again, and it is shown only now.",
    );
    fill(
      holder,
      keep,
      copyField("Your admin link", link),
      actions(button("I have kept it", goOn, { class: "button primary" })),
    );
  }
  const about = "So far, whoever sits at this computer runs the desk. Before others come in, make yourself its admin.";
  const hint = "As it stands in your table, or your employee number, so that you can ask about your own record.";
  const holder = h(
    "div",
    { class: "stack" },
    h("p", {}, about),
    form({ submit: "Make me the admin", onSubmit }, field("Your name", name, hint)),
  );
  return holder;
}

async function peopleNamed(typed) {
  const name = typed.trim().toLowerCase();
  const { people } = await get(`/people?q=${encodeURIComponent(name)}`);
  return people.filter((one) => one.name.toLowerCase() === name && !one.has_left);
}

export function copyField(label, text) {
  const input = h("input", { readonly: true, value: text });
  return h(
    "div",
    { class: "row filters copy" },
    field(label, input),
    button("Copy", () => copy(text), { "aria-label": `Copy: ${label}` }),
  );
}

/** whom: a person of GET /people, "everyone" in the table, or "someone" who is not in it. */
export function openInvitation(whom, desk, refresh) {
  const name = h("input", { required: true, maxlength: 200 });
  const role = select(ROLES, whom.role ?? "user");
  const byMail = desk.has.includes("mail") ? [["email", "By e-mail"]] : [];
  const way = select([...byMail, ["link", "A link that I pass on"], ["card", "A printed card with a QR code"]]);
  const days = h("input", { type: "number", min: 1, max: 365, value: 30, required: true });
  const address = h("input", { type: "url", required: true, value: desk.address ?? location.origin });
  const withoutMail = checkbox("Only those who have no e-mail address");
  const isOnlyHere = /\/\/(localhost|127\.|\[::1)/.test(address.value);

  function onSubmit() {
    const subjects = whom === "everyone" ? null : [whom.subject ?? name.value];
    return post("/people/invitations", {
      subjects,
      role: role.value,
      way: way.value,
      days: Number(days.value),
      address: address.value,
      only_without_email: withoutMail.input.checked,
    });
  }
  function onDone(invited) {
    if (way.value === "card") showCards(invited, desk);
    else showLinks(invited);
    return refresh();
  }
  openForm(
    { title: `Invite ${whom.subject ? whom.name || whom.subject : whom}`, submit: "Invite", onSubmit, onDone },
    whom === "someone" && field("Their name or e-mail address", name),
    whom !== "everyone" && !whom.role && field("Role", role),
    field(
      "How",
      way,
      "A card is for someone with no e-mail. It works once, and their phone stays signed in for six months.",
    ),
    whom === "everyone" && withoutMail.element,
    field("Days until it expires", days),
    field("The desk's address", address, isOnlyHere && ONLY_HERE),
  );
}

function showLinks(invited) {
  const left = invited.filter(({ sent }) => sent !== "yes");
  const label = ({ name, subject, sent }) => (name || subject) + (sent && ` (sent? ${sent})`);
  // A leading apostrophe keeps a spreadsheet from running a name as a formula.
  const cell = (text) => `"${text.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const rows = [["Id", "Name", "E-mail", "Link"], ...left.map((one) => [one.subject, one.name, one.email, one.link])];
  const file = new Blob(["\ufeff", rows.map((row) => row.map(cell).join()).join("\r\n")], { type: "text/csv" });
  openDialog(
    "box",
    "Invitations",
    left.length < invited.length &&
      notice("good", `${count(invited.length - left.length, "e-mail was", "e-mails were")} sent.`),
    left.length > 0 &&
      notice("warn", "Each link opens that person's record, so give it to them alone. It is shown only now."),
    left.length > 1 &&
      actions(
        h("a", { class: "button", href: URL.createObjectURL(file), download: "invitations.csv" }, "Download them all"),
      ),
    left.slice(0, 50).map((one) => copyField(label(one), one.link)),
  );
}

function showCards(invited, desk) {
  const card = ({ name, subject, qr_code: code, expires }) =>
    h(
      "li",
      {},
      h("img", { src: code, alt: `Sign-in code of ${name || subject}`, width: 180, height: 180 }),
      h(
        "div",
        {},
        h("b", { dir: "auto" }, name || subject),
        name && h("small", {}, subject),
        h("p", {}, `Scan this with your own phone to ask ${desk.title}.`),
        h("small", {}, `It works once, until ${day(expires)}. It opens your record, so keep it to yourself.`),
      ),
    );
  openDialog(
    "box",
    "Sign-in cards",
    actions(button("Print", () => print(), { class: "button primary" })),
    h("ul", { class: "sign-in-cards" }, invited.map(card)),
  );
}
