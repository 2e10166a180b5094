// Finds a game's table, and holds the pieces that every table uses.

import { h, isolated } from "../dom.js";

/** @typedef {(scene: Scene<any>) => HTMLElement} Table */

/** @type {Record<string, () => Promise<{table: Table}>>} */
const TABLES = {
  "card-soccer": () => import("../tables/card-soccer.js"),
  "speedball-go": () => import("../tables/speedball-go.js"),
  "sports-fan": () => import("../tables/sports-fan.js"),
};

/** @param {string} game @returns {Promise<Table>} */
export async function tableOf(game) {
  const load = Object.hasOwn(TABLES, game) ? TABLES[game] : () => import("../tables/plain.js");
  return (await load()).table;
}

/** @param {{seats: Api["Seat"][]}} match @param {number} number */
export function seatName({ seats }, number) {
  return seats.find((one) => one.seat === number)?.name ?? `Seat ${number}`;
}

/** A seat's name in its colour, marked while it is waited on. @param {Api["Match"]} match @param {number} seat */
export function namePlate(match, seat) {
  const waited = match.waiting_on.includes(seat);
  return h(
    "span",
    { class: `plate seat-${seat}${waited ? " waited" : ""}` },
    isolated(seatName(match, seat)),
    seat === match.you && h("small", {}, "you"),
    waited && h("span", { class: "unseen" }, ", to move"),
  );
}
