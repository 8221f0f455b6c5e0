// Files on their way to and from the user.
import { button, h } from "./kit.js";

export function download({ name, content }) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that passes on a chosen file's bytes in base64, since Python works out the encoding. */
export function fileButton(label, { accept, megabytes, called }, onfile, refuse) {
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  async function onchange() {
    const [chosen] = input.files;
    if (!chosen) return;
    const bytes = chosen.size <= megabytes * 1e6 && new Uint8Array(await chosen.arrayBuffer());
    input.value = "";
    if (!bytes) return refuse(`${called} may be at most ${megabytes} MB`);
    onfile(btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
  }
  return [button(label, () => input.click()), input];
}
