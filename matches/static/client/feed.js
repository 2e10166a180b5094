// Follows the player's feed, for any page that cares to listen.

import { follow, signedIn } from "./api.js";
import { complain } from "./dom.js";

/** Fires `news`, a CustomEvent whose `detail` is the feed's message. */
export const feed = new EventTarget();

let watching = new AbortController();

/** Follow the feed of whoever is signed in now. */
export function watchFeed() {
  watching.abort();
  watching = new AbortController();
  if (!signedIn() || document.hidden) return;
  const tell = (/** @type {unknown} */ detail) =>
    feed.dispatchEvent(new CustomEvent("news", { detail }));
  follow("/me/stream", watching.signal, tell).catch(complain);
}

// A browser allows six connections to a server, so a hidden tab gives its own back.
document.addEventListener("visibilitychange", watchFeed);
