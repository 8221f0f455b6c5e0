// Draws a seat's view of the bargaining game, and sends its turns.
import { button, h, put, seatIcon, star, svg, update } from "../../../play/static/kit.js";
import { createComposer } from "./composer.js";
import { debrief } from "./debrief.js";
import { counted, money } from "./draft.js";
import { createMap, flag, house, nameOf, ZOOMS } from "./map.js";

const KEYS = "Move with the arrows, or type a state’s code. Enter taps, Backspace undoes, and 1 to 5 choose the tool.";
const icon = (shape) => svg("svg", { class: "hr-icon", viewBox: "-12 -12 24 24", "aria-hidden": "true" }, shape);

function playerCard(scene, seat) {
  const { name, colour, hand, lost, hit, possessed, earnings } = scene.sides[seat];
  const harm = [lost > 0 && `${lost} lost`, hit > 0 && `hit ${hit}×`].filter(Boolean);
  return h(
    `.hr-card.hr-player.hr-side-${seat}${seat === scene.mover ? ".bargain-mover" : ""}`,
    {},
    h("h3", {}, seatIcon(seat), ` ${name}`, !name.includes(colour) && h("span.hr-quiet", {}, ` · ${colour}`)),
    h("p", {}, h("b", {}, earnings == null ? "$?" : money(earnings)), ` · ${counted(possessed.length, "state")}`),
    h("small", {}, [`${hand} in hand`, ...harm].join(" · ")),
  );
}

function entry({ seat, text, said, note }, withNotes) {
  const notes = withNotes && note && [note.read && `Read: ${note.read}`, note.meant && `Meant: ${note.meant}`].filter(Boolean).join(" ");
  return h(`li.hr-side-${seat}`, {}, text, said && h("b", {}, ` “${said}”`), notes && h("small", {}, notes));
}

function description(scene, { cells, areas, possessed }, state) {
  const { chips = [], challenger, disputed } = cells[state] ?? {};
  const facts = scene.sides.flatMap(({ colour, home, prizes }, seat) => [
    home === state && `${colour}’s home`,
    prizes?.includes(state) && (seat === scene.seat ? "your prize" : `${colour}’s prize`),
    areas[seat].includes(state) && `in ${colour}’s area`,
    chips[seat] > 0 && counted(chips[seat], `${colour} chip`),
    challenger === seat && `challenged by ${colour}`,
    scene.proposal[seat]?.includes(state) && `proposed for ${colour}`,
  ]);
  const isUnpaid = areas.flat().includes(state) && !possessed.flat().includes(state);
  return [nameOf(state), ...facts, isUnpaid && "scores for nobody", disputed && "in dispute"].filter(Boolean).join(", ");
}

function marks(scene, draft) {
  const signed = (kind, signs) => Object.entries(signs).map(([state, sign]) => [state, { kind, sign }]);
  const last = scene.log.flatMap((turn) => (turn.marks && turn.seat !== scene.seat && !scene.debrief ? signed("bargain-theirs", turn.marks) : []));
  if (!draft) return Object.fromEntries(last);
  const { change, strike, cut } = draft.turn;
  const signs = [
    ...Object.entries(change).flatMap(([state, net]) => (net ? [[state, net > 0 ? `+${net}` : `−${-net}`]] : [])),
    ...Object.entries(strike).map(([state, count]) => [state, count > 1 ? `${count}×` : "hit"]),
    ...[...cut].map((state) => [state, "cut"]),
  ];
  return Object.fromEntries([...last, ...signed("bargain-mine", Object.fromEntries(signs))]);
}

function picture(scene, draft, target) {
  const shown = draft || { cells: scene.cells, areas: scene.sides.map((side) => side.area), possessed: scene.sides.map((side) => side.possessed) };
  const stars = scene.sides.flatMap(({ prizes }, seat) => (prizes ? [[prizes, seat === scene.seat ? "var(--hr-gold)" : `var(--hr-token-${seat})`]] : []));
  const homes = scene.sides.map((side) => side.home);
  return { ...shown, stars, homes, target, marks: marks(scene, draft), proposal: scene.proposal, describe: (state) => description(scene, shown, state) };
}

function legend({ seat, sides }) {
  const seesMore = sides.some((side, other) => side.prizes && other !== seat);
  const items = [
    seat != null && [star(), " your prize"],
    seesMore && ["★ in a side’s colour: its prize"],
    [icon(house(seat ?? 0)), " home"],
    [icon(flag(seat ?? 0)), " challenge"],
    ["▨ in dispute"],
  ];
  return items.filter(Boolean).map((item) => h("span", {}, item));
}

function prompt(scene, options) {
  if (scene.mover == null || scene.tutorial) return null;
  const { name } = scene.sides[scene.mover];
  const whose = options ? (name === "You" ? "Your move." : `${name}, your move.`) : `${name === "You" ? "You are" : `${name} is`} to move.`;
  const isLast = scene.turn === scene.turns;
  return [h("b", {}, `Turn ${scene.turn} of ${scene.turns}. `), whose, " ", options && (scene.offered || isLast) && h("mark", {}, scene.offered ? "Will you stop?" : "It is your last.")];
}

export function mount(element, move) {
  const composer = createComposer(move, drawMap);
  const players = h(".hr-players");
  const briefing = h(".hr-stack");
  const coach = h(".hr-stack");
  const news = h("ul.bargain-log");
  const status = h("p.hr-prompt");
  const felt = h(".hr-felt");
  const key = h("small.bargain-legend");
  const result = h(".hr-result");
  const controls = h("");
  const summary = h(".hr-stack");
  const log = h("ol.bargain-log", { tabindex: 0, "aria-label": "All turns" });
  const fold = h("details.hr-fold", { ontoggle: () => drawLog() }, h("summary", {}, "All turns so far"), log);
  const spoken = h(".hr-spoken", { role: "status" });
  const told = h(".hr-stack.bargain-told", {}, coach, news, status);
  const table = h(".bargain-table", {}, told, felt, h(".hr-stack.bargain-hand", {}, composer.element, result, controls));
  const root = h(".hr-stack.bargain", { tabindex: -1, onkeydown: composer.onkeydown }, players, briefing, table, summary, fold);
  put(element, root, spoken);

  let [scene, map, ending] = [null, null, null];

  const drawLog = () => update(log, fold.open && scene.log.map((turn) => entry(turn, true)).reverse());

  function drawMap() {
    map.draw(picture(scene, composer.draft(), composer.target()));
  }

  function layMap() {
    map = createMap(scene.map, scene.states, composer.tap, () => zooms[0]?.click());
    map.element.setAttribute("aria-label", `The map. ${KEYS}`);
    const zooms = Object.entries(ZOOMS[scene.map] ?? {}).map(([name, frame], k) => {
      const control = button(name, () => {
        map.zoom(frame);
        for (const other of zooms) other.setAttribute("aria-pressed", other === control);
      }, ".hr-small");
      control.setAttribute("aria-pressed", k === 0);
      return control;
    });
    table.classList.toggle("bargain-wide", zooms.length > 0);
    put(felt, zooms.length > 0 && h(".bargain-zooms", { role: "group", "aria-label": "Zoom" }, zooms), map.element, key, h("small.bargain-keys", { "aria-hidden": "true" }, KEYS));
  }

  function draw(next, options) {
    const isNewMap = next.map !== scene?.map;
    // Left on the button, a keyboard's next Enter would pass the new turn.
    const wasSent = next.played !== scene?.played && composer.element.querySelector("button:focus-visible");
    scene = next;
    if (isNewMap) layMap();
    composer.show(scene, options);
    const recent = scene.log.filter((turn) => turn.marks);
    const { tutorial } = scene;
    update(players, scene.sides.map((_, seat) => playerCard(scene, seat)));
    update(briefing, scene.briefing.length > 0 && h("p.hr-callout", {}, scene.briefing.join(" ")));
    update(coach, tutorial && h(".hr-callout", {}, h("h3", {}, tutorial.title), h("p", {}, tutorial.text)));
    update(news, !tutorial && recent.map((turn) => entry(turn, scene.seat == null)));
    update(status, prompt(scene, options));
    update(key, legend(scene));
    drawMap();
    if (wasSent && options) map.focus();
    update(result, scene.debrief && [h("h3", {}, scene.debrief.headline), h("p", {}, scene.debrief.reason)]);
    const over = JSON.stringify([scene.seat, scene.debrief]);
    if (over !== ending) put(summary, scene.debrief && debrief(scene));
    ending = over;
    fold.hidden = !scene.played;
    drawLog();
    update(spoken, [...recent.map((turn) => `${turn.text} ${turn.said}`), coach.textContent, status.textContent, result.textContent].join(" "));
  }

  return { draw, controls, focus: () => root.focus({ preventScroll: true }) };
}
