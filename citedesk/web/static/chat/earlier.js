// This person's earlier conversations. The desk keeps them, so no browser has to.
import { get } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { moment } from "../shared/format.js";
import { button, fold, lines } from "../shared/widgets.js";
import { t } from "../shared/words.js";

export async function showEarlier(ask) {
  const turnView = ({ question, answer }) => [
    h("h3", { dir: "auto" }, question),
    answer ? lines(answer) : h("p", { class: "muted" }, t("The answer came from your record, so it was not kept.")),
    h("div", {}, button(t("Ask again"), () => ask(question) && dialog.close())),
  ];
  const items = (await get("/conversations")).map((turns) =>
    fold(
      [turns[0].question, " · ", moment(turns[0].created_at)],
      h("div", { class: "stack tight" }, turns.map(turnView)),
    )
  );
  const about = items.length ? t("The rules may have changed since. Ask again for today's answer.") : t("None yet.");
  const dialog = openDialog("drawer", t("Earlier conversations"), h("p", { class: "muted" }, about), items);
}
