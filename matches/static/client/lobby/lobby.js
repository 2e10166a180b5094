// A match before its start: Game Setup for its host, and a waiting room for everyone else.

import { randomText } from "../api.js";
import { button, fill, h, isolated } from "../dom.js";
import { seatName } from "../table/board.js";
import { termsInWords } from "./games.js";
import { invitePanel } from "./invite.js";
import { playsPanel } from "./plays.js";
import { Room } from "./room.js";
import { seatsPanel } from "./seats.js";
import { termsPanel } from "./terms.js";

/** @type {WeakMap<AbortSignal, Promise<{room: Room, root: HTMLElement}>>} */
const visits = new WeakMap();

/** The same element throughout a visit, drawn anew. @param {Api["Match"]} match @param {Route} route */
export async function lobby(match, { signal }) {
  const visit = visits.get(signal) ?? enter(match, signal);
  visits.set(signal, visit);
  const { room, root } = await visit;
  room.see(match);
  return root;
}

/** @param {Api["Match"]} match @param {AbortSignal} signal */
async function enter(match, signal) {
  const room = await Room.of(match);
  const root = h("div", { class: "lobby stack" });
  const invite = await invitePanel(room, signal);
  room.changed = () =>
    fill(root, room.match.status === "cancelled" ? cancelled(room) : waiting(room, invite));
  return { room, root };
}

/** @param {Room} room @param {HTMLElement} invite */
function waiting(room, invite) {
  const { game, match } = room;
  const title = h("h1", {}, game.name, h("small", {}, room.editable ? " Game Setup" : " Lobby"));
  const panels = [termsPanel(room), !match.queued && invite];
  const bar = h(
    "div",
    { class: "lobby-bar row spread" },
    h("p", { role: "status" }, situation(room)),
    h("div", { class: "row" }, actions(room)),
  );
  return [
    h("header", {}, title, h("p", { class: "soft" }, termsInWords(match))),
    seatsPanel(room),
    h("div", { class: "lobby-columns" }, panels),
    playsPanel(room),
    bar,
  ];
}

/** @param {Room} room */
function situation({ match, game, hosting, editable }) {
  const host = isolated(seatName(match, 0));
  const free = match.max_seats - match.seats.length;
  if (match.queued) return "The players are found. The match starts by itself in a few seconds.";
  if (editable) return "Game Ready fixes these settings and lets the others in.";
  if (match.status === "setup")
    return [host, " is still setting up. You can join once it is ready."];
  if (match.you === null)
    return free ? [host, " has a seat for you."] : "Every seat is taken. Stay to watch.";
  if (match.auto_start)
    return `Waiting for ${free} more. The match starts by itself when all have joined.`;
  if (!hosting) return ["You are in. Waiting for ", host, " to start."];
  if (match.seats.length < game.seats.min)
    return "Waiting for an opponent. Send the link, or invite someone.";
  return free ? "Start now, or wait for more players." : "Everyone is here.";
}

/** @param {Room} room */
function actions(room) {
  const { match, game } = room;
  /** @param {string} label @param {() => unknown} action */
  const quiet = (label, action) => button(label, action, { class: "quiet", "data-key": label });
  // They share a key, so that focus passes from Game Ready to Start.
  /** @param {string} label @param {() => unknown} action */
  const next = (label, action, disabled = false) =>
    button(label, action, { class: "primary", "data-key": "next", disabled });

  if (match.queued) return [];
  if (room.hosting) {
    const start = () => room.send("start", { entropy: randomText() });
    return [
      quiet("Cancel match", () => room.send("cancel")),
      room.editable
        ? next("Game Ready", () => room.send("ready"))
        : next("Start", start, match.seats.length < game.seats.min),
    ];
  }
  if (match.you !== null) return [quiet("Leave", () => room.send("leave"))];
  const open = match.status === "ready" && match.seats.length < match.max_seats;
  return [next("Join", () => room.join(), !open)];
}

/** @param {Room} room */
function cancelled({ game }) {
  return h(
    "section",
    { class: "panel narrow" },
    h("h1", {}, "This match was cancelled"),
    h("p", {}, `Nobody won or lost this game of ${game.name}.`),
    h("a", { class: "button primary", href: `#/setup/${game.id}` }, "Set up another"),
    h("a", { class: "button", href: "#/" }, "Back to the games"),
  );
}
