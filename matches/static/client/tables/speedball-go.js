// Speedball GO's table: the sequence, the court with each seat's line-up, and the open hands.

import { h } from "../dom.js";
import { fromNear } from "../table/pieces.js";
import { court } from "./speedball-go/court.js";
import { hand } from "./speedball-go/hand.js";
import { sequence } from "./speedball-go/sequence.js";

/** @param {Scene<Api["SpeedballGoView"]>} scene */
export function table(scene) {
  const hands = fromNear(scene.view.sides, scene.near).map((side) => hand(scene, side));
  return h("div", { class: "felt sg" }, sequence(scene), court(scene), hands);
}
