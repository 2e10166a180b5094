// Plays a bot through openapi-fetch: node play.mjs SERVER GAME (docs/generated-clients.md)

import createClient from "openapi-fetch";
import type { components, paths } from "./scorebook.js";

type Api = components["schemas"];
declare const process: { argv: string[] };

const [baseUrl, game] = process.argv.slice(2);

function must<T>({ data, error }: { data?: T; error?: Api["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const { token } = must(await createClient<paths>({ baseUrl }).POST("/api/v1/auth/guest"));
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

const cards: Api["Card"][] = [];
let cursor: string | undefined;
do {
  const params = { path: { game }, query: { limit: 10, cursor } };
  const page = must(await api.GET("/api/v1/games/{game}/cards", { params }));
  cards.push(...page.results);
  cursor = page.cursor;
} while (cursor);
console.log("Cards:", ...cards.map((card) => card.key));

const { error } = await api.POST("/api/v1/matches", { body: { game, clock: 0 } });
console.log("Refused:", error?.code, error?.errors?.[0].pointer);

// With a key, a request whose answer was lost is safe to send again.
const request = {
  params: { header: { "Idempotency-Key": "first match" } },
  body: { game, bots: ["random"] },
};
const { id } = must(await api.POST("/api/v1/matches", request));
console.log("Created:", id, must(await api.POST("/api/v1/matches", request)).id);

const path = { id };
let match = must(await api.POST("/api/v1/matches/{id}/start", { params: { path } }));
let after = 0;
while (!match.result || after < match.seq) {
  if (match.prompt) {
    const picks = match.prompt.choices.map(({ name, options, max }) => [
      name,
      options.slice(0, max).map((option) => option.id),
    ]);
    const body = { prompt: match.prompt.id, answer: Object.fromEntries(picks) };
    must(await api.POST("/api/v1/matches/{id}/commands", { params: { path }, body }));
  }
  const params = { path, query: { after, wait: 30 } };
  const page = must(await api.GET("/api/v1/matches/{id}/events", { params }));
  for (const entry of page.results) {
    const events: Api["Event"][] = entry.events;
    for (const event of events) console.log(`${event.type}: ${event.text}`);
    after = entry.seq;
  }
  match = page.match;
}
console.log("Result:", match.result.reason, ...match.result.standings.map((seat) => seat.score));
