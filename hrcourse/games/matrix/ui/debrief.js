// After the last round: the score beside luck, and the habits that showed.
import { h, number, svg, token } from "../../../play/static/kit.js";

const rounded = (value) => number(+value.toPrecision(3));

function chart({ lines, band }, description) {
  const all = [0, ...lines.flatMap((line) => line.totals), ...(band ?? []).flat()];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const last = lines[0].totals.length - 1;
  const x = (round) => 42 + (244 * round) / last;
  const y = (total) => 136 - (124 * (total - low)) / (high - low || 1);
  const points = (totals) => totals.map((total, round) => `${x(round)},${y(total)}`);
  const text = (words, px, py, anchor) => svg("text", { x: px, y: py, "text-anchor": anchor }, words);
  const edge = (k) => points(band.map((limits) => limits[k]));
  const ticks = [0, ...[low, high].filter((total) => Math.abs(y(total) - y(0)) > 13)];
  return svg(
    "svg",
    { class: "hr-chart", viewBox: "0 0 300 156", role: "img", "aria-label": description },
    band && svg("polygon", { class: "matrix-band", points: [...edge(0), ...edge(1).reverse()].join(" ") }),
    svg("path", { class: "hr-axis", d: `M42 8V136M42 ${y(0)}H290` }),
    ticks.map((total) => text(rounded(total), 37, y(total) + 4, "end")),
    [text("start", 42, 152, "start"), text(`round ${last}`, 292, 152, "end")],
    lines.map(({ seat, totals }) => [
      svg("polyline", { points: points(totals).join(" "), fill: "none", stroke: `var(--hr-seat-${seat})`, "stroke-width": 2, "stroke-dasharray": seat ? "5 2" : null }),
      token(seat, x(last), y(totals[last]), 6),
    ]),
  );
}

export function debrief({ chart: drawn, verdict, habits, reason }) {
  return h(
    ".hr-columns",
    {},
    h(
      ".hr-card.hr-stack",
      {},
      h("h3", {}, drawn.band ? "Skill or luck?" : "The totals"),
      chart(drawn, `Totals round by round. ${reason}`),
      drawn.band && h("small", {}, "At any one round, luck is inside the shaded band about 19 times in 20."),
      h("p", {}, verdict),
    ),
    h(".hr-card.hr-stack.matrix-habits", {}, habits.map(({ title, lines }) => [h("h3", {}, title), lines.map((line) => h("p", {}, line))])),
  );
}
