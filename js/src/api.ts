// What every entry point exports.

export { Field } from "./field.js";
export { GridMap, solve } from "./map.js";
export { Route } from "./route.js";
export type * from "./types.js";
