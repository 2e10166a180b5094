// A player's level, and how far they are from the next.

import { h, isolated } from "../dom.js";

/** @param {Api["Me"]} me */
export function levelBar({ exp, level, level_exp: floor, next_level_exp: goal }) {
  const [value, max] = [exp - floor, goal - floor];
  const bar = h("progress", { class: "acc-bar", value, max, "aria-label": "EXP" });
  return h("div", {}, bar, h("small", {}, `${exp} EXP · ${goal - exp} more to level ${level + 1}`));
}

/** The head of a player's page. @param {{name: string, level: number}} player @param {...import("../dom.js").Child} more */
export function banner({ name, level }, ...more) {
  const medal = h("p", { class: "acc-medal" }, h("span", {}, "Level "), h("strong", {}, level));
  return h(
    "section",
    { class: "panel acc-banner" },
    medal,
    h("div", { class: "stack" }, h("h1", {}, isolated(name)), ...more),
  );
}
