// Makes every slide fit: by smaller type down to a limit, and beyond that by going on to another.
const LEGIBLE = 0.7;
const LAST_RESORT = 0.2;
const STEP = 0.05;

const isTooWide = (box) => box.scrollWidth > box.clientWidth + 1;
const overflows = (body) => body.scrollHeight > body.clientHeight + 1 || [body, ...body.children].some(isTooWide);
const resize = (body, size) => body.style.setProperty("--fit", size.toFixed(2));

function shrinks(body, smallest) {
  for (let size = 1; size > smallest - STEP / 2; size -= STEP) {
    resize(body, size);
    if (!overflows(body)) return true;
  }
  return false;
}

/** The list, table or listing within a part, between whose items a slide may break. */
function itemsIn(part) {
  const isPayoffs = part.querySelector("th[scope=row]");
  if (isPayoffs || part.matches("details")) return null;
  return part.matches("pre, ul, ol, blockquote, .sentences") ? part : part.querySelector("tbody, ol");
}

/** Moves what does not fit into the body of the next slide. */
function spill(body, next) {
  resize(body, LEGIBLE + STEP);
  // A long table begins beneath its caption, which would otherwise be left on a slide by itself.
  const canBreak = (last) => itemsIn(last)?.children.length > 1 && last.offsetHeight > 0.8 * body.clientHeight && last.offsetTop - body.firstElementChild.offsetTop < body.clientHeight / 3;
  while (body.children.length > 1 && overflows(body) && !canBreak(body.lastElementChild)) next.prepend(body.lastElementChild);
  const items = itemsIn(body.lastElementChild);
  if (!items || body.scrollHeight <= body.clientHeight + 1) return;
  const rest = body.lastElementChild.cloneNode(true);
  itemsIn(rest).replaceChildren();
  const count = items.children.length;
  const move = () => itemsIn(rest).prepend(items.lastElementChild);
  while (items.children.length > 1 && body.scrollHeight > body.clientHeight + 1) move();
  // Two even halves read better than a full slide and a stray line.
  while (items.children.length > Math.ceil(count / 2)) move();
  if (items.matches("ol")) itemsIn(rest).start += items.children.length;
  if (itemsIn(rest).children.length) next.prepend(rest);
}

function fit(slide) {
  const body = slide.querySelector(".body");
  if (!body) return;
  // A sentence may wrap at once. Columns of figures, and code, had better shrink first.
  for (const line of body.querySelectorAll("pre.output > span")) line.classList.toggle("wrapped", !line.textContent.trim().includes("  "));
  if (shrinks(body, LEGIBLE)) return;
  for (const listing of body.querySelectorAll("pre")) if (isTooWide(listing)) listing.classList.add("wrapped");
  if (shrinks(body, LEGIBLE)) return;
  const sequel = slide.cloneNode(true);
  const next = sequel.querySelector(".body");
  next.replaceChildren();
  spill(body, next);
  shrinks(body, LAST_RESORT);
  if (!next.children.length) return;
  slide.after(sequel);
  fit(sequel);
}

/** With their answers open, so that there is room for those too. */
function fitAll(slides) {
  const unfold = (open) => document.querySelectorAll(".slide details").forEach((fold) => (fold.open = open));
  unfold(true);
  slides.forEach(fit);
  unfold(false);
}
