// Draws a deck that is being built: its roles, and its cards kind by kind.

import { button, dialog, fill, h } from "../dom.js";
import { browser, menu, pickable } from "./browser.js";
import { titled } from "./frame.js";

/**
 * @typedef {object} Bench
 * @property {import("../cards.js").Catalogue} cards
 * @property {Map<string, number>} owned
 * @property {import("./draft.js").Draft} draft
 * @property {string} mode
 * @property {() => void} changed
 */

const TITLES = { male: "Men", female: "Women", attribute: "Attributes", field: "Fields" };
const OPENING_HAND = 5;

/** @param {Bench} bench @param {string} key @returns {string} */
function groupOf({ cards }, key) {
  const card = cards.byKey.get(key) ?? {};
  return Reflect.get(card, "gender") ?? Reflect.get(card, "kind");
}

/** Where in the deck the cards of a group are. @param {Bench} bench @param {string} group */
const placesOf = (bench, group) =>
  bench.draft.now.cards.flatMap((key, place) => (groupOf(bench, key) === group ? [place] : []));

/** @param {Bench} bench @param {string[]} roles */
export function roleSection(bench, roles) {
  const { cards, draft } = bench;
  const players = draft.now.cards.filter((key) => cards.byKey.get(key)?.kind === "player");
  const options = players
    .map((key) => [key, cards.name(key)])
    .sort((a, b) => a[1].localeCompare(b[1]));
  const slots = roles.map((role) => {
    const holder = draft.now.roles[role];
    const { select, label } = menu(titled(role), [["", "Choose…"], ...options]);
    select.value = holder ?? "";
    select.dataset.key = role;
    select.addEventListener("change", () => {
      draft.now.roles[role] = select.value;
      bench.changed();
    });
    return h(
      "div",
      { class: "col-role" },
      label,
      holder ? cards.card(holder) : h("div", { class: "col-gap" }),
    );
  });
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Roles"),
    h("div", { class: "col-roles" }, slots),
  );
}

/** @param {Bench} bench */
export function cardSections(bench) {
  return Object.entries(TITLES).map(([group, title]) => {
    const places = placesOf(bench, group);
    const ordered = group === "attribute" && bench.mode === "energy";
    const choose = button(`Choose ${title.toLowerCase()}`, () => chooser(bench, group, title), {
      "data-key": group,
    });
    return h(
      "section",
      { class: "panel", "aria-label": title },
      h("div", { class: "row spread" }, h("h2", {}, `${title} · ${places.length}`), choose),
      ordered &&
        h(
          "p",
          { class: "soft" },
          "The first five are your opening hand. The arrows change the order.",
        ),
      h(
        "div",
        { class: "col-grid col-small" },
        places.map((_, at) => slot(bench, places, at, ordered)),
      ),
    );
  });
}

/** @param {Bench} bench @param {number[]} places @param {number} at @param {boolean} ordered */
function slot({ cards, draft, changed }, places, at, ordered) {
  const [list, place] = [draft.now.cards, places[at]];
  const key = list[place];
  /** @param {string} sign @param {string} label @param {string} id @param {() => void} edit */
  function tool(sign, label, id, edit) {
    const act = () => {
      edit();
      changed();
    };
    return button(sign, act, { "aria-label": label, title: label, "data-key": id });
  }
  /** @param {string} sign @param {string} way @param {number | undefined} to */
  function mover(sign, way, to) {
    const move = tool(sign, `Move ${cards.name(key)} ${way}`, `${way}-${key}`, () => {
      if (to !== undefined) [list[place], list[to]] = [list[to], key];
    });
    // Not `disabled`, which would drop the focus when a card reaches the end.
    move.ariaDisabled = String(to === undefined);
    return move;
  }
  const tile = cards.card(key);
  tile.dataset.key = `card-${place}`;
  if (ordered && at < OPENING_HAND) tile.append(h("span", { class: "col-tag" }, "Opening hand"));
  const tools = h(
    "div",
    { class: "col-tools" },
    ordered && mover("‹", "earlier", places[at - 1]),
    tool(ordered ? "✕" : "Remove", `Remove ${cards.name(key)}`, `remove-${place}`, () =>
      list.splice(place, 1),
    ),
    ordered && mover("›", "later", places[at + 1]),
  );
  return h(
    "div",
    { class: "col-slot", "data-slot": key },
    tile,
    h("span", { class: "badge col-flag" }, "Fault"),
    tools,
  );
}

/** @param {Bench} bench @param {string} group @param {string} title */
function chooser(bench, group, title) {
  const { cards, owned, draft } = bench;
  const choices = cards.all.filter(({ key }) => owned.has(key) && groupOf(bench, key) === group);
  const tally = h("strong", { role: "status" });
  const count = () => fill(tally, `${placesOf(bench, group).length} in the deck`);
  function changed() {
    bench.changed();
    count();
  }
  const grid = browser(choices, (key) =>
    pickable(cards, key, owned.get(key) ?? 0, draft.now.cards, changed),
  );
  const done = button("Done", () => box.close(), { class: "primary" });
  const box = dialog(
    `Choose ${title.toLowerCase()}`,
    grid,
    h("div", { class: "row spread col-foot" }, tally, done),
  );
  box.classList.add("col-wide");
  box.addEventListener("close", () => {
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${group}"]`))?.focus();
  });
  count();
}
