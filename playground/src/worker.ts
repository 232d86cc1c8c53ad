// Reads the map, searches it and draws it, off the page's thread.

import type { Answer, Job, Outputs } from "./jobs.ts";

/** As in the command, these decide a file's format. Without one, its text does. */
const BY_EXTENSION = /\.(toml|map|tmx|tmj|json|ldtk)$/i;

// Not a static import: a job that came while the engine loaded would find nobody listening.
const loading = import("runepath/pictures");

async function answer({ source, show, output }: Job): Promise<Outputs[keyof Outputs]> {
  const { GridMap, mapFile, picture, viewerJson } = await loading;
  const format = BY_EXTENSION.exec(source.name)?.[1].toLowerCase();
  const map = GridMap.parse(source.text, { format });
  if (output === "check") return true;
  if (output === "toml") return mapFile(map);

  const { starts, goals, notes } = map;
  const [hasStart, hasGoal] = [starts.length > 0, goals.length > 0];
  const fields = { route: null, from: hasStart && { from: starts }, to: hasGoal && { to: goals } };
  const ends = fields[show];
  const subject = {
    title: source.name,
    route: hasStart && hasGoal ? map.route() : undefined,
    field: ends ? map.field(ends) : undefined,
  };
  if (output !== "scene") return picture(map, { ...subject, format: output });
  if (!hasStart || !hasGoal) notes.push("Place a start and a goal to see a route.");
  const view = JSON.parse(viewerJson(map, subject)) as Pick<Outputs["scene"], "parts" | "data">;
  return { ...view, starts, goals, notes };
}

addEventListener("message", ({ data }: MessageEvent<Job>) => {
  const reply = (answer: Answer) => postMessage(answer);
  answer(data).then(
    (output) => reply({ output }),
    (fault: Error) => reply({ fault: fault.message }),
  );
});
