// Who sits at the table, and for the host of a draft, how many seats and which bots.

import { button, h, isolated } from "../dom.js";
import { seatName } from "../table/board.js";
import { choice } from "./choice.js";
import { bestBot, capital, seatCounts } from "./games.js";

/** @typedef {import("./room.js").Room} Room */

/** @param {Api["Match"]} match */
const botsOf = ({ seats }) => seats.flatMap(({ bot }) => bot ?? []);

/** @param {Room} room */
export function seatsPanel(room) {
  const { match, game } = room;
  const resize = (/** @type {number} */ seats) =>
    room.edit((now) => ({ seats, bots: botsOf(now).slice(0, seats - 1) }));
  const seats = Array.from({ length: match.max_seats }, (_, number) => seat(room, number));
  const title = h("h2", {}, "Players");
  const sizes = seatCounts(game);
  return h(
    "section",
    { class: "panel" },
    room.editable && sizes.length > 1
      ? h(
          "div",
          { class: "row spread" },
          title,
          choice("Seats", sizes, match.max_seats, (n) => `${n} seats`, resize),
        )
      : title,
    h("ul", { class: "lobby-seats felt" }, seats),
  );
}

/** @param {Room} room @param {number} number */
function seat(room, number) {
  const { match } = room;
  const sitter = match.seats.find((one) => one.seat === number);
  const name = sitter ? seatName(match, number) : "Open seat";
  const notes = [number === match.you && "you", number === 0 && !match.queued && "host"];
  return h(
    "li",
    { class: `lobby-seat seat-${number}${sitter ? "" : " lobby-open"}` },
    h("span", { class: "lobby-avatar", "aria-hidden": true }, sitter ? [...name][0] : "?"),
    h("strong", {}, isolated(name)),
    h("small", {}, notes.filter(Boolean).join(", ")),
    room.editable && !sitter?.player && botControls(room, number, sitter?.bot),
  );
}

/** @param {Room} room @param {number} number @param {string | null | undefined} bot */
function botControls(room, number, bot) {
  const { game, match } = room;
  const key = { "data-key": `seat/${number}` };
  const setBots = (/** @type {(bots: string[]) => string[]} */ change) =>
    room.edit((now) => ({ bots: change(botsOf(now)) }));
  if (!bot) return button("Add a bot", () => setBots((bots) => [bestBot(game), ...bots]), key);

  const index = number - (match.max_seats - botsOf(match).length);
  const next = game.bots[(game.bots.indexOf(bot) + 1) % game.bots.length];
  const swap = () => setBots((bots) => bots.map((one, at) => (at === index ? next : one)));
  const remove = () => setBots((bots) => bots.filter((_, at) => at !== index));
  return h(
    "div",
    { class: "row" },
    next !== bot && button(`Swap for ${capital(next)}`, swap, { "data-key": `swap/${number}` }),
    button("Remove", remove, key),
  );
}
