// A query's options, checked and copied, so that it can be put to the module more than once.

import * as check from "./checks.js";
import type { Size } from "./checks.js";
import { native, type Question } from "./engine.js";
import { finished } from "./pool.js";
import type { FieldOptions, RouteOptions } from "./types.js";

export const WALK_OPTIONS = ["avoid", "stopAt", "noEnd", "extra", "facing"];
export const QUERY_OPTIONS = [...WALK_OPTIONS, "budget"];
export const ROUTE_OPTIONS = [...QUERY_OPTIONS, "closest"];
export const FIELD_OPTIONS = [...QUERY_OPTIONS, "from", "to", "initial"];

export const NO_CELLS = new Uint32Array();

/** Gives a new question, which the call that answers it frees. */
export type Ask = () => Question;

type Step = (question: Question) => void;

export function asking(
  size: Size,
  options: RouteOptions & FieldOptions,
  known: readonly string[],
  starts: Uint32Array = NO_CELLS,
  goals: Uint32Array = NO_CELLS,
): Ask {
  check.knownOptions(options, known);
  const closest = check.flag("closest", options.closest);
  const steps = [...optionSteps(size, options, (starts.length + goals.length) / 2)];
  return () => finished(new native.Question(starts, goals, closest), steps);
}

export const askNothing: Ask = () => new native.Question(NO_CELLS, NO_CELLS, false);

function* optionSteps(size: Size, options: FieldOptions, ends: number): Iterable<Step> {
  const [avoid, stopAt, noEnd] = (["avoid", "stopAt", "noEnd"] as const).map((key) =>
    options[key] === undefined ? NO_CELLS : check.cells(key, options[key], size),
  );
  if (avoid.length + stopAt.length + noEnd.length > 0) {
    yield (question) => question.restrict(avoid, stopAt, noEnd);
  }
  if (options.extra !== undefined) yield extra(options.extra, size);
  if (options.facing !== undefined) {
    const side = check.text("facing", options.facing);
    yield (question) => question.facing(side);
  }
  if (options.budget !== undefined) {
    const budget = check.cost("budget", options.budget);
    yield (question) => question.budget(budget);
  }
  const { initial } = options;
  if (initial !== undefined) {
    const given = check.isList(initial) ? initial : Array<unknown>(ends).fill(initial);
    if (given.length !== ends) throw check.wrong("initial", initial, `${ends}, one for each cell`);
    const values = Array.from(given, (value) => check.cost("initial", value));
    yield (question) => question.initial(values);
  }
}

function extra(given: unknown, size: Size): Step {
  if (check.isList(given) && given.length > 0 && !check.isList(given[0])) {
    const layer = check.numbers("extra", given, size);
    return (question) => question.extra_layer(layer);
  }
  const pairs = check.list("extra", given).map((pair) => {
    if (check.isList(pair) && pair.length === 2) return pair;
    throw check.wrong("extra", pair, "[cell, cost]");
  });
  const cells = Uint32Array.from(pairs.flatMap((pair) => check.cell("extra", pair[0], size)));
  const costs = pairs.map((pair) => check.cost("extra", pair[1]));
  return (question) => question.extra(cells, costs);
}
