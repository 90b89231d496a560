// Sending files, with a bar for each.

import { upload } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";

export function uploader() {
  const status = h("div", { class: "stack tight optional", role: "status" });

  /** `file` may be a list of files. */
  async function send(path, file, fields = {}) {
    const name = [file].flat().map((one) => one.name).join(", ");
    const words = h("small", {}, `Sending ${name}…`);
    const bar = h("progress", { value: 0, "aria-label": `Upload of ${name}` });
    fill(status, words, bar);
    function onProgress(share) {
      bar.value = share;
      if (share < 1) return;
      bar.removeAttribute("value");
      words.textContent = `Reading ${name}…`;
    }
    try {
      return await upload(path, { ...fields, file }, onProgress);
    } finally {
      fill(status);
    }
  }

  return { status, send };
}
