import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { headerLink, pageHeader } from "../shared/header.js";
import { icon } from "../shared/icons.js";
import { startPage } from "../shared/identity.js";
import { button, liveRegions, notice } from "../shared/widgets.js";
import { activityView } from "./activity.js";
import { answersView } from "./answers.js";
import { casesView } from "./cases.js";
import { documentsView } from "./documents.js";
import { evaluationView } from "./evaluation.js";
import { gapsView } from "./gaps.js";
import { heading } from "./layout.js";
import { marketView } from "./market.js";
import { loadNames } from "./names.js";
import { outdatedView } from "./outdated.js";
import { peopleView } from "./people.js";
import { sampleView } from "./sample.js";
import { setUpView } from "./set-up.js";
import { settingsView } from "./settings.js";
import { ticketsView } from "./tickets.js";
import { tracesView } from "./traces.js";

/**
 * A view is an async function of {me, desk, argument, refresh} that returns what to show.
 * @type {{id: string, label: string, icon: string, draw: Function, needs?: string}[]}
 */
const VIEWS = [
  { id: "tickets", label: "Tickets", icon: "inbox", draw: ticketsView },
  { id: "gaps", label: "Gaps", icon: "question", draw: gapsView },
  { id: "answers", label: "Approved answers", icon: "check", draw: answersView },
  { id: "outdated", label: "Outdated answers", icon: "clock", draw: outdatedView },
  { id: "documents", label: "Documents", icon: "document", draw: documentsView },
  { id: "cases", label: "Case review", icon: "list", draw: casesView, needs: "rules" },
  { id: "market", label: "Market", icon: "trend", draw: marketView, needs: "market" },
  { id: "activity", label: "Activity", icon: "bars", draw: activityView },
  { id: "sample", label: "Weekly sample", icon: "up", draw: sampleView },
  { id: "traces", label: "Traces", icon: "search", draw: tracesView },
  { id: "evaluation", label: "Evaluation", icon: "gauge", draw: evaluationView },
  { id: "people", label: "People", icon: "person", draw: peopleView, needs: "admin" },
  { id: "settings", label: "Settings", icon: "sliders", draw: settingsView, needs: "admin" },
  { id: "set-up", label: "Set up", icon: "plus", draw: setUpView, needs: "admin" },
];
const WAITING = {
  tickets: async () => (await get("/tickets")).filter((ticket) => ticket.state === "open").length,
  answers: async () => (await get("/answers")).filter((answer) => answer.needs_review).length,
};
const COUNT_MS = 60000;

startPage((me, desk) => {
  const title = h("span", {}, desk.title);
  const header = pageHeader(me, desk, title, headerLink("Chat", "speech", "/"));
  if (me.role === "user") {
    const about = "Your sign-in is for asking questions. If you answer them, ask an admin to make you staff.";
    fill(document.body, header, h("main", { class: "alone" }, heading("The console is for staff", about)), liveRegions);
    return;
  }
  const views = VIEWS.filter((view) => !view.needs || [...desk.has, me.role].includes(view.needs));
  const links = new Map(views.map((view) => [view.id, navLink(view)]));
  const main = h("main", { class: "stack loose" });
  const named = loadNames();
  const isSample = desk.has.includes("sample") && me.role === "admin";
  const sampleNote = isSample &&
    notice("info", "These are made-up samples. ", h("a", { href: "#set-up", class: "link" }, "Set up your own desk"));
  let latest = 0;

  async function show() {
    const [id, argument] = location.hash.slice(1).split("/");
    const view = views.find((each) => each.id === id) ??
      (desk.has.includes("nothing") && me.role === "admin" ? views.at(-1) : views[0]);
    const turn = ++latest;
    for (const [other, link] of links) link.ariaCurrent = other === view.id ? "page" : null;
    links.get(view.id).scrollIntoView({ block: "nearest", inline: "center" });
    main.ariaBusy = "true";
    if (me.role === "admin") Object.assign(desk, await get("/desk").catch(() => ({}))); // they may have changed it
    await named;
    title.textContent = desk.title;
    document.title = `${view.label} · ${desk.title}`;
    const content = await view.draw({ me, desk, argument, refresh }).catch((error) => failure(view, error, show));
    if (turn !== latest) return; // the person has moved on
    const wasChoosing = document.activeElement.matches(".heading select"); // arrow keys must go on working in it
    fill(main, view.id !== "set-up" && sampleNote, content).ariaBusy = null;
    ((wasChoosing && main.querySelector(".heading select")) || main.querySelector("h1")).focus({ preventScroll: true });
  }

  async function refresh() {
    countWaiting(links);
    await show();
  }

  fill(document.body, header, h("nav", { "aria-label": "Console" }, [...links.values()]), main, liveRegions);
  addEventListener("hashchange", () => show().then(() => scrollTo(0, 0)));
  // A click on the view that is open fetches it again.
  for (const link of links.values()) link.addEventListener("click", () => link.hash === location.hash && refresh());
  setInterval(() => document.hidden || countWaiting(links), COUNT_MS);
  refresh();
});

function navLink(view) {
  return h("a", { href: `#${view.id}` }, icon(view.icon), view.label, h("span", { class: "counter optional" }));
}

async function countWaiting(links) {
  for (const [id, count] of Object.entries(WAITING)) {
    const waiting = await count().catch(() => 0); // the view itself reports a failure
    fill(links.get(id).lastChild, waiting > 0 && [waiting, h("span", { class: "unseen" }, " waiting")]);
  }
}

function failure(view, error, retry) {
  return [
    heading(view.label, "This view could not be loaded.", button("Try again", retry)),
    notice("bad", error.message),
  ];
}
