// The opening move: share out the points, and choose the cards that they bring.
import { button, h, put, slider } from "../../../play/static/kit.js";
import { picture, titled, TRACKS } from "./pieces.js";

export function deal({ faces, deal: { points: total, each } }, move) {
  const suits = TRACKS.map((track) => faces.filter((face) => face.track === track));
  const points = TRACKS.map(() => 1);
  const shares = suits.map((suit) => (suit.length === 1 ? 1 : suit[1].pays.CC ? 0.5 : 0.75)); // of the first kind of card
  const left = () => total - points.reduce((a, b) => a + b);
  const counts = (k) => [Math.round(shares[k] * each * points[k]), each * points[k] - Math.round(shares[k] * each * points[k])];
  const hand = () => Object.fromEntries(suits.flatMap((suit, k) => suit.map(({ name }, at) => [name, counts(k)[at]])));

  const rows = TRACKS.map((track, k) => {
    const step = (sign, by, words) => h("button.hr-button", { type: "button", "aria-label": `${words} ${titled(track)}`, onclick: () => change(k, by) }, sign);
    const mix = slider("", { min: 0, max: 0 }, (count) => {
      shares[k] = count / (each * points[k]);
      show();
    });
    const input = mix.element.querySelector("input");
    input.setAttribute("aria-label", `${suits[k][0].title} cards`);
    const [reading, only] = [h("b", { role: "status" }), h("b")];
    const element = h(
      `.hr-card.dilemma-suit.dilemma-${track}`,
      {},
      h(".hr-head", {}, h("h3", {}, picture(track), " ", titled(track)), h(".hr-row", {}, step("−", -1, "Less"), reading, step("+", 1, "More"))),
      suits[k].length > 1 ? mix.element : only,
    );
    return { element, reading, only, mix, input };
  });
  const start = button("", () => left() || move({ hand: hand() }), ".hr-primary");

  function change(k, by) {
    if (points[k] + by < 1) return;
    // With no point to spare, one comes from the fullest other track.
    const donor = TRACKS.map((_, at) => at).filter((at) => at !== k).sort((a, b) => points[b] - points[a])[0];
    if (by > left() && points[donor] === 1) return;
    if (by > left()) points[donor]--;
    points[k] += by;
    show();
  }

  function show() {
    rows.forEach(({ reading, only, mix, input }, k) => {
      const words = suits[k].map(({ title }, at) => `${counts(k)[at]} ${title}`).join(", ");
      put(reading, `${points[k]}`);
      put(only, words);
      input.max = each * points[k];
      mix.show(counts(k)[0], words);
    });
    put(start, left() ? `${left()} more to share out` : "Take these cards");
    start.disabled = left() > 0;
  }

  show();
  return {
    prompt: [h("b", {}, "What kind of student are you?"), ` Share ${total} points as they fit you. Each brings ${each} cards, in a mix that you slide.`],
    body: [h(".dilemma-suits", {}, rows.map(({ element }) => element)), start],
  };
}
