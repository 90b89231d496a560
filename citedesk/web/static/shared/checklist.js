// A case's review against a policy, a line for each criterion.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { badge, notice } from "./widgets.js";

export const DECISIONS = {
  met: ["good", "Criteria met"],
  not_met: ["bad", "Criteria not met"],
  incomplete: ["warn", "Incomplete"],
};
const STATUSES = { met: "Met", not_met: "Not met", missing: "Missing", conflict: "Conflict" };

export function checklist(review) {
  return h(
    "div",
    { class: "panel checklist" },
    h("div", { class: "panel-head" }, h("strong", {}, review.title), badge(...DECISIONS[review.decision])),
    h("ul", {}, review.criteria.map(criterionLine)),
    review.outside.length > 0 && notice("warn", `Outside the policy, so given no weight: ${review.outside.join("; ")}`),
  );
}

function criterionLine(criterion) {
  const { tone, mark, words } = verdict(criterion);
  return h(
    "li",
    { class: tone },
    icon(mark),
    h("div", {}, h("p", {}, criterion.text), h("small", {}, `${criterion.id} · ${criterion.summary}`)),
    h("span", { class: "verdict" }, words),
  );
}

function verdict({ status, negated, decisive, undated }) {
  if (status === "missing" || status === "conflict" || undated) {
    const open = undated ? `${STATUSES[status]}, if current` : STATUSES[status];
    const words = decisive ? open : `${open}, not needed`;
    return { tone: decisive ? "warn" : "plain", mark: "question", words };
  }
  // Under a `not`, meeting a criterion counts against the case.
  const helps = (status === "met") !== negated;
  const words = negated ? (helps ? "Does not apply" : "Applies: counts against") : STATUSES[status];
  return { tone: helps ? "good" : decisive ? "bad" : "plain", mark: helps ? "check" : "cross", words };
}
