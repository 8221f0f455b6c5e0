// The trust explorer's three charts.
import { svg } from "../../play/static/kit.js";

export const HIGHEST = 10;

const text = (words, x, y, anchor = "middle", kind = null) => svg("text", { x, y, "text-anchor": anchor, class: kind }, words);
const path = (kind, d) => svg("path", { class: kind, d });
const chart = (height, label, ...shapes) => svg("svg", { class: "hr-chart", viewBox: `0 0 300 ${height}`, role: "img", "aria-label": label }, shapes);

export function earnings({ payoffs: [a, b, c, d], flip, trust, advice }) {
  const x = (chance) => 34 + 240 * chance;
  const y = (payoff) => 160 - (150 * payoff) / HIGHEST;
  const p = trust / 100;
  const spread = Math.abs(y(a) - y(c)) < 13 ? (a >= c ? -7 : 7) : 0;
  const line = (name, from, to, nudge) => [
    path(`trust-${name}`, `M${x(0)} ${y(from)}L${x(1)} ${y(to)}`),
    svg("circle", { class: `trust-dot-${name}`, cx: x(p), cy: y(from + (to - from) * p), r: 4.5 }),
    text(name, x(1) + 12, y(to) + 4 + nudge, "middle", "trust-name"),
  ];
  return chart(
    196,
    `What A and B earn at each trust. ${flip ? `They cross at ${flip.text}. ` : ""}${advice}`,
    path("hr-axis", `M${x(0)} 6V160H${x(1)}`),
    [0, 5, HIGHEST].map((payoff) => text(payoff, 28, y(payoff) + 4, "end")),
    [text("0", x(0), 175), text("1", x(1), 175), text("trust: the chance that the other plays A", x(0.5), 191)],
    path("trust-mine", `M${x(p)} 6V160`),
    flip && [
      path("trust-rest", `M${x(flip.at)} ${y(b + (a - b) * flip.at)}V160`),
      svg("circle", { class: "trust-ring", cx: x(flip.at), cy: y(b + (a - b) * flip.at), r: 8 }),
      text(flip.text, x(flip.at), 175, "middle", "trust-name"),
    ],
    [line("A", b, a, spread), line("B", d, c, -spread)],
  );
}

export function flow({ paths, basins, flip, story }) {
  const y = (share) => 160 - 150 * share;
  const points = (shares) => shares.map((share, k) => `${40 + (250 * k) / (shares.length - 1)},${y(share)}`).join(" ");
  const tint = (end) => (end === 1 ? "A" : end === 0 ? "B" : "mixed");
  return chart(
    196,
    `The share who play A as time passes, from ${paths.length} starts. ${story}`,
    basins.map(([low, high, end]) => svg("rect", { class: `trust-basin trust-dot-${tint(end)}`, x: 40, width: 250, y: y(high), height: y(low) - y(high) })),
    path("hr-axis", "M40 6V160H290"),
    [text("all A", 35, y(1) + 2, "end"), text("all B", 35, y(0) + 8, "end"), text("time", 165, 178)],
    flip && [path("trust-rest", `M40 ${y(flip.at)}H290`), text(flip.text, 35, y(flip.at) + 4, "end", "trust-name")],
    paths.map((shares) => svg("polyline", { class: `trust-thin ${shares.at(-1) < shares[0] ? "trust-B" : "trust-A"}`, points: points(shares) })),
  );
}

export function history({ run, longRun, size, steps, fate }) {
  const band = 130 / (size + 1);
  const y = (count) => 150 - band * (count + 0.5);
  const longest = Math.max(...longRun);
  return chart(
    172,
    `A simulated run that starts with all on A, beside the exact long run. ${fate}`,
    [text("a simulated run", 135, 12), text("long run", 268, 12)],
    path("hr-axis", "M40 20V150H230M240 20V150H298"),
    [text("all A", 35, y(size) + 4, "end"), text("all B", 35, y(0) + 4, "end"), text(`${steps.toLocaleString("en")} steps`, 135, 166)],
    svg("polyline", { class: "trust-A trust-run", points: run.map((count, k) => `${40 + (190 * k) / (run.length - 1)},${y(count)}`).join(" ") }),
    longRun.map((share, count) => svg("rect", { class: "trust-dot-mixed", x: 240, y: y(count) - 0.42 * band, width: (56 * share) / longest, height: 0.84 * band })),
  );
}
