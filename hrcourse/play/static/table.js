// What surrounds any game's view: the menu, rules, notices, handing over, replaying and files.
import { ignoreDoubleClicks } from "./clicks.js";
import { download } from "./files.js";
import { questionnaire } from "./forms.js";
import { button, h, put, sentence, slider, table, update } from "./kit.js";
import { bestResults, lobby } from "./lobby.js";
import { openGame, visitorToken } from "./memory.js";

const BOT_PAUSE_MS = 350; // so that one bot's move is seen before the next one's

function replayControls(send) {
  let step = 0;
  let steps = 0;
  const go = (wanted) => send({ type: "replay", step: (step = Math.max(0, Math.min(steps, wanted))) }, true);
  const position = slider("Replay:", { min: 0, max: 0 }, go);
  const input = position.element.querySelector("input");
  return {
    element: h(".hr-replay", {}, position.element, button("Previous", () => go(step - 1)), button("Next", () => go(step + 1), ".hr-primary")),
    show(screen, entering) {
      input.max = steps = screen.steps;
      if (entering) step = screen.step;
      position.show(step, screen.progress);
    },
  };
}

/** Questions about a finished game. Their answers take a while, so they wait to be asked. */
function hindsight({ questions: offered, review }, act) {
  const rows = review?.rows.length > 0 && table(review.head, review.rows);
  const answer = h(".hr-stack", { role: "status" }, review && [h("p", {}, review.text), rows]);
  function ask(question) {
    put(answer, h("p.hr-quiet", {}, "Working back from the last round…"));
    act({ type: "review", question });
  }
  const buttons = offered.map((question) => button(question, () => ask(question), ".hr-small"));
  return h(".hr-card.hr-stack.hr-review", {}, h("h3", {}, "What could you have won?"), h(".hr-row", {}, buttons), answer);
}

function questions({ key, questionnaire: { seat, name, questions: asked } }, act) {
  const title = name ? `A few questions for ${name}` : "A few questions";
  return questionnaire(title, asked, `${key}.${seat}`, (answers) => act({ type: "answers", seat, answers }));
}

const reflection = ({ name, title, text, head, rows }) =>
  h(".hr-card.hr-stack.hr-reflection", {}, h("h3", {}, name ? `${name}: ${title}` : title), rows.length > 0 && table(head, rows), h("p", {}, text));

function ending(screen, act) {
  const unmasked = screen.bots.filter((bot) => bot.mystery);
  return h(
    ".hr-stack",
    {},
    unmasked.map((bot) => h("p.hr-callout", {}, "The mystery bot was ", h("b", {}, bot.name), `. ${bot.about}`)),
    screen.questionnaire && questions(screen, act),
    screen.reflections.map(reflection),
    h(
      ".hr-row",
      {},
      screen.rematch && button("Play again", () => act({ type: "again" }), ".hr-primary"),
      button("New opponent", () => act({ type: "lobby" })),
      button("Replay", () => act({ type: "replay" })),
    ),
    screen.questions.length > 0 && hindsight(screen, act),
  );
}

function handover(name, act) {
  return h(
    ".hr-handover",
    {},
    h("p", {}, "Pass the screen to ", h("b", {}, name), ". Everyone else, look away."),
    button(`I am ${name}`, () => act({ type: "take" }), ".hr-primary"),
  );
}

/**
 * `mountView(element, move, advise)` returns `{draw(scene, options), focus(), controls}`. The options
 * are null unless this seat may move. `controls` is an empty element for the host's own buttons.
 * While `scene.advisable`, a call of `advise` brings the same scene with its `advice`.
 */
export function mount(root, send, mountView, slot) {
  const remembered = openGame(slot);
  const title = h("h2");
  const tools = h(".hr-row");
  const instructions = h("ol");
  const rules = h("details.hr-fold", {}, h("summary", {}, "Rules"), instructions);
  const notice = h(".hr-notice.hr-toast", { role: "alert" });
  const note = h("p.hr-callout");
  const menu = h("");
  const board = h("");
  const after = h("section.hr-stack");
  let screen = {};
  let form = null;
  let nudge = null;

  const notify = (text) => put(notice, text && sentence(text));
  const guard = ignoreDoubleClicks(root, notify);
  function act(message) {
    guard.arm();
    send(message);
  }
  const play = (move) => act({ type: "move", key: screen.key, seat: screen.seat, turn: screen.turn, move });
  const view = mountView(board, play, () => send({ type: "advise" }));
  const replay = replayControls(send);

  function drawTools() {
    const { mode, returnable, downloadable } = screen;
    const wanted = [
      ((mode === "lobby" && returnable) || mode === "replay") && ["Back to the game", "back"],
      mode === "game" && downloadable && ["Download", "download"],
      mode !== "lobby" && ["Menu", "lobby"],
    ].filter(Boolean);
    if (tools.textContent === wanted.map(([label]) => label).join("")) return;
    put(tools, wanted.map(([label, type]) => button(label, () => act({ type }), ".hr-small")));
  }

  function drawGame(before) {
    view.draw({ ...screen.scene, advisable: screen.advisable, advice: screen.advice }, screen.options);
    if (screen.mode === "replay") {
      replay.show(screen, before.mode !== "replay");
      if (!replay.element.isConnected) put(view.controls, replay.element);
    } else {
      put(view.controls, screen.over ? ending(screen, act) : screen.handover && handover(screen.handover, act));
      remembered.set(screen.key);
    }
  }

  function draw(next) {
    if (next.download) download(next.download);
    if (next.notice || !(guard.tripped() || next.thought)) notify(next.notice);
    clearTimeout(nudge);
    if (next.mode === "game" && next.thinking) nudge = setTimeout(() => root.isConnected && send({ type: "think" }), BOT_PAUSE_MS);
    const before = screen;
    const hadFocus = root.contains(document.activeElement);
    screen = next;
    if (!before.mode) put(root, h(".hr-stack", {}, h("header.hr-head", {}, title, tools), note, menu, board, after, rules, notice));
    const inLobby = screen.mode === "lobby";
    update(title, screen.title);
    update(note, screen.note || null);
    update(instructions, screen.instructions.map((rule) => h("li", {}, rule)));
    update(after, screen.over && bestResults(screen.best));
    drawTools();
    menu.toggleAttribute("hidden", !inLobby);
    board.toggleAttribute("hidden", inLobby);
    if (inLobby !== (before.mode === "lobby")) rules.open = inLobby;
    if (!inLobby) drawGame(before);
    else if (before.mode === "lobby") form.refresh(screen);
    else put(menu, (form = lobby(screen, act, notify)).element);

    const active = document.activeElement;
    if (hadFocus && (!root.contains(active) || active.closest("[hidden]"))) {
      const target = inLobby ? menu.querySelector("select, input") : view.controls.querySelector(".hr-primary");
      target ? target.focus({ preventScroll: true }) : view.focus();
    }
    if (hadFocus && before.mode !== screen.mode && root.getBoundingClientRect().top < 0) root.scrollIntoView();
  }

  send({ type: "hello", token: visitorToken(), key: remembered.get() });
  return { draw };
}
