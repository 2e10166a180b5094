// The cards that the player owns, and every game's catalogue.

import { every } from "../api.js";
import { Catalogue } from "../cards.js";
import { browser, menu } from "../collection/browser.js";
import { collector, copies, frame, GAME } from "../collection/frame.js";
import { complain, fill, h } from "../dom.js";

export async function page() {
  const { cards: collected } = await collector();
  const [owned, games] = await Promise.all([copies(), every("/games")]);
  const game = menu(
    "Game",
    games.map(({ id, name }) => [id, name]),
  );
  const show = menu("Show", [
    ["owned", "Owned"],
    ["all", "All"],
    ["missing", "Missing"],
  ]);
  const [summary, shelf] = [h("p", { class: "soft" }), h("div")];
  game.select.value = GAME;

  /** @param {string} key */
  function counted(key) {
    const [tile, count] = [collected.card(key), owned.get(key) ?? 0];
    if (count > 1) tile.append(h("span", { class: "badge" }, `×${count}`));
    if (!count) tile.append(h("span", { class: "col-tag" }, "Not owned"));
    tile.classList.toggle("col-missing", !count);
    return tile;
  }

  function mine() {
    const wanted = show.select.value;
    const cards = collected.all.filter(
      ({ key }) => wanted === "all" || owned.has(key) === (wanted === "owned"),
    );
    fill(
      summary,
      `You own ${owned.size} of ${collected.all.length} cards. More come from packs and trades.`,
    );
    return browser(cards, counted, [game.label, show.label]);
  }

  /** @param {Catalogue} cards */
  function catalogue(cards) {
    fill(summary, "This game's cards are not collected: each match deals what it needs.");
    return browser(cards.all, (key) => cards.card(key), [game.label]);
  }

  /** @param {HTMLElement} control */
  async function change(control) {
    const id = game.select.value;
    const cards = id === GAME ? null : await Catalogue.of(id);
    if (id !== game.select.value) return;
    fill(shelf, cards ? catalogue(cards) : mine());
    control.focus();
  }

  for (const { select } of [game, show]) {
    select.addEventListener("change", () => change(select).catch(complain));
  }
  fill(shelf, mine());
  return frame("collection", summary, shelf);
}
