// A page whose kernel has gone looks alive. This one asks, and says so.
{
  const EVERY_MS = 3000;
  const banner = document.getElementById("gone");
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);

  function say(text) {
    document.body.classList.toggle("gone", Boolean(text));
    document.getElementById("rendered_cells").inert = Boolean(text);
    if (!text) return banner.replaceChildren();
    if (banner.firstChild?.textContent === text) return;
    const reload = Object.assign(document.createElement("button"), { className: "action", textContent: "Reload" });
    reload.addEventListener("click", () => location.reload());
    banner.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }), reload);
  }

  async function check() {
    try {
      const { alive } = await (await fetch(`${baseUrl}pulse/${kernelId}`)).json();
      if (!alive) return say("This page has lost its connection to Python, perhaps after a long pause. Your game is saved: reload to carry on.");
      say("");
    } catch {
      say("The server cannot be reached. Your game is saved there: reload once it is back.");
    }
    setTimeout(check, EVERY_MS);
  }

  setTimeout(check, EVERY_MS);
  // The Back button can restore a page whose kernel was ended when it was left.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
