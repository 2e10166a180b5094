// Picking the Plays of a game that has playbooks.

import { button, h } from "../dom.js";
import { optionsOf } from "./games.js";

/** @typedef {import("./room.js").Room} Room */

/** @param {Api["Match"]} match */
const playsOf = (match) => optionsOf(match).plays ?? [];

/** @param {Room} room */
export function playsPanel(room) {
  if (!room.playbooks.length) return null;
  const plays = playsOf(room.match);
  if (room.editable) return picking(room, plays);
  const faces = plays.map((key) => room.cards.card(key));
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Plays in this match"),
    plays.length ? h("div", { class: "lobby-cards" }, faces) : h("p", {}, "None is picked yet."),
  );
}

/** @param {Room} room @param {string[]} plays */
function picking(room, plays) {
  const most = /** @type {any} */ (room.game.options).properties.plays.maxItems;
  const clear = () => room.edit(() => ({ options: { plays: [] } }));
  const tools = h(
    "div",
    { class: "row" },
    button("Fill at random", () => room.send("fill"), {
      "data-key": "fill",
      disabled: plays.length === most,
    }),
    button("Clear", clear, { class: "quiet", "data-key": "clear", disabled: !plays.length }),
  );
  return h(
    "section",
    { class: "panel" },
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, `Plays: ${plays.length} of ${most} picked`),
      tools,
    ),
    h(
      "p",
      { class: "soft" },
      "Press the Plays that you want in the Supply. Chance picks the rest.",
    ),
    room.playbooks.map((book) => (book.locked ? locked(room, book) : unlocked(room, book, most))),
  );
}

/** @param {Room} room @param {Api["Playbook"]} book @param {number} most */
function unlocked(room, book, most) {
  /** @param {string} key */
  const toggle = (key) =>
    room.edit((match) => {
      const plays = playsOf(match);
      if (plays.includes(key)) return { options: { plays: plays.filter((one) => one !== key) } };
      if (plays.length === most) throw new Error(`${most} Plays are picked. Put one back first.`);
      return { options: { plays: [...plays, key] } };
    });
  const cards = book.cards.map((key) => {
    const picked = playsOf(room.match).includes(key);
    const tick = picked && h("span", { class: "badge", "aria-hidden": true }, "✓");
    const props = { class: "card lobby-pick", "data-card": key, "data-key": `play/${key}` };
    return button([room.cards.face(key), tick], () => toggle(key), {
      ...props,
      "aria-pressed": picked,
    });
  });
  return h(
    "div",
    { class: "lobby-book stack" },
    heading(book),
    h("div", { class: "lobby-cards" }, cards),
  );
}

/** @param {Room} room @param {Api["Playbook"]} book */
function locked(room, book) {
  const unlock = h("a", { class: "button", href: "#/account" }, "Unlock with a subscription");
  return h(
    "div",
    { class: "lobby-book lobby-locked stack" },
    h("div", { class: "row spread" }, heading(book), unlock),
    h(
      "div",
      { class: "lobby-cards" },
      book.cards.map((key) => room.cards.card(key)),
    ),
  );
}

/** @param {Api["Playbook"]} book */
function heading({ name, description, locked }) {
  const title = h("h3", {}, name, " ", locked && h("span", { class: "lobby-tag" }, "Locked"));
  return h("div", {}, title, h("p", { class: "soft" }, description));
}
