import { readFileSync } from "node:fs";
import { URL } from "node:url";
import { defineConfig } from "vite";

const VIEWER = new URL("../crates/runepath-draw/page/viewer.html", import.meta.url);

/** Puts the saved page's markup into this one, with its blanks left empty. */
const viewer = {
  name: "viewer",
  transformIndexHtml: (html) =>
    html.replace("<!-- viewer -->", readFileSync(VIEWER, "utf8").replace(/\{\w+\}/g, "")),
};

export default defineConfig({
  base: "./",
  plugins: [viewer],
  worker: { format: "es" },
  build: { target: "es2022" },
});
