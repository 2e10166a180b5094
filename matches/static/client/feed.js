// Follows the player's feed, for any page that cares to listen.

import { follow, signedIn } from "./api.js";
import { complain } from "./dom.js";
import { alertTo } from "./home/alerts.js";

/** Fires `news`, a CustomEvent whose `detail` is the feed's message. */
export const feed = new EventTarget();

let watching = new AbortController();

/** Follow the feed of whoever is signed in now. */
export function watchFeed() {
  watching.abort();
  watching = new AbortController();
  if (!signedIn() || document.hidden) return;
  follow("/me/stream", watching.signal, tell).catch(complain);
}

/** @param {import("./home/alerts.js").News} detail */
function tell(detail) {
  alertTo(detail);
  feed.dispatchEvent(new CustomEvent("news", { detail }));
}

// A browser allows six connections to a server, so a hidden tab gives its own back.
document.addEventListener("visibilitychange", watchFeed);
