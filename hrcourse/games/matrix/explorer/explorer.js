// The zero-sum explorer's page.
import { button, h, number, put, slider, svg, table, update } from "../../../play/static/kit.js";

const LIMIT = 5;
const STEPS = 60;
const LETTERS = ["a", "b", "c", "d"];
const PRESETS = { "Segal's game": [2, -1, -2, 1], "Matching pennies": [1, -1, -1, 1], "A saddle": [2, 1, -1, 0], "D = 0": [3, 1, 0, -2] };

const x = (chance) => 34 + 252 * chance;
const y = (payoff) => 112 - (100 * payoff) / LIMIT;
const text = (words, px, py, anchor = "middle") => svg("text", { x: px, y: py, "text-anchor": anchor }, words);

function diagram({ payoffs: [a, b, c, d], peak, mine, story }) {
  const line = (from, to, kind) => svg("path", { class: kind, d: `M${x(0)} ${y(from)}L${x(1)} ${y(to)}` });
  const crossing = (a - c) / (a + d - b - c);
  const bends = [0, ...(crossing > 0 && crossing < 1 ? [crossing] : []), 1];
  const floor = bends.map((q) => `${x(q)},${y(Math.min(a + (b - a) * q, c + (d - c) * q))}`);
  return svg(
    "svg",
    { class: "hr-chart", viewBox: "0 0 300 250", role: "img", "aria-label": `Your average payoff for each mixture. ${story}` },
    svg("path", { class: "hr-axis", d: `M${x(0)} 8V216M${x(1)} 8V216M${x(0)} ${y(0)}H${x(1)}` }),
    [-LIMIT, 0, LIMIT].map((payoff) => text(number(payoff), 28, y(payoff) + 4, "end")),
    [text("0", x(0), 231), text("1", x(1), 231), text("your chance of playing 1", x(0.5), 240)],
    svg("polyline", { class: "zero-floor", points: floor.join(" ") }),
    [line(a, b, "zero-first"), line(c, d, "zero-second")],
    peak.chances.map((q) => svg("circle", { class: "zero-peak", cx: x(q), cy: y(peak.value), r: 9 })),
    svg("circle", { class: "zero-mine", cx: x(mine.chance), cy: y(mine.worst), r: 5 }),
  );
}

function payoffTable({ payoffs, saddles }) {
  const cell = (k) =>
    h(saddles.includes(k) ? "span.zero-cell.zero-saddle" : "span.zero-cell", {}, `${LETTERS[k]} = ${number(payoffs[k])}`, saddles.includes(k) && h("span.hr-spoken", {}, ", saddle point"));
  return table(["You win", "you play 0", "you play 1"], [["it plays 0", cell(0), cell(1)], ["it plays 1", cell(2), cell(3)]]);
}

export function mount(root, send) {
  let payoffs = PRESETS["Segal's game"];
  let steps = STEPS / 2;
  const ask = () => send({ payoffs, q: `${steps}/${STEPS}` }, true);
  const change = (next) => ask((payoffs = next));
  const sliders = LETTERS.map((letter, k) => slider(`${letter} =`, { min: -LIMIT, max: LIMIT }, (value) => change(payoffs.map((old, at) => (at === k ? value : old)))));
  const mixture = slider("Your chance of 1:", { min: 0, max: STEPS }, (value) => ask((steps = value)));
  const story = h("p.hr-callout.zero-story", { role: "status" });
  const [chart, grid, facts, worst] = [h(""), h(""), h(""), h("p.zero-worst")];
  const key = (kind, words) => h("span", {}, svg("svg", { viewBox: "0 0 26 10", "aria-hidden": "true" }, svg("path", { class: kind, d: "M1 5H25" })), words);
  const page = h(
    ".hr-stack",
    {},
    h("h2", {}, "The best worst case"),
    h("p", {}, "You pick a column, and your opponent a row. Each line is what your mixture earns against one row. An opponent who knows your mixture picks the lower line, so look for the peak of the lower edge."),
    h(".hr-row", {}, Object.entries(PRESETS).map(([name, preset]) => button(name, () => change(preset), ".hr-small"))),
    h(
      ".hr-columns",
      {},
      h(".hr-stack", {}, chart, h(".hr-row.zero-key", {}, key("zero-first", "it plays 0"), key("zero-second", "it plays 1"), key("zero-floor", "worst case")), mixture.element, worst),
      h(".hr-stack", {}, h(".zero-sliders", {}, sliders.map(({ element }) => element)), h(".hr-card", {}, grid), story, h(".hr-card", {}, facts)),
    ),
  );

  function draw(answer) {
    if (!page.isConnected) put(root, page);
    sliders.forEach((each, k) => each.show(answer.payoffs[k], number(answer.payoffs[k])));
    mixture.show(answer.mine.chance * STEPS, answer.mine.text);
    update(chart, diagram(answer));
    update(grid, payoffTable(answer));
    update(facts, table(["The solution", ""], answer.facts));
    update(worst, answer.worst);
    update(story, answer.story);
  }

  ask();
  return { draw };
}
