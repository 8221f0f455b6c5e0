// The trust explorer's page.
import { button, h, put, slider, table, update } from "../../play/static/kit.js";
import { HIGHEST, earnings, flow, history } from "./charts.js";

const CELLS = ["A against A:", "A against B:", "B against A:", "B against B:"];
const RARITIES = [100, 50, 20, 10, 8, 6, 5, 4, 3, 2];
const PRESETS = { "Game 1": [8, 4, 3, 6], "Game 2": [8, 0, 4, 6], "Stag hunt": [4, 0, 3, 3], "Deadline Extension": [3, 0, 2, 1], "Hawk and dove": [0, 8, 4, 6] };

function payoffTable({ payoffs, equilibria }) {
  const cell = (i, j) => {
    const boxed = equilibria.some(([row, col]) => row === i && col === j);
    return h(boxed ? "span.trust-cell.trust-boxed" : "span.trust-cell", {}, `${payoffs[2 * i + j]}, ${payoffs[2 * j + i]}`, boxed && h("span.hr-spoken", {}, ", equilibrium"));
  };
  return table(["Equilibria boxed", "A", "B"], ["A", "B"].map((action, i) => [action, cell(i, 0), cell(i, 1)]));
}

export function mount(root, send) {
  let asked = { payoffs: PRESETS["Game 2"], trust: 20, size: 8, rarity: 4, seed: 1 };
  const change = (part) => send((asked = { ...asked, ...part }), true);
  const payoffs = CELLS.map((label, k) => slider(label, { min: 0, max: HIGHEST }, (value) => change({ payoffs: asked.payoffs.map((old, at) => (at === k ? value : old)) })));
  const trust = slider("Your trust:", { min: 0, max: 100 }, (value) => change({ trust: value }));
  const size = slider("Members:", { min: 2, max: 40 }, (value) => change({ size: value }));
  const mutation = slider("Mutation:", { min: 0, max: RARITIES.length - 1 }, (k) => change({ rarity: RARITIES[k] }));
  const story = h("p.hr-callout.trust-story", { role: "status" });
  const [grid, facts, lines, paths, run] = [h(""), h(".trust-facts"), h(""), h(""), h("")];
  const [advice, fate] = [h("p.trust-advice", { role: "status" }), h("p.trust-fate", { role: "status" })];
  const section = (title, ...parts) => h("section.hr-stack", {}, h("h3", {}, title), parts);
  const page = h(
    ".hr-stack",
    {},
    h("h2", {}, "Trust and risk"),
    h("p", {}, "Two players each pick A or B, and the sliders set what either earns. When both A and B are equilibria, which should you expect?"),
    h(".hr-row", {}, Object.entries(PRESETS).map(([name, preset]) => button(name, () => change({ payoffs: preset }), ".hr-small"))),
    h(
      ".hr-columns",
      {},
      h(".hr-stack", {}, h(".trust-sliders", {}, payoffs.map(({ element }) => element)), story),
      h(".hr-card", {}, grid, facts),
      section("One careful player", lines, trust.element, advice),
      section("A huge population", paths, h("p.hr-quiet", {}, "Whatever earns more than the average spreads. Each tinted band is a basin: the starts that lead to the same end.")),
      section("A small population, with mutation", run),
      h(".hr-stack", {}, h("p.hr-quiet", {}, "At each step one member takes a best response to the rest, or mutates and tosses a coin."), h(".trust-sliders", {}, size.element, mutation.element), fate, h("", {}, button("Another run", () => change({ seed: asked.seed + 1 }), ".hr-small"))),
    ),
  );

  function draw(answer) {
    if (!page.isConnected) put(root, page);
    payoffs.forEach((each, k) => each.show(answer.payoffs[k], `${answer.payoffs[k]}`));
    trust.show(answer.trust, `${answer.trust}%`);
    size.show(answer.size, `${answer.size}`);
    mutation.show(RARITIES.indexOf(answer.rarity), `1 in ${answer.rarity}`);
    update(grid, payoffTable(answer));
    update(facts, table(["The verdicts", ""], answer.facts));
    update(lines, earnings(answer));
    update(paths, flow(answer));
    update(run, history(answer));
    update(story, answer.story);
    update(advice, answer.advice);
    update(fate, answer.fate);
  }

  change({});
  return { draw };
}
