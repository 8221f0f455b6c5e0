// The board: the term's calendar, three tracks, and who is playing.
import { h, number, range, seatIcon } from "../../../play/static/kit.js";
import { picture, titled, TRACKS, who } from "./pieces.js";

function calendar({ turn, length, news, event, result }) {
  const words = result ? "The term is over" : turn === length ? `Turn ${turn}, the last` : `Turn ${turn} of ${length}`;
  const week = (k) => h(k + 1 < turn || result ? "i.dilemma-past" : k + 1 === turn ? "i.dilemma-now" : "i");
  return h(
    ".dilemma-calendar",
    {},
    h("b", {}, words),
    h(event ? "span.hr-tag" : "small", {}, result ? null : news),
    h("span.dilemma-weeks", { "aria-hidden": "true" }, range(result ? turn : length).map(week)),
  );
}

function lane(scene, track, k, [low, high]) {
  const at = (steps) => `${(100 * (steps - low)) / (high - low)}%`;
  const runner = ({ position, failing }, seat) =>
    h(
      `.dilemma-runner.hr-side-${seat}`,
      { style: `--at:${at(position[k])}` },
      h("i"),
      h("span", {}, seatIcon(seat), h("b", {}, number(position[k]), failing.includes(track) && " !")),
    );
  const flag = ([grade, steps]) => h("span.dilemma-flag", { style: `--at:${at(steps)}` }, grade);
  const spoken = scene.players.map(({ name, position, failing }) => `${name} ${position[k]}${failing.includes(track) ? ", failing" : ""}`);
  const isProject = track === "project";
  return h(
    `.dilemma-lane.dilemma-${track}`,
    { role: "img", "aria-label": `${titled(track)}: ${spoken.join("; ")}` },
    h("h3", {}, picture(track), titled(track)),
    h(
      ".dilemma-course",
      { style: `--square:${500 / (high - low)}%` },
      isProject && [Object.entries(scene.milestones).map(flag), h("span.dilemma-mean", { style: `--at:${at(scene.mean)}` }, "mean")],
      scene.players.map(runner),
    ),
  );
}

export function board(scene) {
  const places = scene.players.flatMap(({ position }) => position);
  const ends = [5 * Math.floor(Math.min(0, ...places) / 5), 5 * Math.ceil(Math.max(scene.milestones.A + 1, ...places) / 5)];
  return [calendar(scene), TRACKS.map((track, k) => lane(scene, track, k, ends))];
}

export function company(scene) {
  const points = (allocation) => allocation.map((count, k) => h("span", { role: "img", "aria-label": `${count} points on ${TRACKS[k]}` }, picture(TRACKS[k]), `${count}`));
  return scene.players.map(({ allocation, cards, failing }, seat) =>
    h(
      `.hr-card.hr-side-${seat}`,
      {},
      who(scene, seat),
      h("small", {}, points(allocation), h("span", {}, `${cards} ${cards === 1 ? "card" : "cards"}`)),
      failing.length > 0 && h("small", {}, h("b", {}, `! Failing ${failing.map(titled).join(" and ")}`)),
    ),
  );
}
