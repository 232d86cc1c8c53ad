// A form with a line for each rule of a map file. The engine checks the values, not the form.

import { byId, textElement } from "../../crates/runepath-draw/page/src/dom.ts";
import { type MapFile, type Value, inline, parseValue } from "./map-file.ts";

/** Each key with its choices, or with an example of its value. */
const RULES: Record<string, Value[] | string> = {
  step: "2",
  moves: "8 or [[1, 2]]",
  hex: ["odd-r", "even-r", "odd-q", "even-q", "axial"],
  wrap: ["x", "y", "both"],
  diagonal: "1.5",
  corners: ["never", "one", "always"],
  pricing: ["enter", "mean"],
  cell_size: "[30, 20]",
  turn: "3 or [1, inf]",
  facing: ["n", "ne", "e", "se", "s", "sw", "w", "nw"],
  "run.min": "2",
  "run.max": "3",
  change: "1",
  changes: "{ a.b = 5 }",
  "bridge.cost": "2",
  "bridge.span": "2",
  "bridge.charges": "3",
  "slope.up": "2",
  "slope.down": "1",
  "slope.max_up": "1",
  "slope.max_down": "3",
  collect: [true, false],
};

export class RulesForm {
  #fields = new Map<string, HTMLInputElement | HTMLSelectElement>();

  /** `edit` is handed a way to make the new text, which throws if the value cannot be read. */
  constructor(edit: (change: (file: MapFile) => string) => void) {
    for (const [key, hint] of Object.entries(RULES)) {
      const field = document.createElement(typeof hint === "string" ? "input" : "select");
      if (typeof hint === "string") {
        field.setAttribute("placeholder", `e.g. ${hint}`);
      } else {
        const choices = hint
          .map(inline)
          .map((value) => new Option(value.replaceAll('"', ""), value));
        field.append(new Option("", ""), ...choices);
      }
      field.name = key;
      field.addEventListener("change", () => {
        const text = field.value.trim();
        edit((file) => file.set(key, text ? parseValue(text) : undefined));
      });
      const label = textElement("label", key);
      label.append(field);
      byId("rules").append(label);
      this.#fields.set(key, field);
    }
  }

  show(file: MapFile | null): void {
    for (const [key, field] of this.#fields) {
      const value = file?.get(key);
      const text = value === undefined ? "" : inline(value);
      // What is being typed stays until the rule itself changes.
      if (field.dataset.shown !== text) field.value = field.dataset.shown = text;
    }
  }
}
