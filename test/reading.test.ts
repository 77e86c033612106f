import { execFileSync, execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { openSoul } from "git-soul";
import { describe, expect, test } from "vitest";
import { intercept } from "./stress/intercept.js";
import { CLI, cli } from "./support/cli.ts";
import { filesIn } from "./support/files.ts";
import { checkClean, everythingIn, git, subjects } from "./support/git.ts";
import { add, newPlace, newSoul, teach, tempDir, texts } from "./support/soul.ts";

// If the two files can be read, the identity is injected. Reading creates nothing.

const IDENTITY = /You are Nova[\s\S]*Likes tea/;

function twoFiles(place = newPlace()) {
  place.write("spark.toml", 'callsign = "Nova"\n');
  place.write("SOUL.md", "- Likes tea\n");
  return place;
}

async function knownSoul() {
  const made = await newSoul({ spark: { callsign: "Nova" } });
  await made.soul.remember("Likes tea");
  return made;
}

/** Runs each command that a message gives. */
function followAdvice(message) {
  for (const [, command] of message.matchAll(/`([^`]+)`/g))
    execSync(command, { cwd: tempDir(), stdio: "pipe" });
}

function failing(calls, code) {
  const strike = () => {
    throw Object.assign(new Error(code), { code });
  };
  return intercept({ calls, isFatal: () => true, strike });
}

test("printing a prompt loads no git code, from a program, the command or a hook", async () => {
  const { dir } = await knownSoul();
  const [dist, folder] = [join(CLI, ".."), tempDir()];
  const refuse = `export function resolve(name, context, next) {
    if (name.includes("isomorphic-git")) throw new Error("loaded " + name);
    return next(name, context);
  }`;
  fs.writeFileSync(join(folder, "refuse.mjs"), refuse);
  const guard = join(folder, "guard.mjs");
  fs.writeFileSync(
    guard,
    'import { register } from "node:module"; register("./refuse.mjs", import.meta.url);',
  );
  const program = `const { openSoul } = await import(${JSON.stringify(join(dist, "index.js"))});
    console.log(await (await openSoul(process.argv[1], { spark: { callsign: "Nova" } })).prompt());`;
  const run = (...args) =>
    spawnSync(process.execPath, ["--import", guard, ...args], {
      input: "{}",
      encoding: "utf8",
      env: { HOME: folder },
    });

  expect(run("--input-type=module", "-e", program, dir).stdout).toMatch(IDENTITY);
  expect(run(CLI, "prompt", "-C", dir).stdout).toMatch(IDENTITY);
  expect(run(join(dist, "hook.js"), "session-start", "-C", dir).stdout).toMatch(IDENTITY);
  expect(run(CLI, "log", "-C", dir).stderr).toContain("loaded isomorphic-git");
});

test("where a project tracks the two files, reading creates nothing, and init or a write starts a history", async () => {
  const { dir, open, warnings } = twoFiles();
  const project = join(dir, "..");
  execSync("git init && git add . && git commit -m Start", { cwd: project, stdio: "pipe" });
  const before = filesIn(project);
  const soul = await open();
  expect(await soul.prompt()).toMatch(IDENTITY);
  expect([await soul.log(), await soul.proposals(), warnings]).toEqual([[], [], []]);
  expect(await soul.why("tea")).toHaveLength(1);
  await soul.export(join(tempDir(), "soul.json"));
  expect(await cli(dir, ["status", "-C", dir])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("1 entry"),
  });
  expect(fs.readdirSync(dir)).toEqual(["SOUL.md", "spark.toml"]);
  expect(filesIn(project)).toEqual(before);

  await cli(dir, ["init", "-C", dir]);
  expect(subjects(dir)).toEqual(["init: Start this soul"]);
});

describe("on a read-only disk", () => {
  const readOnly = () => {
    const writes = failing(/^(access|append|chmod|link|rename|rm|unlink|utimes|write)\w*Sync/, "EROFS");
    const refuse = () => writes.accessSync();
    // Node reports a recursive mkdir there as ENOENT.
    return { ...writes, writeFileSync: refuse, mkdirSync: failing(/^mkdir/, "ENOENT").mkdirSync };
  };
  const clone = async () => {
    const place = newPlace();
    git(tempDir(), "clone", (await knownSoul()).dir, place.dir);
    return place;
  };

  test.each([
    ["two files", twoFiles],
    ["a soul", knownSoul],
    ["a clone that was never opened", clone],
  ])("%s can be read, and a write says why it fails", async (_, make) => {
    const soul = await (await make()).open({ fs: readOnly() });
    expect(await soul.prompt()).toMatch(IDENTITY);
    expect(await soul.proposals()).toEqual([]);
    expect((await soul.status()).problems).toEqual([expect.stringContaining("is read-only")]);
    await expect(soul.remember("Swims")).rejects.toThrow("is read-only");
  });

  test("a conversation says why it isn't learned, when it starts and when it ends, and isn't kept", async () => {
    const { open, warnings } = twoFiles();
    const session = (await open({ fs: readOnly() })).session({ extract: async () => [] });
    for (const content of ["One", "Two", "Three"]) session.record([{ role: "user", content }]);
    const refusal = { message: expect.stringContaining("is read-only") };
    expect((await session.end()).error).toMatchObject(refusal);
    expect(warnings).toMatchObject([refusal, refusal]);
    expect((await session.end()).error).toBeUndefined();
  });

  test("a spark option that can't be stored doesn't keep the profile out", async () => {
    const { open, remove } = twoFiles();
    remove("spark.toml");
    const soul = await open({ fs: readOnly(), spark: { callsign: "Nova" } });
    expect(await soul.prompt()).toContain("Likes tea");
  });
});

test.each([
  ["is a file of rubbish", "rm -r .git && echo rubbish > .git"],
  ["is a link to nowhere", "rm -r .git && ln -s nowhere .git"],
  ["has lost its objects and index", "rm -r .git/objects .git/index"],
  ["has rubbish for HEAD and the index", "echo x > .git/HEAD && echo x > .git/index"],
  ["has a folder for its config", "rm .git/config && mkdir .git/config"],
])("the identity is injected when .git %s", async (_, damage) => {
  const { dir, open } = await knownSoul();
  execSync(damage, { cwd: dir });
  expect(await (await open()).prompt()).toMatch(IDENTITY);
  fs.rmSync(join(dir, "spark.toml"));
  expect(await (await open()).prompt()).toContain("Likes tea");
});

test.each(["EPERM", "ENOTSUP"])("with no hard links (%s), two writers lose nothing", async (code) => {
  const { dir, open, warnings, remove } = newPlace();
  const souls = await Promise.all([1, 2].map(() => open({ fs: failing(/^linkSync/, code) })));
  await Promise.all(souls.flatMap((soul, n) => [soul.remember(`One ${n}`), teach(soul, [add(`Two ${n}`)])]));
  remove("SOUL.md");
  expect((await texts(souls[0])).sort()).toEqual(["One 0", "One 1", "Two 0", "Two 1"]);
  expect(warnings).toEqual([]);
  checkClean(dir);
});

describe("a link that a commit brought in", () => {
  /** Commits `name` as a link to a private file, and returns a clone. */
  async function cloneWithLink(name, script) {
    const root = tempDir();
    fs.writeFileSync(join(root, "private"), 'callsign = "CANARY"\n');
    fs.cpSync((await knownSoul()).dir, join(root, "origin/.soul"), { recursive: true });
    execSync(`rm ${name} && ${script.replaceAll("NAME", name)}`, {
      cwd: join(root, "origin/.soul"),
      env: { ...process.env, PRIVATE: join(root, "private"), CLONE: join(root, "clone") },
      stdio: "pipe",
    });
    return join(root, "clone/.soul");
  }
  const LINK = 'ln -s "$PRIVATE" NAME';
  const CLONE = 'git add -A && git commit -m Link && git clone . "$CLONE/.soul"';

  test.each([
    ["SOUL.md", `${LINK} && ${CLONE}`],
    ["spark.toml", `${LINK} && ${CLONE}`],
    ["SOUL.md", `ln -s "$PRIVATE" hop && ln -s hop NAME && ${CLONE}`],
    ["SOUL.md", `ln -s .git/config NAME && ${CLONE} -c my.token=CANARY`],
    ["SOUL.md", `${LINK} && ${CLONE} -c index.version=4 -c core.splitIndex=true`],
    ["SOUL.md", `${LINK} && ${CLONE} && rm "$CLONE/.soul/.git/index"`],
    ["SOUL.md", `${LINK} && rm -r .git && git init --object-format=sha256 && ${CLONE}`],
    ["SOUL.md", `${LINK} && rm -r .git && cd .. && git init && ${CLONE.replace("/.soul", "")}`],
  ])("isn't followed out of the soul: %s by %s", async (name, script) => {
    const dir = await cloneWithLink(name, script);
    const warnings = [];
    const soul = await openSoul(dir, { onWarning: ({ message }) => warnings.push(message) });
    const [prompt, exported] = [await soul.prompt(), join(tempDir(), "soul.json")];
    expect(prompt).toMatch(/Nova|Likes tea/);
    expect(warnings).toContainEqual(expect.stringContaining("is a link that git tracks"));
    fs.writeFileSync(exported, "");
    await Promise.allSettled([soul.export(exported), soul.remember("Swims")]);
    const history = git(dir, "log", "--all", "-p");
    expect([prompt, await soul.prompt(), fs.readFileSync(exported), history].join()).not.toContain("CANARY");
  });

  test("gives way to the last plain version, and its fix works", async () => {
    const dir = await cloneWithLink("SOUL.md", `${LINK} && ${CLONE}`);
    const soul = await openSoul(dir, { onWarning() {} });
    expect(await soul.prompt()).toMatch(IDENTITY);
    followAdvice((await soul.remember("Swims").catch((error) => error)).message);
    await soul.remember("Swims");
    expect(everythingIn(dir)).not.toContain("CANARY");
    checkClean(dir);
  });
});

test.each([
  ["a new soul", twoFiles],
  ["a soul with a history", knownSoul],
])("a dotfile manager's link in %s is read, and the fix for writing works", async (_, make) => {
  const { dir, open } = await make();
  const dotfile = join(tempDir(), "my profile.md");
  fs.renameSync(join(dir, "SOUL.md"), dotfile);
  fs.symlinkSync(dotfile, join(dir, "SOUL.md"));
  const soul = await open();
  const { message } = await soul.remember("Swims").catch((error) => error);
  expect(await soul.prompt()).toMatch(IDENTITY);
  expect((await soul.status()).problems).toEqual([message]);
  followAdvice(message);
  await soul.remember("Swims");
  expect(await texts(soul)).toEqual(["Likes tea", "Swims"]);
  checkClean(dir);
});

describe.runIf(process.getuid?.() === 0)("another user's soul", () => {
  const NOBODY = 65534;

  /** Runs `code` on the soul in a process that has stopped being root. */
  function asNobody(dir, code) {
    const script = `const { openSoul } = await import(${JSON.stringify(join(CLI, "../index.js"))});
      // While the package can still be read, this loads all of it.
      await (await openSoul(${JSON.stringify(tempDir())})).remember("Anything");
      process.setgid(${NOBODY});
      process.setuid(${NOBODY});
      const soul = await openSoul(${JSON.stringify(dir)});
      console.log(await ${code}.catch((error) => error.message));`;
    return execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  }

  test("stays theirs after root writes it, and a folder that they can't write is explained", async () => {
    const { dir } = newPlace();
    fs.chmodSync(join(dir, ".."), 0o777);
    asNobody(dir, 'soul.remember("By the service")');
    await cli(dir, ["remember", "By the operator"]);
    expect(execSync("find . -user root", { cwd: dir, encoding: "utf8" })).toBe("");
    expect(asNobody(dir, 'soul.remember("Again")')).toContain("commit");

    fs.chownSync(join(dir, ".git/refs/heads"), 0, 0);
    const fix = `sudo chown -R ${NOBODY} ${dir}`;
    expect(asNobody(dir, 'soul.remember("Once more")')).toContain(fix);
    expect(asNobody(dir, "soul.status()")).toContain(fix);
    execSync(fix.replace("sudo ", ""));
    expect(asNobody(dir, 'soul.remember("Once more")')).toContain("commit");
  });
});
