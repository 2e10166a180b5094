// Puts an offer together from the two players' cards.

import { isRefusal, post } from "../api.js";
import { button, dialog, fill, h, isolated, toast } from "../dom.js";
import { browser, pickable } from "./browser.js";
import { copies, GAME } from "./frame.js";

/** @param {Api["Player"]} player */
const spare = (player) => copies(`/players/${player.id}/tradeable/${GAME}`);

/** What a player could give, or null if they do not show it. @param {Api["Player"]} player */
const shownBy = (player) =>
  spare(player).catch((error) => {
    if (isRefusal(error, "not_a_friend")) return null;
    throw error;
  });

/**
 * @param {Api["Me"]} me
 * @param {Api["Player"]} partner
 * @param {import("../cards.js").Catalogue} cards
 * @param {() => Promise<void>} sent
 */
export async function composeOffer(me, partner, cards, sent) {
  if (partner.id === me.id) throw new Error("That is you. Name another player.");
  const [mine, theirs] = await Promise.all([spare(me), shownBy(partner)]);
  /** @type {string[][]} */
  const [gives, takes] = [[], []];
  const [tally, fault] = [
    h("strong", { role: "status" }),
    h("p", { class: "fault", role: "alert" }),
  ];
  const submit = button("Send offer", send, { class: "primary" });

  function count() {
    fill(tally, `You give ${gives.length} and get ${takes.length}`);
    fill(fault);
    submit.disabled = gives.length + takes.length === 0;
  }

  async function send() {
    try {
      await post("/trades", { receiver: partner.id, game: GAME, gives, takes });
    } catch (error) {
      return fill(fault, /** @type {Error} */ (error).message);
    }
    box.close();
    toast("Your offer is with ", isolated(partner.name), ".");
    await sent();
  }

  /** @param {string} title @param {Map<string, number>} held @param {string[]} picked @param {string} note */
  function side(title, held, picked, note) {
    const tile = (/** @type {string} */ key) =>
      pickable(cards, key, held.get(key) ?? 0, picked, count);
    const choices = cards.all.filter(({ key }) => held.has(key));
    const grid =
      choices.length > 12
        ? browser(choices, tile)
        : h(
            "div",
            { class: "col-grid" },
            choices.map(({ key }) => tile(key)),
          );
    return h(
      "section",
      { class: "stack", "aria-label": title },
      h("h3", {}, title),
      h("p", { class: "soft" }, note),
      grid,
    );
  }

  const ownNote = mine.size
    ? "Press the cards to give."
    : "You have no card to give yet. Starter cards stay with you, and packs bring more.";
  const theirNote = theirs
    ? theirs.size
      ? "Press the cards to ask for."
      : "They have no card to give yet. You can still make a gift."
    : "You will see their cards once they add you as a friend. Until then, ask for any card.";
  const box = dialog(
    "Make an offer",
    h("p", {}, "To ", h("strong", {}, isolated(partner.name))),
    side("You give", mine, gives, ownNote),
    side("You get", theirs ?? new Map(cards.all.map(({ key }) => [key, 1])), takes, theirNote),
    h("div", { class: "stack col-foot" }, fault, h("div", { class: "row spread" }, tally, submit)),
  );
  box.classList.add("col-wide");
  count();
}
