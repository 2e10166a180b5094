// What a newcomer is told about each game.

/** `kind` is the kind of card that its tile shows. @typedef {{line: string, steps: string[], kind?: string}} Guide */

/** @type {Record<string, Guide>} */
const GUIDES = {
  "card-soccer": {
    line: "Shoot, save, and hold your nerve for penalties.",
    steps: [
      "You take turns to attack, ten times each. Press an attack card to shoot.",
      "The defender saves with a stronger defence card. Without one, it is a goal.",
      "The Treener meets a defence card taken at random, and only three logos stop him.",
      "Most goals wins. A level match goes to penalties.",
    ],
  },
  "speedball-go": {
    line: "Pick your athletes, and the rounds worth fighting for.",
    kind: "player",
    steps: [
      "Each of the 18 rounds is an event. Everyone picks athletes for it in secret.",
      "Fields and attributes raise your score, or cut a rival's.",
      "The best line-up stays face up. An athlete plays only once, so time your stars well.",
      "Whoever has the most cards face up at the end wins.",
      "In Energy Mode attributes cost energy, and losing a round earns more of it.",
    ],
  },
  "sports-fan": {
    line: "Build a deck, chain your Plays, and fill the trophy shelf.",
    steps: [
      "You start with a small deck, and draw five cards for each turn.",
      "First use a Play card, if you have one. It may bring more cards, Plays or Points.",
      "Then lay down your Points, and redeem them for a card from the Supply. It joins your deck.",
      "Trophies do nothing in your hand, but they are the score: the highest total wins.",
    ],
  },
};

/** @type {Guide} */
const UNKNOWN = {
  line: "Take a seat and try it.",
  steps: ["Each turn shows what you can do. A match against a bot is the easy way to learn."],
};

/** @param {string} game */
export const guideTo = (game) => (Object.hasOwn(GUIDES, game) ? GUIDES[game] : UNKNOWN);
