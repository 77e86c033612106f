// Has an app made by `next build` learn 60 things. Then deletes the app and its Node, moves the soul, and reverts
// each of the 60 with stock git: in the soul itself, and in fresh clones before and after `git soul setup`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { git, tryGit } from "../support/git.ts";
import { newApp, output, pack, scratch } from "./app.ts";

const COUNT = 60;
const ROUTE = `import { openSoul } from "git-soul";
export async function POST(request) {
  const { text, section } = await request.json();
  const soul = await openSoul(process.env.SOUL);
  const session = soul.session({ extract: async () => [{ op: "add", section, text, evidence: text }] });
  session.record([{ role: "user", content: text }]);
  return Response.json(await session.end());
}`;

const home = scratch();
Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", SOUL: join(home, "made") });
const app = newApp(pack(), "next", "react", "react-dom");
// From here on nothing sees the user's own settings.
for (const name of Object.keys(process.env))
  if (/^(XDG|CLAUDE|CODEX|GEMINI)_/.test(name)) delete process.env[name];
Object.assign(process.env, { HOME: home, GIT_CONFIG_GLOBAL: join(home, ".gitconfig") });

const node = join(app, "node");
fs.copyFileSync(process.execPath, node);
const route = join(app, "app/learn/route.js");
fs.mkdirSync(dirname(route), { recursive: true });
fs.writeFileSync(route, ROUTE);
const next = "node_modules/next/dist/bin/next";
output(app, node, next, "build");
const server = spawn(node, [next, "start", "-H", "127.0.0.1", "-p", "0"], { cwd: app });
const lessons = await teach(server).finally(() => server.kill());
await once(server, "exit");

const soul = join(home, "moved");
fs.renameSync(process.env.SOUL, soul);
const clone = (name) => {
  git(home, "clone", soul, name);
  return join(home, name);
};
console.log(`A clone before setup: ${cleanReverts(clone("before"))} of ${COUNT}`);
output(app, node, "node_modules/git-soul/dist/cli.js", "setup", "--yes");
for (const name of fs.readdirSync(app)) fs.rmSync(join(app, name), { recursive: true });

const inClone = cleanReverts(clone("after"));
fs.rmSync(process.env.GIT_CONFIG_GLOBAL);
const inSoul = cleanReverts(soul);
console.log(
  `A clone after setup: ${inClone} of ${COUNT}\nThe app's soul, with no setup: ${inSoul} of ${COUNT}`,
);
assert.deepEqual([inClone, inSoul], [COUNT, COUNT]);

async function teach({ stdout }) {
  let printed = "";
  for await (const chunk of stdout.iterator({ destroyOnReturn: false })) {
    printed += chunk;
    if (printed.includes("Ready")) break;
  }
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(printed);
  const taught = [];
  for (let n = 0; n < COUNT; n++) {
    const [text, section] = [`Keeps notebook number ${n}`, ["Preferences", "Work", "About the User"][n % 3]];
    const response = await fetch(`${url}/learn`, { method: "POST", body: JSON.stringify({ text, section }) });
    taught.push({ text, commit: (await response.json()).learned[0].commit });
  }
  return taught;
}

/** How many of the lessons revert with no conflict, each from the tip, and take out just their own entry. */
function cleanReverts(dir) {
  const entries = () => fs.readFileSync(join(dir, "SOUL.md"), "utf8").match(/(?<=^- ).*/gm);
  const [tip, all] = [git(dir, "rev-parse", "HEAD"), entries()];
  return lessons.filter(({ text, commit }) => {
    const { status } = tryGit(dir, "revert", "--no-edit", commit);
    const isClean = status === 0 && `${entries()}` === `${all.filter((entry) => entry !== text)}`;
    git(dir, "reset", "--hard", tip);
    return isClean;
  }).length;
}
