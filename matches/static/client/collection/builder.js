// The deck builder, which asks the server for the deck's faults after every change.

import { call, every, get, isRefusal, post } from "../api.js";
import { button, fill, h, isolated, toast } from "../dom.js";
import { Draft } from "./draft.js";
import { collector, copies, titled } from "./frame.js";
import { cardSections, roleSection } from "./sections.js";

/** @param {string} id @param {AbortSignal} signal */
export async function builder(id, signal) {
  const { me, cards } = await collector();
  /** @type {[Api["Deck"], Map<string, number>, Api["Game"][]]} */
  const [deck, owned, games] = await Promise.all([get(`/decks/${id}`), copies(), every("/games")]);
  const { game, mode } = deck;
  const roles =
    games.find((one) => one.id === game)?.decks.find((one) => one.mode === mode)?.roles ?? [];
  const draft = new Draft(me, deck);
  const bench = { cards, owned, draft, mode, changed };
  const sections = h("div", { class: "stack" });
  const verdict = h("div", {
    class: "col-verdict",
    role: "status",
    "aria-label": "Deck check",
    tabindex: 0,
  });
  const undo = button("Undo changes", revert, { class: "quiet" });
  const name = h("input", { maxlength: 40, dir: "auto", value: draft.now.name, oninput: rename });
  /** @type {Api["FieldError"][]} */
  let faults = [];
  let asked = 0;

  function keep() {
    draft.keep();
    undo.disabled = !draft.unsaved;
  }

  function rename() {
    draft.now.name = name.value;
    keep();
  }

  function revert() {
    draft.discard();
    name.value = draft.now.name;
    changed();
  }

  function changed() {
    keep();
    fill(sections, roles.length > 0 && roleSection(bench, roles), cardSections(bench));
    mark();
    check();
  }

  function mark() {
    const blamed = new Set(faults.flatMap((fault) => fault.cards ?? []));
    for (const slot of sections.querySelectorAll("[data-slot]")) {
      slot.classList.toggle("col-faulty", blamed.has(slot.getAttribute("data-slot") ?? ""));
    }
  }

  async function check() {
    const mine = ++asked;
    verdict.ariaBusy = "true";
    const body = { game, mode, cards: draft.now.cards, roles: draft.now.roles };
    const answer = await post("/decks/check", body).catch((error) => ({
      errors: [{ pointer: "", detail: `The deck could not be checked. ${error.message}` }],
    }));
    if (mine !== asked) return;
    faults = answer.errors;
    verdict.ariaBusy = null;
    fill(
      verdict,
      faults.length ? faultList(faults) : h("strong", { class: "col-good" }, "✓ Ready to play"),
    );
    mark();
  }

  async function save() {
    const body = { ...draft.now, name: draft.now.name.trim() };
    if (!body.name) {
      name.focus();
      throw new Error("Give the deck a name.");
    }
    // A change made while the save is on its way would be dropped with the draft.
    whole.inert = true;
    try {
      await (deck.starter
        ? post("/decks", { game, mode, ...body })
        : call("PATCH", `/decks/${id}`, body));
    } catch (error) {
      if (!isRefusal(error, "illegal_deck")) throw error;
      return toast("Not saved yet: mend the deck's faults first.");
    } finally {
      whole.inert = false;
    }
    draft.discard();
    toast("Saved ", isolated(body.name), ".");
    if (!signal.aborted) location.hash = "#/decks";
  }

  const about = deck.starter
    ? "This is a copy of the starter deck."
    : "Changes count once you save.";
  const head = h(
    "div",
    { class: "row col-name" },
    h("label", {}, h("small", {}, "Deck name"), name),
    h("p", { class: "soft" }, `${titled(mode)} Mode. ${about}`),
  );
  const actions = h("div", { class: "row" }, button("Save deck", save, { class: "primary" }), undo);
  const side = h("aside", { class: "panel col-side" }, verdict, actions);
  const whole = h(
    "div",
    { class: "col-builder" },
    h("div", { class: "stack" }, head, sections),
    side,
  );
  changed();
  return whole;
}

/** @param {Api["FieldError"][]} faults */
export const faultList = (faults) =>
  h(
    "ul",
    { class: "fault col-faults" },
    faults.map(({ detail }) => h("li", {}, detail)),
  );
