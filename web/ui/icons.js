// Icons, as strokes on a grid of 24.
import { svg } from "./dom.js";

const STROKES = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-3",
  flip: "M8 20V4L4 8m4-4l4 4M16 4v16l4-4m-4 4l-4-4",
  menu: "M4 6h16M4 12h16M4 18h16",
  hint: "M10 21h4M9 17v-2a6.5 6.5 0 116 0v2z",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  share: "M12 15V3L8 7m4-4l4 4M5 12v8h14v-8",
  star: "M12 3l2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.2-5.6 3.2 1.2-6.4L3 9.7l6.2-.8z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6L6 18",
  shuffle: "M20 12a8 8 0 11-2.5-5.8M18 2v5h-5",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: STROKES[name] }));
}
