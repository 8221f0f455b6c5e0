// The best-response explorer's page.
import { button, h, number, put, slider, svg } from "../../../play/static/kit.js";
import { line, square, x, y } from "./square.js";

const STEPS = 100;
const ends = [{ value: 0, text: "0" }, { value: 1, text: "1" }];

function curves({ level, path }) {
  const step = [[1, 0], [1, level.value], [0, level.value], [0, 1]];
  return [
    svg("polyline", { class: "explorer-curve hr-seat-0", points: line(step) }),
    svg("polyline", { class: "explorer-curve explorer-dashed hr-seat-1", points: line(step.map(([a, b]) => [b, a])) }),
    [[0, 1], [level.value, level.value], [1, 0]].map(([a, b]) => svg("circle", { class: "explorer-ring", cx: x(a), cy: y(b), r: 9 })),
    svg("polyline", { class: "explorer-path", points: line(path) }),
    path.map(([a, b]) => svg("circle", { cx: x(a), cy: y(b), r: 2, fill: "currentColor" })),
  ];
}

function bars(earnings) {
  const [low, high] = [-15, 24];
  const place = (value) => (100 * (value - low)) / (high - low);
  return earnings.map(({ move, value, allowed, best }) =>
    h(
      `.explorer-bar${allowed ? "" : ".explorer-barred"}`,
      {},
      h("span", {}, allowed ? `Show ${move}` : `(${move})`),
      h("div", {}, h("i", { style: `left:${place(Math.min(0, value))}%;width:${place(Math.abs(value)) - place(0)}%` })),
      h("span", {}, number(value.toFixed(2)), best ? " ★" : ""),
    ),
  );
}

export function mount(root, send) {
  let wanted = {};
  const ask = (changes, keep = wanted) => {
    wanted = { ...keep, ...changes };
    send(wanted, true);
  };
  const chance = (name) => (steps) => ask({ [name]: `${steps}/${STEPS}` });
  const snap = (share) => `${Math.round(share * STEPS)}/${STEPS}`;
  const plane = square((a, b) => ask({ a: snap(a), b: snap(b) }));
  const sliders = {
    a: slider("A starts at", { min: 0, max: STEPS }, chance("a")),
    b: slider("B starts at", { min: 0, max: STEPS }, chance("b")),
    pace: slider("Pace:", { min: 10, max: STEPS, step: 10 }, chance("pace")),
  };
  const nudge = (sign) => () => ask({ nudge: sign, a: null, b: null });
  const pairs = h(".hr-row", { role: "group", "aria-label": "Moves allowed" });
  const story = h("p.hr-callout.explorer-story", { role: "status" });
  const earnings = h("");
  const temptation = h("p.explorer-aside");
  const page = h(
    ".hr-stack",
    {},
    h("h2", {}, "Balanced on a knife edge"),
    h("p", {}, "The money game, with only two moves allowed. By turns, B first, each player shifts their mixture towards their best response; the pace is the share of the way that they go. Nudge the equilibrium, or tap anywhere in the square."),
    pairs,
    h(
      ".hr-columns",
      {},
      h(
        ".hr-stack",
        {},
        plane.element,
        h("small", {}, h("b.hr-seat-0", {}, "Solid"), ": A's best response. ", h("b.hr-seat-1", {}, "Dashed"), ": B's. Rings: equilibria. The thin trail starts at the gold marker."),
        story,
      ),
      h(
        ".hr-stack",
        {},
        h(".hr-row", {}, button("Nudge A down", nudge(-1), ".hr-small"), button("Balance", nudge(0), ".hr-small"), button("Nudge A up", nudge(1), ".hr-small")),
        Object.values(sliders).map((control) => control.element),
        h(".hr-card", {}, h("h3", {}, "B's yen a round, against A's starting mixture"), earnings, temptation),
      ),
    ),
  );

  function draw(answer) {
    const { low, level, a, b } = answer;
    if (!page.isConnected) {
      put(root, page);
      put(pairs, answer.pairs.map((move) => button(`${move} and ${move + 1}`, () => ask({ low: move }, { pace: wanted.pace }), ".hr-small")));
    }
    answer.pairs.forEach((move, k) => {
      pairs.children[k].setAttribute("aria-pressed", move === low);
      pairs.children[k].classList.toggle("hr-primary", move === low);
    });
    for (const [name, control] of Object.entries(sliders)) {
      control.show(answer[name].value * STEPS, answer[name].reading);
    }
    const labels = { across: `A's chance of showing ${low}`, up: `B's chance of showing ${low}` };
    plane.draw({ ...labels, ticks: [...ends, level], description: answer.story, marker: [a.value, b.value] }, curves(answer));
    put(story, answer.story);
    put(earnings, bars(answer.earnings));
    put(temptation, answer.temptation);
  }

  ask({});
  return { draw };
}
