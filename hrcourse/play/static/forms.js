// A game's settings as a form.
import { button, h, put } from "./kit.js";

export const field = (label, control) => h("label.hr-field", {}, h("span", {}, label), control);

export function settingsForm(fields) {
  const inputs = fields.map((f) =>
    f.switch
      ? h("input", { type: "checkbox", checked: f.value })
      : h("input", { type: "number", inputmode: "numeric", min: f.low, max: f.high, value: f.value }),
  );
  const read = (f, k) => (f.switch ? inputs[k].checked : inputs[k].value === "" ? "" : +inputs[k].value);
  const summary = h("summary");
  const summarise = () => put(summary, `Settings: ${fields.every((f, k) => read(f, k) === f.default) ? "standard" : "changed"}`);
  function reset() {
    fields.forEach((f, k) => (inputs[k][f.switch ? "checked" : "value"] = f.default));
    summarise();
  }
  summarise();
  return {
    element: h(
      "details.hr-fold",
      { oninput: summarise },
      summary,
      h(".hr-fields", {}, fields.map((f, k) => field(f.label, inputs[k]))),
      button("Back to standard", reset),
    ),
    values: () => Object.fromEntries(fields.map((f, k) => [f.name, read(f, k)])),
  };
}

/** Choices decide what is played, and so which bots and rules the menu must list. */
export function choiceForm(choices, onchange) {
  const selects = choices.map(({ options, chosen }) =>
    h("select", { onchange }, options.map(({ title }, k) => h("option", { selected: k === chosen }, title))),
  );
  return {
    element: choices.map(({ label }, k) => field(label, selects[k])),
    values: () => Object.fromEntries(choices.map(({ name, options }, k) => [name, options[selects[k].selectedIndex].value])),
  };
}
