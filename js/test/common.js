import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../../", import.meta.url));

export const read = (path) => readFileSync(repository + path, "utf8");

/** Runs the command on a map file, and gives the JSON that it prints, or `undefined` if it refuses. */
export function command(text, [name, ...options]) {
  const program = process.env.RUNEPATH ?? `${repository}target/debug/runepath`;
  const all = [name, "-", "--format", "toml", "--json", ...options];
  const { status, stdout, error } = spawnSync(program, all, { input: text, encoding: "utf8" });
  if (error) throw error;
  return status === 2 ? undefined : JSON.parse(stdout);
}

export const ones = (count) => new Uint8Array(count).fill(1);
