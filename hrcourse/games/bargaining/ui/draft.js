// A turn being composed: a list of taps [tool, state], and what they would come to.
// The limits, the reasons and the fate of each contested state all come from Python, in `options`.

export const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
export const money = (cents) => `${cents < 0 ? "−" : ""}$${(Math.abs(cents) / 100).toFixed(2)}`;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const toggle = (set, item) => set.delete(item) || set.add(item);

function flood(start, neighbours, isOpen) {
  const reached = new Set(start);
  for (const state of reached) for (const next of neighbours[state]) if (isOpen(next)) reached.add(next);
  return reached;
}

function gathered(scene, taps) {
  const turn = { change: {}, strike: {}, challenge: new Set(), withdraw: new Set(), cut: new Set() };
  for (const [tool, state] of taps) {
    if (tool === "place" || tool === "lift") turn.change[state] = (turn.change[state] ?? 0) + (tool === "place" ? 1 : -1);
    else if (tool === "strike") turn.strike[state] = (turn.strike[state] ?? 0) + 1;
    else toggle(turn[tool === "challenge" && scene.cells[state]?.challenger === scene.seat ? "withdraw" : tool], state);
  }
  return turn;
}

/** Each state as it would be, with its holder and what fighting there would cost. */
function cellsAfter(scene, options, { change, challenge, withdraw }) {
  const { seat, sides } = scene;
  const after = (state) => {
    const old = scene.cells[state] ?? { chips: sides.map(() => 0), challenger: null, disputed: false };
    const net = change[state] ?? 0;
    const alone = old.chips.map((count, side) => count + net * (side === seat));
    const fate = options.fates[state]?.[`${net}${withdraw.has(state) ? "w" : ""}`];
    const [lost, chips, holder, disputed] = fate ?? [0, alone, alone[seat] ? seat : null, false];
    const challenger = challenge.has(state) ? seat : withdraw.has(state) ? null : old.challenger;
    return [state, { chips, challenger, disputed, holder, lost }];
  };
  return Object.fromEntries(scene.states.map(after));
}

function areasOf(scene, options, cells) {
  const homes = scene.sides.map((side) => side.home);
  return homes.map((home, seat) => {
    const rivals = homes.filter((other) => other !== home);
    const reach = flood(rivals, options.passages, (state) => state !== home && cells[state].holder !== seat);
    return flood([home], options.borders, (state) => !reach.has(state));
  });
}

/** What the taps would do. A cut that the rest of the turn no longer allows is dropped. */
export function outcome(scene, options, taps) {
  const { seat, sides } = scene;
  const turn = gathered(scene, taps);
  const cells = cellsAfter(scene, options, turn);
  const areas = areasOf(scene, options, cells);
  const isInside = (state) => areas[seat].has(state) && options.passages[state].every((next) => areas[seat].has(next));
  const trapped = scene.states.filter((state) => isInside(state) && cells[state].chips.some((n, side) => n && side !== seat));
  turn.cut = new Set(trapped.filter((state) => turn.cut.has(state)));
  for (const state of turn.cut) cells[state].chips = cells[state].chips.map((n, side) => n * (side === seat));

  const nets = Object.values(turn.change);
  const [placed, lifted] = [1, -1].map((sign) => sum(nets.map((net) => Math.max(0, sign * net))));
  const strikes = sum(Object.values(turn.strike));
  const fallen = sum(Object.values(cells).map((cell) => cell.lost));
  const spent = strikes * options.strikeCost;
  const isOwn = (state) => areas.filter((area) => area.has(state)).length === 1 && cells[state].chips.filter(Boolean).length < 2;
  const { plain, prize, chip } = options.cents;
  const possessed = areas.map((area, side) => [...area].filter((state) => state === sides[side].home || isOwn(state)));
  const land = sum(possessed[seat].map((state) => (sides[seat].prizes.includes(state) ? prize : plain)));
  const earnings = land + sides[seat].purse - chip * (fallen + spent);
  const hand = options.hand + lifted - placed - spent;
  return { turn, cells, areas: areas.map((area) => [...area]), possessed, trapped, placed, lifted, strikes, fallen, spent, hand, earnings };
}

/** Why one more tap is refused, if it is. */
export function refusal(scene, options, taps, [tool, state]) {
  const about = (why) => why.replace("{}", options.names[state]);
  const before = outcome(scene, options, taps);
  const net = before.turn.change[state] ?? 0;
  const takesBack = tool === "lift" && net > 0;
  const verb = tool === "challenge" && scene.cells[state]?.challenger === scene.seat ? "withdraw" : tool;
  const bar = !takesBack && options.bars[verb].find(([states]) => states.includes(state));
  if (bar) return about(bar[1]);
  if (tool === "cut" && !before.trapped.includes(state)) return about(options.notEnclosed);
  if (tool === "lift" && !takesBack && scene.cells[state].chips[scene.seat] + net <= 0) return about("you have no chip left on {}");
  const { placed, lifted, strikes, hand } = outcome(scene, options, [...taps, [tool, state]]);
  if (Math.max(placed, lifted) > options.pace) return `you may ${tool} at most ${counted(options.pace, "chip")} in a turn`;
  if (strikes > options.strikes) return `you have ${counted(options.strikes, "strike")} left`;
  return hand < 0 ? "you have too few chips in hand; lift some first" : null;
}

/** The turn as Python reads it. */
export function written({ change, strike, challenge, withdraw, cut }) {
  const listed = (counts, sign) => Object.entries(counts).flatMap(([state, n]) => (sign * n > 0 ? `${state}${sign * n > 1 ? sign * n : ""}` : []));
  const clauses = { place: listed(change, 1), lift: listed(change, -1), strike: listed(strike, 1), challenge, withdraw, cut };
  const text = Object.entries(clauses).flatMap(([verb, states]) => ([...states].length ? [verb, ...states].join(" ") : []));
  return text.join(", ").replace(/^place /, "") || "pass";
}
