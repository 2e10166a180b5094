// Speedball GO's table: the sequence, the court with each seat's line-up, and the open hands.

import { h } from "../dom.js";
import { fromNear } from "../table/pieces.js";
import { court } from "./speedball-go/court.js";
import { hand } from "./speedball-go/hand.js";
import { sequence } from "./speedball-go/sequence.js";

/** @param {Scene<Api["SpeedballGoView"]>} scene */
export function table(scene) {
  const hands = fromNear(scene.view.sides, scene.near).map((side) => hand(scene, side));
  const props = {
    class: `felt sg sg-of-${scene.view.sides.length}`,
    "data-phase": scene.view.phase,
  };
  return h("div", props, sequence(scene), court(scene), hands);
}
