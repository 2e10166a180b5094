// What one visit to a lobby knows, and the changes that it can ask for.

import { call, ensurePlayer, every, get, post, randomText, signedIn } from "../api.js";
import { Catalogue } from "../cards.js";
import { gameCalled, optionsOf } from "./games.js";

export class Room {
  /**
   * @param {Api["Match"]} match
   * @param {Api["Game"]} game
   * @param {Catalogue} cards
   * @param {Api["Playbook"][]} playbooks
   * @param {Api["Deck"][]} decks
   */
  constructor(match, game, cards, playbooks, decks) {
    this.match = match;
    this.game = game;
    this.cards = cards;
    this.playbooks = playbooks;
    this.allDecks = decks;
    this.path = `/matches/${match.id}`;
    /** @type {string | null} */
    this.picked = null;
    this.changed = () => {};
    /** @type {Promise<unknown>} */
    this.last = Promise.resolve();
  }

  /** @param {Api["Match"]} match */
  static async of(match) {
    const game = await gameCalled(match.game);
    const hasDecks = signedIn() && game.decks.length > 0;
    const [cards, playbooks, decks] = await Promise.all([
      Catalogue.of(game.id),
      every(`/games/${game.id}/playbooks`),
      hasDecks ? every("/decks") : [],
    ]);
    return new Room(match, game, cards, playbooks, decks);
  }

  get hosting() {
    return this.match.you === 0 && !this.match.queued;
  }

  get editable() {
    return this.hosting && this.match.status === "setup";
  }

  get decks() {
    const { mode } = optionsOf(this.match);
    return this.allDecks.filter((d) => d.game === this.game.id && d.mode === mode && d.legal);
  }

  get deck() {
    const named = this.picked ?? this.match.deck;
    return this.decks.find(({ id }) => id === named) ?? this.decks.find((deck) => deck.default);
  }

  /** Answers and the stream overtake each other, so the newer match is kept. @param {Api["Match"]} match */
  see(match) {
    const inLobby = match.status !== "playing" && match.status !== "finished";
    if (inLobby && match.seq >= this.match.seq) this.match = match;
    this.changed();
  }

  /** Requests go one by one, so that quick clicks build on each other. @param {() => Promise<Api["Match"]>} request */
  inTurn(request) {
    const done = this.last.then(async () => this.see(await request()));
    this.last = done.catch(() => {});
    return done;
  }

  /** @param {string} step @param {object} [body] */
  send(step, body) {
    return this.inTurn(() => post(`${this.path}/${step}`, body));
  }

  /** @param {(match: Api["Match"]) => object} change */
  edit(change) {
    return this.inTurn(() => call("PATCH", this.path, change(this.match)));
  }

  /** A deck serves one mode, so the seat's deck changes with it. @param {string} mode */
  async setMode(mode) {
    await this.edit(() => ({ options: { mode } }));
    if (this.deck) await this.bring(this.deck.id);
  }

  /** @param {string} deck */
  async bring(deck) {
    if (this.match.you !== null) await this.send("join", { deck });
    this.picked = deck;
    this.changed();
  }

  async join() {
    await ensurePlayer();
    await this.send("join", { deck: this.deck?.id, entropy: randomText() });
  }

  /** @returns {Promise<Api["Invitation"][]>} */
  async invitations() {
    return (await get(`${this.path}/invitations`)).results;
  }
}
