// The playground's buttons and keys.

import { byId } from "../../crates/runepath-draw/page/src/dom.ts";
import type { Source } from "./history.ts";
import { linkTo, linkedSource } from "./link.ts";
import { Session, complain, renamed, say } from "./session.ts";
import "./style.css";

const FILES = import.meta.glob<string>("../../examples/*.{toml,in}", {
  query: "?raw",
  import: "default",
  eager: true,
});
/** Files of rules alone are left out. */
const EXAMPLES: Source[] = Object.entries(FILES)
  .map(([path, text]) => ({ name: path.replace(/.*\//, ""), text }))
  .filter(({ name, text }) => name.endsWith(".in") || /^grid\b/m.test(text));

/** It has no extension, so the text decides the format. */
const UNNAMED = "untitled";

function empty(width: number, height: number): Source {
  const grid = `${".".repeat(width)}\n`.repeat(height);
  const text = `grid = """\n${grid}"""\nstart = [0, 0]\ngoal = [${width - 1}, ${height - 1}]\n`;
  return { name: `empty-${width}x${height}.toml`, text };
}

const choices = [...EXAMPLES, empty(20, 12), empty(60, 40), empty(200, 200)];
const session = new Session(choices.find(({ name }) => name === "ruins.toml") ?? choices[0]);
const { history, viewer, tools } = session;

/** Listens for an event of the element with this id, and shows whatever goes wrong. */
function on(id: string, type: string, action: () => Promise<unknown>): void {
  byId(id).addEventListener(type, () => void action().catch(complain));
}

function travel(way: "undo" | "redo"): Promise<void> {
  history[way]();
  return session.refresh();
}

/** Unlike `File.text`, a reader heeds a byte order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`cannot read ${file.name}`));
    reader.readAsText(file);
  });
}

async function openFile(file: File): Promise<void> {
  const [text, buffer] = await Promise.all([textOf(file), file.arrayBuffer()]);
  await session.open({ name: file.name, text }, new Uint8Array(buffer));
}

async function openLink(): Promise<void> {
  const { hash } = location;
  // Left in the address, the link would replace later work on a reload.
  if (hash) window.history.replaceState(null, "", location.pathname + location.search);
  const source = await linkedSource(hash);
  if (source) await session.open(source);
}

const examples = byId<HTMLSelectElement>("examples");
examples.append(...choices.map(({ name }) => new Option(name)));
on("examples", "change", async () => {
  const source = choices.find(({ name }) => name === examples.value);
  if (source) await session.open(source);
});
examples.addEventListener("blur", () => (examples.value = ""));

const picker = byId<HTMLInputElement>("file");
byId("open").addEventListener("click", () => picker.click());
on("file", "change", async () => {
  const file = picker.files?.[0];
  picker.value = "";
  if (file) await openFile(file);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file).catch(complain);
});
on("paste", "click", async () => {
  const text = await navigator.clipboard?.readText().catch(() => null);
  if (text) return session.open({ name: UNNAMED, text });
  byId<HTMLDetailsElement>("source").open = true;
  editor.select();
  say("Paste over the map's text.");
});

const editor = byId<HTMLTextAreaElement>("text");
let typing = {};
editor.addEventListener("focus", () => (typing = {}));
let replacesAll = false;
editor.addEventListener("beforeinput", () => {
  replacesAll = editor.selectionEnd - editor.selectionStart === editor.value.length;
});
on("text", "input", () => {
  const name = replacesAll ? UNNAMED : history.current.name;
  history.change({ name, text: editor.value }, typing);
  return session.refresh();
});

on("undo", "click", () => travel("undo"));
on("redo", "click", () => travel("redo"));
on("show", "change", () => session.refresh());

for (const extension of ["toml", "svg", "html"] as const) {
  on(`save-${extension}`, "click", async () => {
    const download = renamed(history.current, extension);
    const href = URL.createObjectURL(new Blob([(await session.render(extension)) ?? ""]));
    Object.assign(document.createElement("a"), { href, download }).click();
    URL.revokeObjectURL(href);
  });
}

on("share", "click", async () => {
  const field = byId<HTMLInputElement>("link");
  [field.value, field.hidden] = [await linkTo(history.current), false];
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    say("The link is copied. It holds the whole map.");
  } catch {
    say("Copy the link. It holds the whole map.");
  }
});

const isTyping = ({ target }: Event) => (target as Element).matches("textarea, input:not([type])");

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (text && !isTyping(event)) session.open({ name: UNNAMED, text }).catch(complain);
});
document.addEventListener("keydown", (event) => {
  const { chosen } = viewer.inspector;
  if (event.key === "Enter" && event.target === viewer.camera.stage && chosen) tools.grab(chosen);
  if (event.key === "Escape") [say, complain].forEach((show) => show(""));
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if ((key === "z" || key === "y") && !isTyping(event)) {
    event.preventDefault();
    void travel(key === "z" && !event.shiftKey ? "undo" : "redo");
  }
});
addEventListener("hashchange", () => void openLink().catch(complain));

await session.refresh();
await openLink().catch(complain);
document.body.dataset.ready = "";
