// What the browser remembers: never a record, which holds secrets, only the way back to one.

function slot(storage, name) {
  let fallback = null; // for browsers that forbid storage
  return {
    get() {
      try {
        return window[storage].getItem(`hrcourse.${name}`) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value) {
      fallback = value;
      try {
        window[storage].setItem(`hrcourse.${name}`, value);
      } catch {}
    },
  };
}

export const nickname = slot("localStorage", "name");

/** The key of the game that this tab has open at a table. */
export const openGame = (table) => slot("sessionStorage", `game.${table}`);

/** Something typed in this tab, kept across a reload. */
export const draft = (name) => slot("sessionStorage", `draft.${name}`);

/** The random token under which the server keeps this browser's games. */
export function visitorToken() {
  const token = slot("localStorage", "visitor");
  if (!token.get()) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    token.set(Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return token.get();
}
