import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { cell, duration, inWords, moment, number } from "../shared/format.js";
import { field, select } from "../shared/forms.js";
import { OUTCOMES } from "../shared/outcomes.js";
import { table } from "../shared/table.js";
import { badge, facts, lines, notice } from "../shared/widgets.js";
import { actions, cardHead, empty, heading, quotation, traceLink } from "./layout.js";

const questionOf = (trace) => trace.question || "(a blocked message, which is not stored)";
const nameOf = (outcome) => (outcome === "needs_input" ? "Asked back" : inWords(outcome));
const outcomeOf = ({ outcome, certainty }) =>
  certainty === "likely" ? badge("info", "Likely") : badge(OUTCOMES[outcome].tone, nameOf(outcome));

const TOOLS = { rag_search: "documents", walk_policy: "policy rules", analyse_market: "market tables" };
const toolName = (name) => TOOLS[name] ?? (name.startsWith?.("check_") ? "records" : name);

const COLUMNS = [
  { title: "Question", cell: (trace) => traceLink(trace.trace_id, questionOf(trace)) },
  { title: "Outcome", cell: outcomeOf },
  { title: "When", cell: (trace) => moment(trace.created_at) },
  { title: "Took", numeric: true, cell: (trace) => duration(trace.duration_ms) },
];

const PAGE = 50;

/** The argument is a trace id, or a search: ?q=WORDS&subject=PERSON&outcome=OUTCOME&before=ID. */
export async function tracesView({ argument = "?", me }) {
  if (argument && !argument.startsWith("?")) {
    const content = await get(`/traces/${encodeURIComponent(argument)}`).then(
      oneTrace,
      (error) => notice("bad", error.message),
    );
    return [heading("Trace", "What happened to one request."), finder({}, me), content];
  }
  const { before, ...search } = Object.fromEntries(new URLSearchParams(argument));
  const traces = await get(`/traces${argument}`);
  const link = (label, more) => h("a", { class: "button", href: addressOf({ ...search, ...more }) }, label);
  return [
    heading(
      "Traces",
      "Requests, the latest first, without who asked. Open one to see its guards, tools, evidence and review.",
    ),
    finder(search, me),
    traces.length ? table("Traces", COLUMNS, traces, { stacked: true }) : empty("No requests found"),
    actions(before && link("Latest"), traces.length === PAGE && link("Older", { before: traces.at(-1).trace_id })),
  ];
}

const addressOf = (search) => `#traces/?${new URLSearchParams(Object.entries(search).filter(([, value]) => value))}`;

function finder({ q = "", outcome = "", subject = "" }, me) {
  const person = h("input", { type: "search", value: subject, maxlength: 200 });
  const words = h("input", { type: "search", value: q, maxlength: 200 });
  const kind = select([["", "Any"], ...Object.keys(OUTCOMES).map((name) => [name, nameOf(name)])], outcome);
  function onsubmit(event) {
    event.preventDefault();
    const text = words.value.trim();
    const search = { q: text, outcome: kind.value, subject: person.value.trim() };
    location.hash = /^[0-9a-f]{32}$/.test(text) ? `traces/${text}` : addressOf(search);
  }
  return h(
    "form",
    { class: "row filters", role: "search", onsubmit },
    field("Words or a trace id", words),
    me.role === "admin" && field("One person (this is recorded)", person),
    field("Outcome", kind),
    h("button", { class: "button" }, "Find"),
  );
}

function oneTrace(trace) {
  const citations = trace.citations.map(({ source, locator, quote }) => [
    h("p", { class: "label" }, `${source} · ${locator}`),
    quote && quotation(quote),
  ]);
  const card = (...content) => h("section", { class: "card stack" }, content);
  return [
    card(
      cardHead(questionOf(trace), outcomeOf(trace)),
      trace.topic && h("small", {}, `A follow-up to: ${trace.topic}`),
      lines(trace.answer),
      facts([
        ["When", moment(trace.created_at)],
        ["Took", duration(trace.duration_ms) + (trace.cached ? ", from the cache" : "")],
        ["Looked in", trace.tools.map(toolName).join(", ") || "None"],
        ["Feedback", { true: "Helpful", false: "Not helpful", null: "None" }[trace.helpful]],
      ]),
      h("small", {}, "Trace id ", h("code", {}, trace.trace_id)),
    ),
    card(
      h("h2", {}, "Steps"),
      h(
        "ol",
        { class: "steps" },
        trace.steps.map((step) => stepLine(step, trace.duration_ms)),
      ),
    ),
    citations.length > 0 && card(h("h2", {}, "Evidence cited"), citations),
  ];
}

function stepLine({ name, ms, ...details }, totalMs) {
  const bar = h("span");
  bar.style.width = `${(100 * ms) / totalMs}%`;
  const decided = Object.entries(details).filter(([, value]) => value !== "");
  return h(
    "li",
    {},
    h("b", {}, inWords(toolName(name))),
    h(
      "div",
      {},
      decided.map(([key, value]) => h("p", {}, h("small", {}, `${inWords(key)}: `), detail(value))),
    ),
    h("div", { class: "numeric" }, duration(ms), h("div", { class: "meter" }, bar)),
  );
}

function detail(value) {
  if (Array.isArray(value)) {
    return value.length ? [...new Set(value)].map((item) => h("span", { class: "item" }, toolName(item))) : "None";
  }
  return typeof value === "number" ? number(value, 2) : cell(toolName(value ?? "None"));
}
