// The Student's Dilemma: a board with three tracks, a hand of cards, and the move that is due.
import { field } from "../../../play/static/forms.js";
import { h, number, put, table, update } from "../../../play/static/kit.js";
import { deal } from "./deal.js";
import { PANELS } from "./panels.js";
import { card, payoffs, picture, titled, TRACKS, who } from "./pieces.js";
import { board, company } from "./tracks.js";

/** What has just been revealed. A player's own challenges, and the others' apart. */
function happenings(scene, isAnswering) {
  const line = (each) => h("li", {}, picture(each.card), h("span", {}, each.declared, each.remark && !each.resolved && [" ", h("q", {}, each.remark)], " ", h("b", {}, each.resolved)));
  const isOwn = (each) => each.mine || scene.seat == null;
  const shown = scene.result ? [] : scene.challenges;
  return {
    own: [scene.setbacks.map((words) => h("li.hr-callout", {}, words)), !isAnswering && shown.filter(isOwn).map(line)],
    others: [shown.filter((each) => !isOwn(each)).map(line), scene.asides.map((words) => h("li", {}, words))],
  };
}

function result(scene) {
  const rows = scene.players.map(({ position, standing }, seat) => [[who(scene, seat), h("small", {}, standing)], ...position.map(number)]);
  return h(
    ".hr-card.hr-stack.hr-result",
    {},
    h(".dilemma-verdict", {}, h("span.dilemma-grade", { "aria-hidden": "true" }, scene.result.grade), h("", {}, h("h3", {}, `The group's grade: ${scene.result.grade}`), h("p", {}, scene.result.text))),
    table(["", ...TRACKS.map(titled)], rows, ".dilemma-final"),
  );
}

const diary = ({ title, lines, comments }) => h("", {}, h("h3", {}, title), lines.map((words) => h("p", {}, words)), comments.map((words) => h("p", {}, h("i", {}, words))));

const reference = ({ name, title, track, pays }) =>
  h(`.hr-card.dilemma-suit.dilemma-${track}`, {}, h("h3", {}, picture(name), " ", title), pays.CC ? payoffs({ pays }) : h("p", {}, "Cancels a challenge made to you. Both cards are spent."));

export function mount(root, send) {
  const [felt, people, ending, faces, log] = [h(".hr-felt.dilemma-board"), h(".dilemma-company"), h(""), h(".hr-columns"), h(".hr-stack.dilemma-log", { tabindex: 0, role: "group", "aria-label": "The term so far" })];
  const [own, overheard] = [h("ul.dilemma-news"), h("ul.dilemma-news.hr-quiet")];
  const [prompt, body, hand, controls] = [h("p.hr-prompt"), h(".hr-stack"), h(".dilemma-hand", { role: "group", "aria-label": "Your hand" }), h("")];
  const comment = h("input", { type: "text", autocomplete: "off" });
  const commenting = h("details.hr-fold", {}, h("summary", {}, "Comment on this move"), field("Kept with your next move. No other player sees it.", comment));
  const panel = h(".hr-stack.dilemma-panel", { tabindex: -1 }, prompt, body, commenting);
  const spoken = h(".hr-spoken", { role: "status" });
  const left = h(".hr-stack", {}, felt, people);
  const layout = h(".dilemma-layout", {}, left, h(".hr-stack", {}, ending, own, panel, controls, hand, overheard));
  const cards = h("details.hr-fold", {}, h("summary", {}, "What the cards pay"), h("p.hr-quiet", {}, "Free steps go on any tracks that you like. A card pays both players in the same way."), faces);
  const history = h("details.hr-fold", {}, h("summary", {}, "The term so far"), log);
  put(root, h(".hr-stack", {}, layout, cards, history, spoken));

  let due = null; // what the panel was built from, so that a draft outlasts others' moves, but not a change of game
  let showsHand = false;

  function move(made) {
    const text = comment.value.trim();
    send(text ? { ...made, comment: text } : made);
  }

  function drawPanel(scene, options) {
    const next = options && JSON.stringify([scene.seat, scene.turn, options.phase, scene.hand, scene.challenges, scene.remarks, scene.punishment, scene.players]);
    panel.hidden = !options;
    if (next === due) return;
    const hadFocus = panel.contains(document.activeElement);
    due = next;
    comment.value = "";
    comment.maxLength = scene.longestComment;
    const made = options ? (PANELS[options.phase] ?? deal)(scene, move) : {};
    put(prompt, made.prompt);
    put(body, made.body);
    showsHand = made.showsHand;
    if (hadFocus && options) panel.focus({ preventScroll: true });
  }

  function draw(scene, options) {
    const hasBegun = !scene.deal;
    const news = happenings(scene, options?.phase === "answers");
    left.hidden = !hasBegun;
    layout.classList.toggle("dilemma-begun", hasBegun);
    history.hidden = !scene.log.length;
    update(felt, hasBegun && board(scene));
    update(people, hasBegun && company(scene));
    update(own, news.own);
    update(overheard, news.others);
    update(ending, scene.result && result(scene));
    update(faces, scene.faces.map(reference));
    update(log, scene.log.map(diary));
    drawPanel(scene, options);
    update(hand, scene.hand && !showsHand && !scene.result && scene.faces.map((each) => card(each, scene.hand[each.name])));
    const opening = scene.phase === "track" && `Turn ${scene.turn} of ${scene.length}. ${scene.news}`;
    update(spoken, [own.textContent, opening, scene.result && `The group's grade is ${scene.result.grade}.`, prompt.textContent].filter(Boolean).join(" "));
  }

  return { draw, controls, focus: () => panel.focus({ preventScroll: true }) };
}
