import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { cell, duration, inWords, moment, number } from "../shared/format.js";
import { OUTCOMES } from "../shared/outcomes.js";
import { table } from "../shared/table.js";
import { badge, facts, notice, prose } from "../shared/widgets.js";
import { cardHead, empty, heading, quotation, traceLink } from "./layout.js";

const questionOf = (trace) => trace.question || "(a blocked message, which is not stored)";
const outcomeOf = ({ outcome }) =>
  badge(OUTCOMES[outcome].tone, outcome === "needs_input" ? "Asked back" : inWords(outcome));

const COLUMNS = [
  { title: "Question", cell: (trace) => traceLink(trace.trace_id, questionOf(trace)) },
  { title: "Outcome", cell: outcomeOf },
  { title: "Who", cell: (trace) => trace.subject },
  { title: "When", cell: (trace) => moment(trace.created_at) },
  { title: "Took", numeric: true, cell: (trace) => duration(trace.duration_ms) },
];

export async function tracesView({ argument: id }) {
  if (id) {
    const content = await get(`/traces/${encodeURIComponent(id)}`).then(oneTrace, (error) =>
      notice("bad", error.message),
    );
    return [heading("Trace", "What happened to one request.", finder()), content];
  }
  const traces = await get("/traces");
  return [
    heading("Traces", "The latest requests. Open one to see its guards, tools, evidence and review.", finder()),
    traces.length ? table("Traces", COLUMNS, traces, { stacked: true }) : empty("Nobody has asked anything yet"),
  ];
}

function finder() {
  const id = h("input", { type: "search", required: true, placeholder: "Trace id", "aria-label": "Trace id" });
  function onsubmit(event) {
    event.preventDefault();
    location.hash = `traces/${encodeURIComponent(id.value.trim())}`;
  }
  return h("form", { class: "row", role: "search", onsubmit }, id, h("button", { class: "button" }, "Find"));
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
      prose(trace.answer),
      facts([
        ["Who", trace.subject],
        ["When", moment(trace.created_at)],
        ["Took", duration(trace.duration_ms) + (trace.cached ? ", from the cache" : "")],
        ["Tools", trace.tools.join(", ") || "None"],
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
    h("b", {}, name),
    h(
      "div",
      {},
      decided.map(([key, value]) => h("p", {}, h("small", {}, `${inWords(key)}: `), detail(value))),
    ),
    h("div", { class: "numeric" }, duration(ms), h("div", { class: "meter" }, bar)),
  );
}

function detail(value) {
  if (Array.isArray(value))
    return value.length ? [...new Set(value)].map((item) => h("span", { class: "item" }, item)) : "None";
  return typeof value === "number" ? number(value, 2) : cell(value ?? "None");
}
