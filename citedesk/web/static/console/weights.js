// A slider for each pillar. They are proportions, so they need not add up to anything.

import { h, newId } from "../shared/dom.js";
import { inWords, percent } from "../shared/format.js";
import { button } from "../shared/widgets.js";
import { cardHead } from "./layout.js";

const SETTLE_MS = 250;

/** onChange(weights) gets weights that sum to 1, and onReset() asks for the pack's own. */
export function weightSliders(weights, onChange, onReset, ...more) {
  let timer;
  const sliders = Object.keys(weights).map((pillar) => ({
    pillar,
    input: h("input", { type: "range", id: newId(), min: 0, max: 100, value: 100 * weights[pillar], oninput: moved }),
    share: h("span", { class: "numeric", "aria-hidden": "true" }),
  }));

  function showShares() {
    const total = sliders.reduce((sum, { input }) => sum + input.valueAsNumber, 0);
    const shares = {};
    for (const { pillar, input, share } of sliders) {
      shares[pillar] = total ? input.valueAsNumber / total : 1 / sliders.length;
      share.textContent = input.ariaValueText = percent(shares[pillar]);
    }
    return shares;
  }

  function moved() {
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MS, showShares());
  }

  function reset() {
    clearTimeout(timer);
    return onReset();
  }

  showShares();
  const controls = sliders.map(({ pillar, input, share }) =>
    h("div", { class: "slider" }, h("label", { for: input.id }, inWords(pillar)), share, input)
  );
  return h(
    "section",
    { class: "card stack tight" },
    cardHead("Weights", button("Reset", reset, { class: "button quiet" })),
    h("div", { class: "sliders" }, controls),
    more,
  );
}
