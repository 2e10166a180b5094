// Starts a match against a bot, for anyone, with no question asked.

import { ensurePlayer, post, randomText } from "../api.js";
import { bestBot } from "../lobby/games.js";

// A bot does not mind waiting, and a newcomer should not be hurried.
const CLOCK = 24 * 3600;

/** @param {Api["Game"]} game @param {{mode?: string, seats?: number}} [wishes] */
export async function playBot(game, { mode, seats = game.seats.min } = {}) {
  await ensurePlayer();
  const bots = Array(seats - 1).fill(bestBot(game));
  const { id } = await post("/matches", {
    game: game.id,
    seats,
    bots,
    clock: CLOCK,
    options: { mode },
  });
  await post(`/matches/${id}/start`, { entropy: randomText() });
  location.hash = `#/match/${id}`;
}
