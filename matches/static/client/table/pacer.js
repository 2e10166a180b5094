// Spaces out moves that arrive together, as a bot's do, so that each can be seen.

import { pause } from "../api.js";
import { complain } from "../dom.js";
import { isNews } from "./log.js";

const DWELL_MS = 900;
const SHORT_CLOCK_S = 20;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Pacer {
  /** @param {AbortSignal} signal @param {(match: Api["Match"]) => Promise<void>} show */
  constructor(signal, show) {
    this.signal = signal;
    this.show = show;
    /** @type {{match: Api["Match"], events: Api["Event"][]}[]} */
    this.queue = [];
    this.seq = 0;
    this.running = false;
  }

  /** @param {Api["Match"]} match @param {Api["Event"][]} events */
  add(match, events) {
    if (match.seq < this.seq) return;
    this.seq = match.seq;
    this.queue.push({ match, events });
    if (!this.running) this.run();
  }

  /** A match from outside the stream, shown only if the stream stays behind it. @param {Api["Match"]} match */
  async catchUp(match) {
    await pause(1500);
    if (match.seq > this.seq) this.add(match, []);
  }

  async run() {
    this.running = true;
    for (let next = this.queue.shift(); next && !this.signal.aborted; next = this.queue.shift()) {
      const { match, events } = next;
      await this.show(match).catch(complain);
      const watching = match.status === "playing" && !match.prompt && events.some(isNews);
      const hurried = calm.matches || document.hidden || match.clock < SHORT_CLOCK_S;
      // A long queue moves faster, so that watching costs little of one's own clock.
      if (watching && !hurried) await pause(DWELL_MS / Math.max(1, this.queue.length / 2));
    }
    this.running = false;
  }
}
