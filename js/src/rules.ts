// From the rules as JavaScript spells them to the keys of a map file, which the engine checks.

import { entries, isList, wrong } from "./checks.js";
import type { Rules } from "./types.js";

export const RULES: readonly string[] = [
  ...["step", "moves", "hex", "wrap", "diagonal", "corners", "pricing", "cellSize", "change"],
  ...["turn", "facing", "run", "slope", "bridge", "collect"],
];

/** No rule has more levels than a list of pairs. */
const MOST_DEPTH = 3;

/** A deep copy of the rules among these options. */
export function ruleKeys(options: Rules): unknown {
  const given = entries("the options", options).filter(([key]) => RULES.includes(key));
  const rules = Object.fromEntries(given.filter(([, value]) => value !== null));
  const { run, bridge } = rules;
  if (isList(run)) {
    if (run.length !== 2) throw wrong("run", run, "[min, max]");
    rules.run = { min: run[0], max: run[1] };
  }
  if (typeof bridge === "number" || typeof bridge === "bigint") rules.bridge = { cost: bridge };
  return spelt("the rules", rules, 0);
}

function spelt(what: string, value: unknown, depth: number): unknown {
  if (value === null) return Infinity;
  if (["number", "bigint", "string", "boolean"].includes(typeof value)) return value;
  if (typeof value !== "object" || depth >= MOST_DEPTH) throw wrong(what, value, "a rule's value");
  if (isList(value)) return Array.from(value, (item) => spelt(what, item, depth + 1));
  const snakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(
    entries(what, value).map(([key, inner]) => [snakeCase(key), spelt(key, inner, depth + 1)]),
  );
}
