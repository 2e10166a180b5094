// The match's settings: choices for the host of a draft, and facts for everyone else.

import { h, isolated } from "../dom.js";
import { choice } from "./choice.js";
import { duration, modeName, modesOf, optionsOf } from "./games.js";

/** @typedef {import("./room.js").Room} Room */

const CLOCKS = [30, 60, 300, 3600, 86400];
const AUDIENCES = {
  unlisted: "Anyone with the link",
  public: "Everyone",
  invite: "Only the invited",
};

/** @param {Room} room */
export function termsPanel(room) {
  const terms = room.editable ? choices(room) : facts(room);
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Settings"),
    terms,
    decks(room),
    sequence(room),
  );
}

/** @param {Room} room */
function choices(room) {
  const { match, game } = room;
  const { mode } = optionsOf(match);
  const clocks = [...new Set([...CLOCKS, match.clock])].sort((a, b) => a - b);
  const audiences = /** @type {Api["Match"]["visibility"][]} */ (Object.keys(AUDIENCES));
  return [
    mode ? choice("Mode", modesOf(game), mode, modeName, (one) => room.setMode(one)) : null,
    choice("Time for each move", clocks, match.clock, duration, (clock) =>
      room.edit(() => ({ clock })),
    ),
    choice(
      "Who may see it",
      audiences,
      match.visibility,
      (one) => AUDIENCES[one],
      (visibility) => room.edit(() => ({ visibility })),
    ),
  ];
}

/** @param {Room} room */
function facts({ match }) {
  const { mode } = optionsOf(match);
  const rows = [
    ["Mode", mode && modeName(mode)],
    ["Time for each move", duration(match.clock)],
    ["Who may see it", AUDIENCES[match.visibility]],
    ["Counts for ratings", match.rated ? "Yes" : "No"],
  ].filter(([, value]) => value);
  return h(
    "dl",
    { class: "lobby-facts" },
    rows.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

/** @param {Room} room */
function decks(room) {
  if (!room.decks.length || room.match.queued) return null;
  const names = new Map(room.decks.map(({ id, name }) => [id, name]));
  const name = (/** @type {string} */ id) => isolated(names.get(id) ?? "");
  return [
    choice("Your deck", [...names.keys()], room.deck?.id ?? "", name, (id) => room.bring(id)),
    h("a", { href: "#/decks", class: "lobby-link" }, "Build a deck of your own"),
  ];
}

/** @param {Room} room */
function sequence(room) {
  const { cards, match } = room;
  const all = cards.all.filter((card) => card.kind === "sequence" && !card.retired);
  const chosen =
    optionsOf(match).sequence ?? all.find((card) => Reflect.get(card, "standard"))?.key;
  if (!chosen) return null;
  const choose = (/** @type {string} */ key) => room.edit(() => ({ options: { sequence: key } }));
  const keys = all.map(({ key }) => key);
  return h(
    "div",
    { class: "lobby-sequence" },
    cards.card(chosen),
    room.editable
      ? choice("Sequence of rounds", keys, chosen, (key) => cards.name(key), choose)
      : h("p", {}, h("small", {}, "Sequence of rounds"), h("br"), cards.name(chosen)),
  );
}
