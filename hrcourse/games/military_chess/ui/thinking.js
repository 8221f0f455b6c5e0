// "Show its thinking": candidates by worlds, the reasons for the choice, and beliefs about pieces.
import { h, seatIcon } from "../../../play/static/kit.js";

export const percent = (chance) => (chance < 0.005 ? "<1%" : chance < 1 && chance > 0.995 ? ">99%" : `${Math.round(100 * chance)}%`);
export const likeliest = (beliefs) => Object.entries(beliefs).sort((a, b) => b[1] - a[1]);

const heading = (scope, ...content) => h("th", { scope }, content);
const scroller = (label, ...content) => h(".chess-scroller", { tabindex: 0, role: "group", "aria-label": label }, h("table.hr-grid", {}, content));
const pick = (label, name, pressed, onclick) => h("button.chess-pick", { type: "button", "aria-label": name, "aria-pressed": `${pressed}`, onclick }, label);

function candidates({ candidates: rows, worlds }, shown, show) {
  const columns = worlds.map((_, k) => heading("col", pick(k + 1, `Show world ${k + 1}`, shown.world === k, () => show({ world: shown.world === k ? null : k }))));
  const line = ({ move, values, dangerous, E, R, fate }, k) =>
    h(
      "tr",
      { class: fate && `chess-${fate}` },
      heading("row", pick(move, `Show ${move}`, shown.candidate === k, () => show({ candidate: k }))),
      [fate, h("b", {}, E), R].map((cell) => h("td", {}, cell)),
      values.map((value, w) => h("td", { class: dangerous.includes(w) && "chess-danger" }, value, dangerous.includes(w) && "!")),
    );
  const head = h("tr", {}, heading("col", "Move"), h("td"), heading("col", "E"), heading("col", "R"), columns);
  return scroller("Candidate moves by worlds", h("thead", {}, head), h("tbody", {}, rows.map(line)));
}

function beliefs({ board, pieces }, advice) {
  const ranks = Object.entries(board.ranks);
  const cell = (chance) => h("td", { style: chance && `background: rgb(242 193 78 / ${0.4 * chance})` }, chance ? percent(chance) : "·");
  const alike = new Map(); // pieces of which the same is believed share a row
  for (const [piece, node] of pieces.filter(([each]) => advice.beliefs[each])) {
    const key = JSON.stringify([board.nodes[piece][3], advice.beliefs[piece]]);
    if (!alike.has(key)) alike.set(key, { piece, names: [] });
    alike.get(key).names.push(board.nodes[node][0]);
  }
  const row = ({ piece, names }) =>
    h("tr", {}, h("th.chess-group", { scope: "row" }, seatIcon(board.nodes[piece][3]), " ", names.join(" ")), ranks.map(([rank]) => cell(advice.beliefs[piece][rank])));
  const rows = [...alike.values()].map(row);
  const head = h("tr", {}, heading("col", "On"), ranks.map(([rank, { short }]) => heading("col", h("abbr", { title: rank }, short))));
  return scroller("Beliefs about each piece", h("thead", {}, head), h("tbody", {}, rows));
}

/** `shown` is the world and the candidate that the board shows, and `show` changes them. */
export function thinking(scene, advice, shown, show) {
  if (!advice.candidates) return h("p", {}, advice.intro);
  const how = advice.exact ? "Every set-up that fits what it has seen counts equally." : "These are approximate, for each army is counted on its own.";
  return [
    h("h3", {}, "Its thinking"),
    h("p", {}, advice.intro),
    candidates(advice, shown, show),
    h("small", {}, "Each row is the best move in some world, and each number is what it gains in that column's world. E is their mean, and ! marks danger: a result D or more below E. R sets the loss there against the gain elsewhere, and vetoes the move if it is positive. Press a move or a world to see it on the board."),
    advice.reasons.map((reason) => h("p.hr-callout", {}, reason)),
    h("h3", {}, "What it believes"),
    h("small", {}, how),
    beliefs(scene, advice),
  ];
}
