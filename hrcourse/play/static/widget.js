// Connects a mounted module to its Python object through anywidget.
import { button, h, put, uniqueName } from "./kit.js";

const RETRY_MS = 1700;
const SLOW_BYTES_PER_MS = 20;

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

    // Only the first is on its way, so order is kept whatever is lost.
    const queue = [];
    let count = 0;
    let timer = null;

    function complain() {
      const inApp = document.body.dataset.voila;
      put(
        silence,
        inApp
          ? "The server is not answering. Still trying; nothing played so far is lost. "
          : "Python is not answering. It may be busy with another cell; if it was restarted, run this cell again. Nothing played so far is lost.",
        inApp && button("Reload", () => location.reload()),
      );
    }

    // Python acts on a number once, and answers a repeat from memory.
    function transmit(tries = 0) {
      const { number, message } = queue[0];
      const wait = RETRY_MS * 2 ** Math.min(tries, 2) + JSON.stringify(message).length / SLOW_BYTES_PER_MS;
      timer = setTimeout(() => transmit(tries + 1), wait);
      if (tries > 1) complain();
      try {
        model.send({ from, number, message });
      } catch {
        complain();
      }
    }

    function send(message, newestOnly = false) {
      if (newestOnly && queue.length > 1 && queue.at(-1).newestOnly) queue.pop();
      if (queue.push({ number: ++count, message, newestOnly }) === 1) transmit();
    }

    function receive({ to, number, answer, failure }) {
      if (to !== from || number !== queue[0]?.number) return;
      clearTimeout(timer);
      queue.shift();
      if (queue.length) transmit();
      put(silence, failure != null && `That did not work: ${failure}`);
      if (answer) view.draw(answer);
    }

    model.on("msg:custom", receive);
    const view = mount(root, send);
    return () => {
      clearTimeout(timer);
      model.off("msg:custom", receive);
    };
  },
});
