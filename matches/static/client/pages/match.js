// A match, kept up to date from its stream: the lobby before the start, and the table after it.

import { follow, get, session } from "../api.js";
import { complain, fill, h } from "../dom.js";
import { Pacer } from "../table/pacer.js";
import { Room } from "../table/room.js";
import { kitFor } from "../table/stage.js";

/** @param {Route} route */
export async function page(route) {
  const path = `/matches/${route.parts[0]}`;
  /** @type {Api["Match"]} */
  const first = await get(path);
  const kit = await kitFor(first.game);
  const notice = h("p", { class: "match-notice", role: "status" });
  const body = h("div");
  const pacer = new Pacer(route.signal, show);
  const room = new Room(kit, route.signal, (match) => pacer.catchUp(match));
  /** @type {Api["Entry"][]} */
  let entries = [];
  let shown = first;
  let inLobby = "";
  let link = new AbortController();

  /** @param {Api["Match"]} match */
  async function show(match) {
    shown = match;
    if (match.view) {
      if (!body.contains(room.element)) fill(body, room.element);
      return room.show(match, entries);
    }
    // Drawing the same lobby again would wipe what is being typed into it.
    const state = `${match.seq} ${match.you}`;
    if (state === inLobby) return;
    inLobby = state;
    const { lobby } = await import("../lobby/lobby.js");
    const element = await lobby(match, route);
    if (state === inLobby && !shown.view) fill(body, element);
  }

  /** @param {boolean} connected */
  function onLink(connected) {
    fill(notice, !connected && "Connection lost. Trying again…");
  }

  /** From the first entry, since what an entry tells depends on who is signed in. */
  function listen() {
    link.abort();
    link = new AbortController();
    const signal = AbortSignal.any([route.signal, link.signal]);
    entries = [];
    /** @param {Api["StreamedEntry"]} entry */
    function onEntry(entry) {
      if (signal.aborted) return;
      entries.push(entry);
      if (!entry.match) return;
      room.clock.set(entry.match.now);
      pacer.add(entry.match, entry.events);
    }
    follow(`${path}/stream`, signal, onEntry, onLink).catch((error) => {
      fill(notice, error.message);
    });
  }

  room.clock.set(first.now);
  await show(first).catch(complain);
  listen();
  session.addEventListener("change", listen, { signal: route.signal });
  return h("div", {}, notice, body);
}
