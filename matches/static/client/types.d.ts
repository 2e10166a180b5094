// The API's types, from the OpenAPI document. `make lint` writes the file that `openapi` names.

type Api = import("openapi").components["schemas"];

/** What a page gets: its address's parts and query, and a signal that aborts when it is left. */
type Route = { parts: string[]; query: URLSearchParams; signal: AbortSignal };

/** What a game's table is drawn from. In a replay, `picker` offers nothing. */
type Scene<View> = {
  match: Api["Match"];
  view: View;
  /** The seat drawn nearest: the viewer's own, or 0 for a spectator. */
  near: number;
  /** All that this viewer has been told so far, oldest first. */
  events: Api["Event"][];
  cards: import("./cards.js").Catalogue;
  picker: import("./table/picker.js").Picker;
};
