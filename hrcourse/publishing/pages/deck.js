// Showing one slide at a time. The address holds its number, so a reload keeps the place.
const byId = (id) => document.getElementById(id);
const allSlides = () => [...document.querySelectorAll(".slide")];
const isSpeakers = location.search === "?notes";
let slides = [];
let place = 0;
let partner = isSpeakers ? opener : null;

const answers = () => [...slides[place].querySelectorAll("details")];
const tell = () => partner?.postMessage({ place, open: answers().map(({ open }) => open) }, "*");

function show(wanted) {
  slides[place].classList.remove("current");
  place = Math.max(0, Math.min(slides.length - 1, wanted));
  slides[place].classList.add("current");
  byId("place").textContent = `${place + 1} / ${slides.length}`;
  const notes = slides[place].querySelector("template").innerHTML;
  byId("notes").innerHTML = notes || "<p>This slide has no notes.</p>";
  history.replaceState(null, "", `#${place + 1}`);
}

function go(wanted) {
  document.body.classList.remove("blank");
  show(wanted);
}

const KEYS = {
  ArrowRight: () => go(place + 1),
  ArrowLeft: () => go(place - 1),
  Home: () => go(0),
  End: () => go(Infinity),
  a() {
    const closed = answers().find(({ open }) => !open);
    if (closed) closed.open = true;
    else answers().forEach((fold) => (fold.open = false));
  },
  n: () => (byId("notes").hidden = !byId("notes").hidden),
  s: () => isSpeakers || (partner = open(`?notes#${place + 1}`, "notes", "width=900,height=760")),
  o: () => byId("outline").showModal(),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  b: () => document.body.classList.toggle("blank"),
  "?": () => byId("keys").showModal(),
};
// A lecturer's clicker sends Page Down, Page Up and a full stop.
const SYNONYMS = { " ": "ArrowRight", PageDown: "ArrowRight", ArrowDown: "ArrowRight", PageUp: "ArrowLeft", ArrowUp: "ArrowLeft", ".": "b" };

function act(key) {
  KEYS[key]();
  tell();
}

function pressed(event) {
  const key = SYNONYMS[event.key] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  const isTheirs = event.key === " " ? event.target.matches("button, summary") : event.target.id === "notes" && /Up|Down/.test(event.key);
  if (!KEYS[key] || isTheirs || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  act(key);
}

function outline() {
  const heading = (slide) => slide?.querySelector("h2")?.textContent;
  slides.forEach((slide, k) => {
    if (!k || heading(slide) === heading(slides[k - 1])) return;
    const item = byId("outline").firstElementChild.appendChild(document.createElement("li"));
    item.classList.toggle("within", !!slide.querySelector("header small"));
    item.append(Object.assign(document.createElement("a"), { href: `#${k + 1}`, textContent: heading(slide), onclick: () => byId("outline").close() }));
  });
}

async function start() {
  await document.fonts.load('1em "Course maths"');
  fitAll(allSlides());
  slides = allSlides();
  outline();
  const follow = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
  follow();
  byId("notes").hidden = !isSpeakers;
  new ResizeObserver(([{ contentRect: room }]) => byId("stage").style.setProperty("--scale", Math.min(room.width / 1280, room.height / 720))).observe(byId("frame"));
  addEventListener("keydown", pressed);
  addEventListener("hashchange", () => (follow(), tell()));
  addEventListener("message", ({ source, data }) => {
    if (source !== partner) return;
    show(data.place);
    answers().forEach((fold, k) => (fold.open = data.open[k]));
  });
  byId("stage").addEventListener("click", () => setTimeout(tell));
  for (const button of document.querySelectorAll("[data-key]")) {
    // After a click with the mouse, Space must still mean the next slide.
    button.onclick = ({ detail }) => (detail && button.blur(), act(button.dataset.key));
  }
}

addEventListener("load", start);
