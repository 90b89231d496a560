import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const PATHS = {
  check: `${RING}M8 12.5l2.8 2.8L16 9.5`,
  cross: `${RING}M9 9l6 6M15 9l-6 6`,
  question: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.6v.1`,
  barred: `${RING}M5.7 5.7l12.6 12.6`,
  warning: "M12 4 2.8 19.5h18.4zM12 10v4.5M12 17v.1",
  speech: "M4 5h16v11H10l-4 4v-4H4zM8.5 10.5h.1M12 10.5h.1M15.5 10.5h.1",
  document: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  table: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20a7.5 6 0 0 1 15 0",
  up: "M3.5 10.5h4V20h-4zM7.5 11 11.5 3.5c1.5 0 2.5 1 2.2 2.7L13 9.5h5.5a2 2 0 0 1 2 2.4l-1.3 6.5a2 2 0 0 1-2 1.6H7.5",
  down: "M3.5 13.5h4V4h-4zM7.5 13l4 7.5c1.5 0 2.5-1 2.2-2.7L13 14.5h5.5a2 2 0 0 0 2-2.4l-1.3-6.5a2 2 0 0 0-2-1.6H7.5",
  send: "M12 19V5M6 11l6-6 6 6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  inbox: "M4 13l2.5-8h11L20 13v6H4zM4 13h4.5l1 2.5h5l1-2.5H20",
  panel: "M4 5h16v14H4zM9.5 5v14",
  leave: "M10 5H5v14h5M10 12h10M16 8l4 4-4 4",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14",
  clock: `${RING}M12 7.5V12l3 2`,
  bars: "M5 20v-7M12 20V5M19 20V9",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20",
  gauge: "M4.5 18a9 9 0 1 1 15 0zM12 14l3.5-5",
  list: "M4 7l1.5 1.5L8 5.5M4 16l1.5 1.5L8 14.5M12 7h8M12 16h8",
  trend: "M3.5 17l6-6 4 3.5 7-7.5M15.5 7h5v5",
};

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}
