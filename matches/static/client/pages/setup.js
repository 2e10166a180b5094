// Begins a draft of the game, and hands over to the match's own address.

import { ensurePlayer, post } from "../api.js";
import { h } from "../dom.js";
import { gameCalled } from "../lobby/games.js";

/** @param {Route} route */
export async function page({ parts: [id], signal }) {
  const game = await gameCalled(id);
  await ensurePlayer();
  const match = await post("/matches", { game: game.id, seats: game.seats.min, draft: true });
  // Replaced, so that Back does not make another draft.
  if (!signal.aborted) location.replace(`#/match/${match.id}`);
  return h("h1", {}, "Game Setup");
}
