// What the three pages share: a connection that mends itself, and says when it is down.
import { button, h, put, sentence } from "../../play/static/kit.js";
import { draft } from "../../play/static/memory.js";

const PING_MS = 4000;
const SILENCE_MS = 9000;
const DISMISSED = 4000;

const dark = matchMedia("(prefers-color-scheme: dark)");
const follow = () => (document.documentElement.dataset.hrTheme = dark.matches ? "dark" : "light");
dark.addEventListener("change", follow);
follow();

export const root = document.querySelector("main");

/** The key in a link. It is taken out of the address bar, which a projector shows to the room. */
export function secretKey(role) {
  const kept = draft(`key.${role}`);
  if (location.hash.length > 1) kept.set(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  addEventListener("hashchange", () => location.reload());
  return kept.get();
}

/** `hello()` gives the first message of each connection. `onstate(online)` hears of each change. */
export function link(role, hello, draw, onstate = () => {}) {
  const banner = h(".hr-notice.class-offline", { role: "alert" });
  let socket = null;
  let heard = 0;
  let failures = 0;
  let retry = null;
  let dismissed = false;
  root.before(h(".hr.class-banner", {}, banner));

  const isOpen = () => socket?.readyState === WebSocket.OPEN;
  const send = (message) => isOpen() && socket.send(JSON.stringify(message));

  function connect() {
    clearTimeout(retry);
    const mine = (socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/socket/${role}`));
    heard = Date.now();
    mine.onopen = () => send(hello());
    mine.onclose = (event) => mine === socket && lost(event.code === DISMISSED && event.reason);
    mine.onmessage = (event) => {
      if (mine !== socket) return;
      heard = Date.now();
      const message = JSON.parse(event.data);
      if (message.pong) return;
      failures = 0;
      if (banner.firstChild) onstate(true);
      put(banner);
      draw(message);
    };
  }

  function lost(reason) {
    const old = socket;
    socket = null;
    old?.close();
    onstate(false);
    dismissed = Boolean(reason);
    if (dismissed) return put(banner, sentence(reason), " ", button("Try again", () => location.reload(), ".hr-small"));
    if (!banner.firstChild) put(banner, h("b", {}, "Offline."), " Trying to reconnect. Nothing is lost.");
    // Spread out, so that a whole room does not return in the same instant.
    retry = setTimeout(connect, Math.min(3000, 250 * 2 ** failures++) * (0.5 + Math.random()));
  }

  // A phone that has slept may hold a dead connection that looks alive.
  function check() {
    if (dismissed || !socket) return;
    Date.now() - heard > SILENCE_MS ? lost() : send({ type: "ping" });
  }
  setInterval(() => document.hidden || check(), PING_MS);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("offline", () => dismissed || location.hostname === "127.0.0.1" || !socket || lost());
  connect();
  return { send, isOpen };
}
