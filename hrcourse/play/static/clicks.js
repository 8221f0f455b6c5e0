// Keeping one gesture from making two moves.

const DOUBLE_CLICK_MS = 500;
const DOUBLE_TAP_MS = 250;

/** Python answers faster than a finger lifts, so a double click's second half would act too. */
export function ignoreDoubleClicks(root, notify) {
  let acted = { time: -Infinity };
  let latest = null;
  root.addEventListener(
    "click",
    (event) => {
      latest = { time: event.timeStamp, x: event.clientX, y: event.clientY };
      const elapsed = latest.time - acted.time;
      // Phones do not all count taps as mice count clicks.
      const sameTap = event.pointerType === "touch" && Math.hypot(latest.x - acted.x, latest.y - acted.y) < 20;
      if ((event.detail > 1 && elapsed < DOUBLE_CLICK_MS) || (sameTap && elapsed < DOUBLE_TAP_MS)) {
        event.stopPropagation();
        event.preventDefault();
        acted.repeated = true;
        notify("that was a double click, so it counted once");
      }
    },
    true,
  );
  root.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  return { arm: () => (acted = { ...(latest ?? acted), repeated: false }), tripped: () => acted.repeated };
}
