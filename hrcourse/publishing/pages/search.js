// Lists the passages that have every word of the query. PASSAGES comes from passages.js.
const MOST_SHOWN = 30;
const CONTEXT = 110;

// Letter for letter, so that a place in the folded text is the same place in the original.
const fold = (text) => text.replace(/[^\0-\x7f]/g, (letter) => ({ "−": "-", "’": "'" })[letter] ?? letter.normalize("NFD")[0]).toLowerCase();

// "Equilibria" should find "equilibrium", and "dominated" "dominates".
const stem = (word) => (word.length > 5 ? word.replace(/(ium|ia|ies|ing|ed|es|s|y)$/, "") : word);

function patterns(query) {
  const words = fold(query).match(/[\p{L}\p{N}]+(?:[/.]\d+)?/gu) ?? [];
  return words.map((word) => new RegExp(`(?<![\\p{L}\\p{N}])${stem(word).replace(".", "\\.")}\\p{L}*`, "gu"));
}

const hits = (pattern, text) => [...fold(text).matchAll(pattern)];

/** A heading that says just what was asked comes first, and so a term's entry in the glossary. */
function worth([address, , heading, text], wanted, phrase) {
  const counts = wanted.map((pattern) => [hits(pattern, heading).length, hits(pattern, text).length]);
  if (counts.some(([above, within]) => !above && !within)) return 0;
  const headed = counts.every(([above]) => above) ? (100 * wanted.length) / heading.split(/\s+/).length : 0;
  const often = counts.reduce((sum, [above, within]) => sum + 5 * above + Math.min(within, 5), 0);
  return headed * (address.includes("glossary.html") ? 2 : 1) + often + 10 * fold(text).includes(phrase);
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function excerpt(text, wanted) {
  const found = wanted.flatMap((pattern) => hits(pattern, text)).sort((a, b) => a.index - b.index);
  let at = text.length > 2 * CONTEXT ? text.lastIndexOf(" ", (found[0]?.index ?? 0) - CONTEXT) + 1 : 0;
  const end = (text + " ").indexOf(" ", Math.min(at + 2 * CONTEXT, text.length));
  const shown = element("p", at ? "… " : "");
  for (const { index, 0: word } of found) {
    if (index < at || index >= end) continue;
    shown.append(text.slice(at, index), element("mark", text.slice(index, (at = index + word.length))));
  }
  shown.append(text.slice(at, end), end < text.length ? " …" : "");
  return shown;
}

function show(query) {
  const wanted = patterns(query);
  const scored = wanted.length ? PASSAGES.map((passage) => [worth(passage, wanted, fold(query.trim())), passage]) : [];
  const found = scored.filter(([score]) => score).sort(([a], [b]) => b - a);
  const best = found.length > MOST_SHOWN ? `; here are the best ${MOST_SHOWN}` : "";
  const tally = found.length ? `Found ${found.length} passage${found.length > 1 ? "s" : ""} for “${query}”${best}.` : `Found nothing for “${query}”.`;
  document.getElementById("count").textContent = wanted.length ? tally : "Type a word or two in the box above.";
  const rows = found.slice(0, MOST_SHOWN).map(([, [address, page, heading, text]]) => {
    const link = Object.assign(element("a", heading), { href: address });
    return element("li", link, " ", element("small", page === heading ? "" : page), excerpt(text, wanted));
  });
  document.getElementById("results").replaceChildren(...rows);
}

const box = document.querySelector("input[name=q]");
box.value = (new URLSearchParams(location.search).get("q") ?? "").slice(0, box.maxLength);
box.addEventListener("input", () => show(box.value));
box.focus();
show(box.value);
