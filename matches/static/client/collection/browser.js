// A grid of cards, with the filters that make sense for them.

import { fill, h } from "../dom.js";
import { titled } from "./frame.js";

const FACETS = ["kind", "class", "gender"];
const FIGURES = ["overall", "solo", "singles", "doubles", "strength", "cost"];
const SEARCHED = ["name", "text", "story", "club", "nationality", "sport", "key"];
const collator = new Intl.Collator("en", { numeric: true });

/** @param {Api["Card"]} card @param {string} name */
const trait = (card, name) => Reflect.get(card, name);

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {string} label @param {string[][]} options Each is a value and its label. */
export function menu(label, options) {
  const select = h(
    "select",
    { "aria-label": label },
    options.map(([value, text]) => h("option", { value }, text)),
  );
  return { select, label: h("label", {}, h("small", {}, label), select) };
}

/** A face that is fetched only when it is nearly in sight. @param {HTMLElement} tile */
function lazily(tile) {
  for (const image of tile.querySelectorAll("img")) image.loading = "lazy";
  return tile;
}

/** The best come first, but the cheapest for `cost`. @param {string} by */
function order(by) {
  const rank = (/** @type {Api["Card"]} */ card) => (by === "cost" ? 1 : -1) * trait(card, by);
  /** @param {Api["Card"]} a @param {Api["Card"]} b */
  return (a, b) =>
    FIGURES.includes(by)
      ? Number(trait(a, by) == null) - Number(trait(b, by) == null) || rank(a) - rank(b) || 0
      : collator.compare(trait(a, by), trait(b, by));
}

/**
 * @param {Api["Card"][]} cards
 * @param {(key: string) => HTMLElement} tile
 * @param {HTMLElement[]} [more] Controls to put before the filters.
 */
export function browser(cards, tile, more = []) {
  const facets = FACETS.flatMap((name) => {
    const values = [...new Set(cards.map((card) => trait(card, name)).filter(Boolean))].sort();
    const options = [["", "Any"], ...values.map((value) => [value, titled(value)])];
    return values.length > 1 ? [{ name, ...menu(titled(name), options) }] : [];
  });
  const figures = FIGURES.filter((name) => cards.some((card) => trait(card, name) != null));
  const sort = menu("Sort by", [
    ...figures.map((name) => [name, titled(name)]),
    ["name", "Name"],
    ["key", "Number"],
  ]);
  const search = h("input", { type: "search", placeholder: "Name, club or text" });
  const count = h("p", { class: "soft", role: "status" });
  const grid = h("div", { class: "col-grid" });
  const tiles = new Map(cards.map(({ key }) => [key, lazily(tile(key))]));

  /** @param {Api["Card"]} card */
  function wanted(card) {
    const words = plain(SEARCHED.map((name) => trait(card, name)).join(" "));
    return (
      words.includes(plain(search.value.trim())) &&
      facets.every(({ name, select }) => ["", trait(card, name)].includes(select.value))
    );
  }

  function draw() {
    const shown = cards.filter(wanted).sort(order(sort.select.value));
    fill(
      count,
      shown.length ? `${shown.length} of ${cards.length} cards` : "No card fits. Loosen a filter.",
    );
    fill(
      grid,
      shown.map(({ key }) => tiles.get(key)),
    );
  }

  draw();
  const searching = h("label", { class: "col-search" }, h("small", {}, "Search"), search);
  const filters = h(
    "div",
    { class: "col-filters", oninput: draw },
    more,
    facets.map(({ label }) => label),
    sort.label,
    searching,
  );
  return h("div", { class: "stack" }, filters, count, grid);
}

/**
 * A card to pick. Each press takes one more copy, and a press past the last puts them all back.
 * @param {import("../cards.js").Catalogue} cards
 * @param {string} key
 * @param {number} most
 * @param {string[]} picked Changed in place.
 * @param {() => void} changed
 */
export function pickable(cards, key, most, picked, changed) {
  const badge = h("span", { class: "badge" });
  const taken = () => picked.filter((one) => one === key).length;
  function draw() {
    tile.ariaPressed = String(taken() > 0);
    badge.hidden = most === 1 && !taken();
    fill(badge, most > 1 ? `${taken()} of ${most}` : "✓");
  }
  function onclick() {
    if (taken() < most) picked.push(key);
    else while (picked.includes(key)) picked.splice(picked.indexOf(key), 1);
    draw();
    changed();
  }
  const tile = h(
    "button",
    { type: "button", class: "card col-pick", "data-card": key, onclick },
    cards.face(key),
    badge,
  );
  draw();
  return tile;
}
