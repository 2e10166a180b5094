// The packs that levels have earned, their opening, and the odds.

import { levelBar } from "../account/level.js";
import { every, get, post } from "../api.js";
import { collector, copies, frame, GAME, titled } from "../collection/frame.js";
import { button, dialog, fill, h } from "../dom.js";

const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

export async function page() {
  const { me, cards } = await collector();
  /** @type {[Api["Pack"][], Api["PackOdds"]]} */
  const [packs, odds] = await Promise.all([every("/me/packs"), get(`/games/${GAME}/pack-odds`)]);
  const shelf = h("div", { class: "stack" });

  /** @param {Api["Pack"]} pack */
  async function open(pack) {
    const before = await copies();
    /** @type {string[]} */
    const keys = (await post(`/me/packs/${pack.id}/open`)).cards;
    pack.cards = keys;
    draw();
    const pulls = keys.map((key, at) => {
      const rarity = odds.classes.find((one) => one.cards.includes(key))?.class ?? "card";
      const fresh = !before.has(key) && keys.indexOf(key) === at;
      const tile = cards.card(key);
      if (fresh) tile.append(h("span", { class: "badge" }, "New"));
      const pull = h(
        "figure",
        { class: `col-pull col-${rarity}` },
        tile,
        h("figcaption", {}, titled(rarity)),
      );
      pull.style.setProperty("--at", String(at));
      return pull;
    });
    const done = button("Keep them", () => box.close(), { class: "primary" });
    const box = dialog(`Level ${pack.level} pack`, h("div", { class: "col-pulls" }, pulls), done);
  }

  /** @param {Api["Pack"]} pack */
  function sealed(pack) {
    const words = [
      h("small", {}, "Speedball GO"),
      h("strong", {}, `Level ${pack.level}`),
      h("span", {}, "Open pack"),
    ];
    return button(words, () => open(pack), { class: "col-pack" });
  }

  /** @param {Api["Pack"]} pack */
  function opened(pack) {
    const faces = h(
      "div",
      { class: "col-grid col-small" },
      pack.cards?.map((key) => cards.card(key)),
    );
    return h(
      "section",
      { class: "panel" },
      h("h2", {}, `From your level ${pack.level} pack`),
      faces,
    );
  }

  function draw() {
    const waiting = packs.filter((pack) => !pack.cards);
    const top = h(
      "section",
      { class: "panel" },
      h("h2", {}, waiting.length ? "Ready to open" : "No pack to open"),
      waiting.length > 0 && h("div", { class: "row" }, waiting.map(sealed)),
      h(
        "p",
        {},
        `Each new level gives a pack of ${odds.size} cards. Matches of any game earn EXP.`,
      ),
      levelBar(me),
      !waiting.length &&
        h("div", {}, h("a", { class: "button primary", href: "#/" }, "Play a match")),
    );
    fill(shelf, top, packs.filter((pack) => pack.cards).map(opened));
  }

  draw();
  return frame("packs", h("div", { class: "col-columns" }, shelf, oddsTable(odds)));
}

/** @param {Api["PackOdds"]} odds */
function oddsTable({ classes }) {
  const head = h(
    "tr",
    {},
    ["Class", "Chance", "Cards"].map((text) => h("th", { scope: "col" }, text)),
  );
  const rows = classes.map((one) =>
    h(
      "tr",
      { class: `col-${one.class}` },
      h("th", { scope: "row" }, titled(one.class)),
      h("td", {}, percent.format(one.chance)),
      h("td", {}, one.cards.length),
    ),
  );
  const table = h("table", { class: "col-odds" }, h("thead", {}, head), h("tbody", {}, rows));
  const how = h(
    "p",
    { class: "soft" },
    "Each card is drawn by itself: a class, then any card in it.",
  );
  return h("section", { class: "panel" }, h("h2", {}, "The odds"), how, table);
}
