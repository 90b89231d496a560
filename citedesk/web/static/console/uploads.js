// Sending files, with a bar for each.

import { upload } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";

export function uploader() {
  const status = h("div", { class: "stack tight optional", role: "status" });

  async function send(path, file, fields = {}) {
    const words = h("small", {}, `Sending ${file.name}…`);
    const bar = h("progress", { value: 0, "aria-label": `Upload of ${file.name}` });
    fill(status, words, bar);
    function onProgress(share) {
      bar.value = share;
      if (share < 1) return;
      bar.removeAttribute("value");
      words.textContent = `Reading ${file.name}…`;
    }
    try {
      return await upload(path, { ...fields, file }, onProgress);
    } finally {
      fill(status);
    }
  }

  return { status, send };
}
