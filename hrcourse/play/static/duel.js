// What views share when two players open their hands at once.
import { h, seatIcon } from "./kit.js";

const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export const label = (scene, seat) => h(`span.hr-seat-${seat}`, {}, seatIcon(seat), " ", scene.players[seat].name);
export const initial = (scene, seat) => h("span", { role: "img", "aria-label": scene.players[seat].name }, seatIcon(seat));

/** Marks a new round even if the moves repeat. It waits, so that the moves show first. */
export function bounce(hands) {
  const hop = (opened) => opened.animate({ transform: ["none", "scale(1.2) rotate(8deg)", "none"] }, 200);
  if (!STILL.matches) setTimeout(() => hands.querySelectorAll(".hr-opened").forEach(hop), 40);
}

/** The digit of a plain key press, or null. */
export function pressedDigit(event) {
  const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
  return plain && /^\d$/.test(event.key) ? +event.key : null;
}
