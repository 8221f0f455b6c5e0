// Connects a mounted module to its Python object through anywidget.
import { button, h, put, uniqueName } from "./kit.js";

const PATIENCE_MS = 5000;

/**
 * `mount(root, send)` returns `{draw(answer)}`. With `send(message, true)` only the newest message
 * waits behind an unanswered one, which keeps a dragged slider from building a queue.
 */
export const widget = (mount) => ({
  render({ model, el }) {
    const from = uniqueName();
    const silence = h(".hr-notice.hr-silence", { role: "alert" });
    const root = h("", {}, h("p.hr-quiet", {}, "Setting up…"));
    // Without this attribute JupyterLab takes digits and letters as its own shortcuts.
    el.append(h(".hr", { "data-lm-suppress-shortcuts": "true" }, silence, root));

    let unanswered = 0;
    let held = null;
    let timer = null;
    let greeting; // the first message, and null once anything has been answered

    function complain() {
      const inApp = document.body.dataset.voila;
      put(
        silence,
        inApp
          ? "The server is not answering. Nothing played so far is lost. "
          : "Python is not answering. It may be busy with another cell; if it was restarted, run this cell again. Nothing played so far is lost.",
        inApp && button("Reload", () => location.reload()),
      );
    }

    // An answer may have been lost with a connection, so nothing waits for it any longer.
    function giveUp() {
      unanswered = 0;
      complain();
      // A page that is still connecting can lose its first message, which only asks what to draw.
      held ??= greeting;
      release();
    }

    function send(message, newestOnly = false) {
      if (greeting === undefined) greeting = message;
      if (newestOnly && unanswered) return void (held = message);
      if (!unanswered++) timer = setTimeout(giveUp, PATIENCE_MS);
      try {
        model.send({ from, message });
      } catch {
        complain();
      }
    }

    function release() {
      const next = held;
      held = null;
      if (next) send(next, true);
    }

    function receive({ to, answer, failure }) {
      if (to !== from) return;
      greeting = null;
      clearTimeout(timer);
      unanswered = Math.max(0, unanswered - 1);
      if (unanswered) timer = setTimeout(giveUp, PATIENCE_MS);
      put(silence, failure != null && `That did not work: ${failure}`);
      if (answer) view.draw(answer);
      release();
    }

    model.on("msg:custom", receive);
    const view = mount(root, send);
    return () => {
      clearTimeout(timer);
      model.off("msg:custom", receive);
    };
  },
});
