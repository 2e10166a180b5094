// Draws a game's table, for a live match and for a replay alike.

import { every } from "../api.js";
import { Catalogue } from "../cards.js";
import { fill } from "../dom.js";
import { tableOf } from "./board.js";

/** @typedef {Awaited<ReturnType<typeof kitFor>>} Kit */

/** All that it takes to draw a game. @param {string} game */
export async function kitFor(game) {
  const [games, cards, table] = await Promise.all([
    every("/games"),
    Catalogue.of(game),
    tableOf(game),
  ]);
  return { name: String(games.find(({ id }) => id === game)?.name ?? game), cards, table };
}

/**
 * @param {HTMLElement} stage
 * @param {Kit} kit
 * @param {Api["Match"]} match
 * @param {Api["Entry"][]} entries
 * @param {import("./picker.js").Picker} picker
 */
export function drawTable(stage, { cards, table }, match, entries, picker) {
  const events = entries.flatMap((entry) => (entry.seq <= match.seq ? entry.events : []));
  picker.placed.clear();
  fill(stage, table({ match, view: match.view, near: match.you ?? 0, events, cards, picker }));
}
