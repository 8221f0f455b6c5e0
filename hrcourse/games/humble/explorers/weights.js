// The λ-μ explorer's page.
import { button, h, number, put, slider, svg, table } from "../../../play/static/kit.js";
import { square, text, x, y } from "./square.js";

// Sixtieths reach every boundary of the map, and the weights of the paper's tables.
const STEPS = 60;
const PRESETS = { "Money only": [0, 0], "Table 5": [36, 36], "Table 6": [42, 24], "Points only": [60, 60] };
const TINTS = ["#009e73", "var(--hr-token-0)", "#808080", "var(--hr-token-1)"];
const pair = ([i, j]) => `(${i},${j})`;

function map(patches) {
  const kinds = [...new Set(patches.map((patch) => `${patch.equilibria}`))];
  return patches.map(({ lam, mu, equilibria }) => {
    const [left, right, bottom, top] = [x(lam[0].value), x(lam[1].value), y(mu[0].value), y(mu[1].value)];
    const fill = TINTS[kinds.indexOf(`${equilibria}`)];
    const lines = equilibria.flatMap((cell, k) => (k % 2 ? [] : [equilibria.slice(k, k + 2).map(pair).join(" ")]));
    const middle = (bottom + top) / 2 - 8 * lines.length + 12;
    return [
      svg("rect", { x: left, y: top, width: right - left, height: bottom - top, fill, opacity: 0.3, "shape-rendering": "crispEdges" }),
      Math.min(right - left, bottom - top) > 50 && lines.map((words, k) => text(words, (left + right) / 2, middle + 16 * k)),
    ];
  });
}

function payoffTable({ payoffs, pure }) {
  const marks = new Map(pure.map(({ cell, strict }) => [`${cell}`, strict ? "strict" : "weak"]));
  const cell = (i, j) => {
    const mark = marks.get(`${i},${j}`);
    const [a, b] = payoffs[i][j].map((value) => number(+value.toFixed(2)));
    const said = mark && h("span.hr-spoken", {}, `${mark} equilibrium`);
    return h(`div.explorer-cell${mark ? `.explorer-${mark}` : ""}`, {}, h("span.hr-seat-0", {}, a), h("span.hr-seat-1", {}, b), said);
  };
  const rows = payoffs.map((row, i) => [`${i}`, ...row.map((_, j) => cell(i, j))]);
  return table(["A\\B", ...payoffs.map((_, j) => `${j}`)], rows, ".explorer-payoffs");
}

export function mount(root, send) {
  let wanted = [12, 12];
  function ask(lam, mu) {
    wanted = [lam, mu];
    send({ lam: `${lam}/${STEPS}`, mu: `${mu}/${STEPS}` }, true);
  }
  const plane = square((lam, mu) => ask(Math.round(lam * STEPS), Math.round(mu * STEPS)));
  const lambda = slider("A's weight on points, λ =", { min: 0, max: STEPS }, (steps) => ask(steps, wanted[1]));
  const mu = slider("B's weight on points, μ =", { min: 0, max: STEPS }, (steps) => ask(wanted[0], steps));
  const story = h("p.hr-callout.explorer-story", { role: "status" });
  const [payoffs, mixed] = [h(""), h("")];
  const page = h(
    ".hr-stack",
    {},
    h("h2", {}, "Points or money?"),
    h("p", {}, "A values a round at λ × points + (1 − λ) × yen, and B likewise with μ. The map shows the pure equilibria in each region. Tap it, or move the sliders, and the game is solved again."),
    h(".hr-row", {}, Object.entries(PRESETS).map(([name, weights]) => button(name, () => ask(...weights), ".hr-small"))),
    h(
      ".hr-columns",
      {},
      h(".hr-stack", {}, plane.element, lambda.element, mu.element, story),
      h(
        ".hr-stack",
        {},
        h(".hr-card", {}, h("h3", {}, "The weighted game"), payoffs, h("small", {}, "A's payoff above B's, to two decimals. A solid box is a strict equilibrium, a dashed box a weak one.")),
        h(".hr-card", {}, h("h3", {}, "The mixed equilibrium on 4 and 5"), mixed),
      ),
    ),
  );

  function draw(answer) {
    if (!page.isConnected) put(root, page);
    lambda.show(answer.lam.value * STEPS, answer.lam.reading);
    mu.show(answer.mu.value * STEPS, answer.mu.reading);
    const pure = `Pure: ${answer.pure.map(({ cell, strict }) => pair(cell) + (strict ? "" : " weak")).join(", ")}.`;
    const ticks = [...new Map(answer.patches.flatMap((patch) => patch.lam).map((edge) => [edge.text, edge])).values()];
    const labels = { across: "λ, A's weight on points", up: "μ, B's weight on points", description: `The map of regions. ${pure}` };
    plane.draw({ ...labels, ticks, marker: [answer.lam.value, answer.mu.value] }, map(answer.patches));
    put(story, h("b", {}, answer.summary), " ", pure);
    put(payoffs, payoffTable(answer));
    const entry = ({ value, text: exact }) => [exact, exact.includes("/") && h("small", {}, number(value.toFixed(3)))];
    put(mixed, table(["", "A", "B"], answer.mixed.map(({ label, values }) => [label, ...values.map(entry)]), ".explorer-mixed"));
  }

  ask(...wanted);
  return { draw };
}
