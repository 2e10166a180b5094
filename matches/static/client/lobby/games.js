// The games on offer, and a match's terms in words.

import { every } from "../api.js";

/** @type {Api["Game"][] | undefined} */
let known;

export async function allGames() {
  known ??= await every("/games");
  return known;
}

/** @param {string} id */
export async function gameCalled(id) {
  const game = (await allGames()).find((one) => one.id === id);
  if (!game) throw new Error("There is no such game.");
  return game;
}

/** The game's modes, its default first. @param {Api["Game"]} game @returns {string[]} */
export function modesOf(game) {
  const mode = /** @type {any} */ (game.options).properties?.mode;
  return mode ? [...new Set([mode.default, ...mode.enum])] : [];
}

/** @param {Api["Game"]} game */
export function seatCounts({ seats }) {
  return Array.from({ length: seats.max - seats.min + 1 }, (_, more) => seats.min + more);
}

/** @param {Api["Game"]} game */
export const bestBot = ({ bots }) => (bots.includes("strong") ? "strong" : bots[bots.length - 1]);

/** @param {{options: object}} match @returns {{mode?: string, sequence?: string, plays?: string[]}} */
export const optionsOf = (match) => match.options;

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {string} mode */
export const modeName = (mode) => `${capital(mode)} Mode`;

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {number} seconds */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return `${seconds / size} ${unit}${seconds === size ? "" : "s"}`;
}

/** @param {{options: object, clock: number}} match */
export function termsInWords(match) {
  const { mode } = optionsOf(match);
  return [mode && modeName(mode), `${duration(match.clock)} a move`].filter(Boolean).join(" · ");
}
