// After the game: everybody's prizes, the accounts, the frontier, and the notes side by side.
import { h, seatIcon, svg, table, token } from "../../../play/static/kit.js";
import { money } from "./draft.js";
import { createMap } from "./map.js";

function valueMap(scene, seat) {
  const { name, prizes, possessed } = scene.sides[seat];
  const map = createMap(scene.map, scene.states);
  const areas = scene.sides.map((side, other) => (other === seat ? possessed : []));
  map.draw({ areas, possessed: areas, cells: {}, homes: [], stars: [[prizes, "var(--hr-gold)"]] });
  map.element.setAttribute("aria-label", `Prizes: ${prizes.join(", ")}.`);
  const won = prizes.filter((state) => possessed.includes(state)).length;
  return h("figure.hr-felt", {}, h("figcaption", {}, seatIcon(seat), ` ${name}: ${won} of ${prizes.length} prizes`), map.element);
}

function frontierChart({ frontier, outcome, idle, axes }, seat) {
  const points = [...frontier, outcome, idle];
  const [across, up] = [0, 1].map((k) => {
    const all = points.map((point) => point[k]);
    return [Math.min(0, Math.floor(Math.min(...all) / 100) * 100), Math.ceil((Math.max(...all) + 1) / 100) * 100];
  });
  const x = (cents) => 52 + (236 * (cents - across[0])) / (across[1] - across[0]);
  const y = (cents) => 200 - (180 * (cents - up[0])) / (up[1] - up[0]);
  const text = (words, px, py, anchor) => svg("text", { x: px, y: py, "text-anchor": anchor }, words);
  const dollars = (cents) => money(cents).replace(".00", "");
  const isNearIdle = Math.abs(y(outcome[1]) - y(idle[1])) < 16 && Math.abs(x(outcome[0]) - x(idle[0])) < 90;
  const alt = `The outcome, ${money(outcome[0])} and ${money(outcome[1])}, against the efficient frontier.`;
  return svg(
    "svg",
    { class: "hr-chart", viewBox: "0 0 300 236", role: "img", "aria-label": alt },
    svg("path", { class: "hr-axis", d: `M${x(0)} 20V200M52 ${y(0)}H288` }),
    across.map((cents) => text(dollars(cents), x(cents), 215, "middle")),
    up.map((cents) => text(dollars(cents), 46, y(cents) + 4, "end")),
    [text(`${axes[0]} →`, 170, 230, "middle"), text(`↑ ${axes[1]}`, 46, 11, "start"), text("● frontier", 296, 11, "end")],
    frontier.map(([a, b]) => svg("circle", { cx: x(a), cy: y(b), r: 2.2, fill: "currentColor" })),
    svg("circle", { cx: x(idle[0]), cy: y(idle[1]), r: 4, fill: "none", stroke: "currentColor" }),
    !isNearIdle && text("nobody moves", x(idle[0]), y(idle[1]) + 17, "middle"),
    token(seat, x(outcome[0]), y(outcome[1]), 7),
    text("outcome", x(outcome[0]) + (x(outcome[0]) < 110 ? 10 : -10), y(outcome[1]) + 12, x(outcome[0]) < 110 ? "start" : "end"),
  );
}

function sideBySide(scene) {
  const note = (seat, verb, words) => h("p", {}, h("small", {}, `${scene.sides[seat].name} ${verb}`), words || "(no note)");
  const row = ({ seat, text, said, meant, reader, read }) =>
    h(`li.hr-side-${seat}`, {}, h("p.hr-quiet", {}, text, said && ` “${said}”`), note(seat, "meant", meant), note(reader, "read it as", read));
  return h(".hr-card.hr-stack", {}, h("h3", {}, "What was meant, and what was read"), h("ol.bargain-notes", { tabindex: 0, "aria-label": "Notes" }, scene.debrief.notes.map(row)));
}

export function debrief(scene) {
  const { remarks, accounts, chart, notes } = scene.debrief;
  const head = ["", ...scene.sides.map((side, seat) => [seatIcon(seat), h("span.hr-spoken", {}, side.name)])];
  return [
    h("p", {}, remarks.join(" ")),
    h(".bargain-values", {}, scene.sides.map((_, seat) => valueMap(scene, seat))),
    scene.map !== "honeycomb" && h("small", {}, "Outlines from us-atlas, © Michael Bostock, after the US Census Bureau."),
    h(
      ".hr-columns",
      {},
      h(".hr-card.hr-stack", {}, h("h3", {}, "What was possible"), frontierChart(chart, scene.seat ?? 0), h("small", {}, chart.method)),
      h(".hr-card.bargain-accounts", { tabindex: 0, role: "group", "aria-label": "The accounts" }, table(head, accounts)),
    ),
    notes.length > 0 && sideBySide(scene),
  ];
}
