// The veto explorer's page.
import { h, number, put, slider, svg, table, update } from "../../../play/static/kit.js";

const START = { percent: 10, ruin: -40, danger: 30 };
const SLIDERS = { percent: ["The chance of b:", "%"], ruin: ["What B pays in b:", ""], danger: ["D:", ""] };

/** Runs of equal neighbours, each as its move, its first place and the place after its last. */
function runs(moves) {
  const starts = [...moves.keys()].filter((k) => moves[k] !== moves[k - 1]);
  return starts.map((start, k) => [moves[start], start, starts[k + 1] ?? moves.length]);
}

function strips({ strips: rules, limits, values }) {
  const [low, high] = limits.percent;
  const x = (place) => 6 + (288 * place) / (high - low + 1);
  const text = (words, px, py, anchor) => svg("text", { x: px, y: py, "text-anchor": anchor }, words);
  const strip = ([title, moves], k) => [
    text(title, 6, 14 + 50 * k, "start"),
    runs(moves).map(([move, from, to]) => [
      svg("rect", { class: `veto-${move}`, x: x(from), y: 20 + 50 * k, width: x(to) - x(from), height: 24 }),
      to - from > 1 && text(move, x((from + to) / 2), 36 + 50 * k, "middle"),
    ]),
    svg("path", { class: "veto-now", d: `M${x(values.percent - low + 0.5)} ${17 + 50 * k}v30` }),
  ];
  const told = ([title, moves]) => `${title}: ${runs(moves).map(([move, from]) => `${move} from ${from + low}%`).join(", ")}.`;
  return svg(
    "svg",
    { class: "hr-chart", viewBox: "0 0 300 114", role: "img", "aria-label": Object.entries(rules).map(told).join(" ") },
    Object.entries(rules).map(strip),
    [text(`${low}%`, 6, 110, "start"), text("the chance of b", 150, 110, "middle"), text(`${high}%`, 294, 110, "end")],
  );
}

export function mount(root, send) {
  const values = { ...START };
  const [grid, picture, story] = [h(".hr-card.veto-table"), h(""), h(".hr-stack", { role: "status" })];
  let sliders = null;

  function build(limits) {
    const made = ([name, [label]]) => [name, slider(label, { min: limits[name][0], max: limits[name][1] }, (value) => send(Object.assign(values, { [name]: value }), true))];
    sliders = Object.entries(SLIDERS).map(made);
    const controls = h(".hr-stack", {}, sliders.map(([, each]) => each.element));
    put(root, h(".hr-stack", {}, h("h2", {}, "When does the veto step in?"), h(".hr-columns", {}, controls, h(".hr-stack", {}, grid, picture)), story));
  }

  function draw(answer) {
    if (!sliders) build(answer.limits);
    for (const [name, each] of sliders) each.show(answer.values[name], number(answer.values[name]) + SLIDERS[name][1]);
    const payoff = (row) => (value, k) => (row.dangerous.includes(k) ? h("mark", {}, `${value}!`) : value);
    const rows = answer.rows.map((row) => [[h("b", {}, row.move), ` ${row.fate}`], ...row.values.map(payoff(row)), h("b", {}, row.E)]);
    update(grid, table(["", ...answer.chances.map((chance, k) => ["abc"[k], h("small", {}, chance)]), "E"], rows));
    update(picture, strips(answer));
    const cost = answer.rows.some(({ fate }) => fate === "vetoed") && h("p", {}, h("b", {}, `The veto gives up ${answer.cost} of expected value.`));
    update(story, answer.reasons.map((reason) => h("p.hr-callout", {}, reason)), cost);
  }

  send(values);
  return { draw };
}
