import nodeFs from "node:fs";
import { openSoul } from "git-soul";
import { memfs } from "memfs";
import { expect, test } from "vitest";
import { expectErased, learn, story } from "./support/erasure.ts";
import { git } from "./support/git.ts";
import { idOf, newSoul, teach, tempDir, texts } from "./support/soul.ts";

const WRITES = /^(writeFile|appendFile|rename|link|unlink|rm|mkdir)Sync$/;
const KEPT = ["Uses pnpm", "Likes tea", "Swims"];

/** A file system whose write number `at` fails. With `forGood`, so do all later ones, as after a crash. */
function failing(fs, at, forGood) {
  const state = { writes: 0 };
  const get = (target, name) => {
    if (!WRITES.test(String(name))) return target[name];
    return (...args) => {
      if (++state.writes === at || (forGood && state.writes > at))
        throw Object.assign(new Error("injected failure"), { code: "EIO" });
      return target[name](...args);
    };
  };
  return { fs: new Proxy(fs, { get }), state };
}

function copy(from, fromDir, to, toDir) {
  for (const name of from.readdirSync(fromDir, { recursive: true }).sort()) {
    const isFolder = from.statSync(`${fromDir}/${name}`).isDirectory();
    to.mkdirSync(isFolder ? `${toDir}/${name}` : toDir, { recursive: true });
    if (!isFolder) to.writeFileSync(`${toDir}/${name}`, from.readFileSync(`${fromDir}/${name}`));
  }
}

/** Packed, with a second branch, a tag and an uncommitted edit, so that every step has work to do. */
async function template() {
  const { soul, dir, read, write } = await newSoul();
  await teach(soul, [learn("Uses pnpm"), learn("Sees a doctor in Leeds")]);
  git(dir, "branch", "side");
  const id = await idOf(soul, "Sees a doctor in Leeds");
  await teach(soul, [
    { op: "update", id, text: "Has diabetes", evidence: "I was diagnosed" },
    learn("Likes tea"),
  ]);
  git(dir, "tag", "-am", "One", "v1");
  git(dir, "gc", "-q");
  write("SOUL.md", `${read("SOUL.md")}- Swims\n`);
  return dir;
}

// Every 17th write by default. FORGET_CRASH_STRIDE=1 tries them all.
const stride = Number(process.env.FORGET_CRASH_STRIDE ?? 17);

test.each([
  ["a crash", true],
  ["one failed write", false],
])(
  "after %s at any step, the next open or a rerun finishes, and nothing else is lost",
  async (_, forGood) => {
    const source = await template();
    const options = { onWarning() {} };
    const others = story(source).filter((commit) => !commit.includes("Leeds"));
    const outcomes = new Set();

    for (let at = forGood ? 1 : Math.ceil(stride / 2); ; at += stride) {
      const { fs } = memfs();
      copy(nodeFs, source, fs, "/soul");
      const faulty = failing(fs, at, forGood);
      await openSoul("/soul", { ...options, fs: faulty.fs })
        .then((soul) => soul.forget("diabetes"))
        .catch((error) => expect(error.message).toContain("injected failure"));
      if (faulty.state.writes < at) break;

      const soul = await openSoul("/soul", { ...options, fs });
      const survivors = await texts(soul);
      expect(survivors.filter((text) => text !== "Has diabetes")).toEqual(KEPT);
      const needsRerun = survivors.includes("Has diabetes");
      if (needsRerun) await soul.forget("diabetes");
      outcomes.add(needsRerun);

      const dir = tempDir();
      copy(fs, "/soul", nodeFs, dir);
      expectErased(dir, "diabetes", "Leeds", "diagnosed");
      expect(story(dir, "v1")).toEqual(others);
      expect(git(dir, "branch", "--merged", "main", "--format=%(refname:short)")).toBe("main\nside");
    }
    expect(outcomes).toEqual(new Set([true, false]));
  },
);
