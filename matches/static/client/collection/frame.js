// What the collection's four pages share: the tabs, and the player's cards.

import { ensurePlayer, every, get } from "../api.js";
import { Catalogue } from "../cards.js";
import { h } from "../dom.js";

/** The game whose cards are collected. */
export const GAME = "speedball-go";

const TABS = { collection: "Cards", decks: "Decks", packs: "Packs", trades: "Trades" };

/** @param {keyof typeof TABS} tab @param {...import("../dom.js").Child} content */
export function frame(tab, ...content) {
  const links = Object.entries(TABS).map(([name, label]) =>
    h("a", { href: `#/${name}`, "aria-current": name === tab ? "page" : null }, label),
  );
  const tabs = h("nav", { class: "col-tabs", "aria-label": "Collection" }, links);
  const head = h("div", { class: "row" }, h("h1", {}, `Your ${TABS[tab].toLowerCase()}`), tabs);
  return h("div", { class: "stack col-page" }, head, ...content);
}

/** The player, who becomes a guest if need be, and the catalogue. */
export async function collector() {
  await ensurePlayer();
  const [me, cards] = await Promise.all([get("/me"), Catalogue.of(GAME)]);
  return { me: /** @type {Api["Me"]} */ (me), cards };
}

/** The number of copies of each card in a list of owned cards. */
export async function copies(path = `/me/collection/${GAME}`) {
  /** @type {Api["OwnedCard"][]} */
  const rows = await every(path);
  return new Map(rows.map(({ card, count }) => [card.key, count]));
}

/** An API's name as a label: `vice_captain` is "Vice captain". @param {string} name */
export const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
