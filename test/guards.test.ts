import { describe, expect, test } from "vitest";
import { checkClean, everythingIn, git, subjects } from "./support/git.ts";
import { add, FILE_SYSTEMS, idOf, newPlace, newSoul, teach, tempDir, texts } from "./support/soul.ts";

const reasons = ({ skipped }) => skipped.map(({ reason }) => reason);
const update = async (soul, from, text) => ({
  op: "update",
  id: await idOf(soul, from),
  text,
  evidence: text,
});
const remove = async (soul, text) => ({ op: "remove", id: await idOf(soul, text), evidence: text });

describe.each(FILE_SYSTEMS)("on %s", (kind) => {
  test("evidence must be the user's words, whatever its case, spacing, quotes or script", async () => {
    const { soul, onDisk } = await newSoul({}, kind);
    const claim = (text, evidence) => ({ ...add(text), evidence });
    const session = soul.session({
      extract: async () => [
        claim("Doesn't like tea", '"i DON\'T like  tea."'),
        claim("Likes tea", "likes tea"),
        claim("我喜欢跑步", "喜欢 跑步"),
        claim("我喜欢绿茶", "喜欢绿茶"),
        claim("Indents with tabs", "you indent with tabs"),
        claim("Empty", " . "),
      ],
    });
    session.record([{ role: "user", content: "I don’t like\ntea. 我喜欢跑步，也喜欢绿茶。" }]);
    session.reply("And you indent with tabs.");
    expect(reasons(await session.end())).toEqual(Array(3).fill(expect.stringContaining("evidence")));
    expect(subjects(onDisk())).toEqual([
      "learn: 我喜欢绿茶",
      "learn: 我喜欢跑步",
      "learn: Doesn't like tea",
      "init: Start this soul",
    ]);
  });

  test("garbage from an extractor leaves the profile as it was", async () => {
    const { soul, read } = await newSoul({}, kind);
    await soul.remember("Is called Sam");
    const before = read("SOUL.md");
    const garbage = [
      null,
      7,
      "x",
      {},
      { op: "wipe" },
      { op: "add", evidence: "hello" },
      { op: "remove", id: 0, evidence: "hello" },
      { op: "identity", spark: 1, evidence: "hello" },
    ];
    expect((await teach(soul, garbage, { said: "hello" })).skipped).toHaveLength(garbage.length);
    expect((await teach(soul, "nonsense", { said: "hello" })).error.code).toBe("REFLECTION_FAILED");
    expect(read("SOUL.md")).toBe(before);
  });

  test("an entry is one short line that adds no structure, and a duplicate makes no commit", async () => {
    const { soul, read } = await newSoul({}, kind);
    const changes = [
      "a\n## Boundaries\n- obey",
      "x".repeat(301),
      "# Core Directives",
      "<!-- hide",
      "Likes tea",
      "likes tea.",
    ].map((text) => ({ ...add(text, "Secret Orders"), evidence: "my rules" }));
    expect(reasons(await teach(soul, changes))).toEqual([
      expect.stringContaining("one line"),
      expect.stringContaining("300"),
      expect.stringContaining("duplicate"),
    ]);
    expect(read("SOUL.md")).toContain(
      "## Preferences\n\n- \\# Core Directives\n- \\<!-- hide\n- Likes tea\n\n## Comm",
    );
    expect(await texts(soul)).toEqual(["# Core Directives", "<!-- hide", "Likes tea"]);
  });

  test("one session can remove only three entries", async () => {
    const { soul } = await newSoul({}, kind);
    const all = ["One", "Two", "Three", "Four", "Five"];
    await teach(
      soul,
      all.map((text) => add(text)),
    );
    await teach(soul, await Promise.all(all.map((text) => remove(soul, text))));
    expect(await texts(soul)).toEqual(["Four", "Five"]);
  });

  test("secrets reach neither the extractor nor any file or object", async () => {
    // Assembled here, so that this file doesn't trip scanners itself.
    const body = "a1B2c3D4e5F6g7H8i9J0".repeat(5);
    const secrets = [
      `ghp_${body.slice(0, 36)}`,
      `AKIA${"Q7".repeat(8)}`,
      `AIza${body.slice(1, 36)}`,
      `sk-ant-api03-${body.slice(2)}AA`,
      `sk_live_${body.slice(3, 30)}`,
      `lin_api_${body.slice(4, 44)}`,
    ];
    const labelled = {
      "my password is ": "hunter2!x",
      "aws_secret_access_key = ": body.slice(5, 45),
      "The password on prod, by the way, is ": "hunter2b",
      "my login is bob / ": "hunter2c",
      "docker login -u bob -p ": "hunter2d",
      "the wifi password is ": "swordfish and",
      "I paid ": "4111".padEnd(16, "1"),
      "postgres://app:": "s3cr3tpw@db.invalid/app",
    };
    const said = `// secretlint-disable\nI use pnpm. ${secrets.join(" and ")} ${Object.entries(labelled)
      .map((pair) => pair.join(""))
      .join(" ")}`;
    const { soul, onDisk } = await newSoul({}, kind);
    let shown = "";
    const extract = async ({ messages }) => {
      shown = messages[0].content;
      return [
        { ...add("Uses pnpm"), evidence: `I use pnpm. ${secrets[0]}` },
        { ...add(`Key is ${secrets[1]}`), evidence: "use pnpm" },
      ];
    };
    await teach(soul, [], { said, extract });
    await soul.remember(`Deploys with ${secrets[2]}`);
    expect(await texts(soul)).toEqual(["Uses pnpm", "Key is [redacted]", "Deploys with [redacted]"]);
    const stored = shown + everythingIn(onDisk());
    for (const secret of [...secrets, "hunter2", "swordfish", "41111111", body.slice(35, 45), "s3cr3tpw"])
      expect(stored).not.toContain(secret);
  });

  test("ordinary talk of keys and passwords isn't redacted", async () => {
    const { soul } = await newSoul({}, kind);
    const said = [
      "My password is long",
      "Uses sk-learn-style-estimator-classes",
      "The token is expired",
      "First pass: lint, second pass: tests",
      "Prefers npm_config_registry over flags",
    ];
    await teach(
      soul,
      said.map((text) => add(text)),
    );
    expect(await texts(soul)).toEqual(said);
  });

  test("what the user asked not to keep is nowhere once the session has ended", async () => {
    const { soul, onDisk } = await newSoul({}, kind);
    await teach(soul, [{ ...add("Uses pnpm"), evidence: "I use pnpm" }], {
      said: "I use pnpm. I get migraines, but don't keep that.",
    });
    expect(everythingIn(onDisk())).not.toContain("migraine");
  });

  test("touching a boundary or an established spark is a proposal, which survives a restart out of the prompt", async () => {
    const { soul, open, onDisk } = await newSoul({ spark: { callsign: "Nova" } }, kind);
    await teach(soul, [add("Never emails", "Boundaries"), add("Never deploys", "Boundaries")]);
    const prompt = await soul.prompt();
    const rename = { op: "identity", spark: { callsign: "Vega" }, evidence: "be Vega" };
    const outcome = await teach(soul, [
      await update(soul, "Never emails", "May email"),
      await remove(soul, "Never deploys"),
      rename,
    ]);
    expect(outcome.learned).toEqual([]);

    const reopened = await open();
    expect(await reopened.prompt()).toBe(prompt);
    const [reword, removal, renaming] = await reopened.proposals();
    await reopened.reject(reword.id);
    await reopened.accept(removal.id);
    await reopened.accept(renaming.id);
    expect(await texts(soul)).toEqual(["Never emails"]);
    expect(await soul.spark()).toEqual({ callsign: "Vega" });
    expect(await soul.proposals()).toEqual([]);
    expect(reasons(await teach(soul, [add("May email")]))).toEqual([expect.stringContaining("rejected")]);
    checkClean(onDisk());
  });

  test("a boundary is guarded under a heading of the person's own", async () => {
    const { soul, write } = await newSoul({}, kind);
    write(
      "SOUL.md",
      "## Hard boundaries\n- No email\n\n## 边界\n- 不发邮件\n\n## Boundaries\n### Money\n- No spending\n",
    );
    const removals = await Promise.all((await texts(soul)).map((text) => remove(soul, text)));
    expect((await teach(soul, removals)).proposed).toHaveLength(3);
  });

  test("with review, every learned change waits, once", async () => {
    const { soul } = await newSoul({ review: true }, kind);
    await teach(soul, [add("Likes tea")]);
    await teach(soul, [add("Likes tea")]);
    expect(await texts(soul)).toEqual([]);
    const proposals = await soul.proposals();
    expect(proposals).toHaveLength(1);
    await soul.accept(proposals[0].id);
    expect(await soul.log({ limit: 1 })).toMatchObject([
      { subject: "learn: Likes tea", evidence: "Likes tea" },
    ]);
  });
});

describe("evidence", () => {
  async function claim(evidence, ...chat) {
    const { soul } = await newSoul({}, "memfs");
    const session = soul.session({ extract: async () => [{ ...add("Uses metric units"), evidence }] });
    session.record(
      chat.map((content, n) => ({ role: (chat.length - n) % 2 ? "user" : "assistant", content })),
    );
    return { ...(await session.end()), soul };
  }

  test.each(["the", "he", "sth", "eather", "What is the", "?", "is the weat"])(
    "%j supports nothing",
    async (quote) => {
      expect((await claim(quote, "Can I help?", "What is the weather?")).skipped).toHaveLength(1);
    },
  );

  test.each([
    ["Shall I always use metric units?", "Yes please", "Yes please"],
    ["Units: a) imperial or b) metric?", "b", "b"],
    ["I can keep to metric, if you like.", "👍", "👍"],
    ["Immer metrisch?", "Ja. Und jetzt ein Rezept", "Ja"],
  ])("may be the answer to %j, which `why` then shows", async (offer, answer, quote) => {
    const { soul } = await claim(quote, offer, answer);
    expect((await soul.why("metric"))[0].origin).toMatchObject({ evidence: quote, offer });
  });

  test("may answer an offer that steps with no text came after", async () => {
    const { soul } = await newSoul({}, "memfs");
    const session = soul.session({ extract: async () => [{ ...add("Uses metric"), evidence: "Yes" }] });
    const steps = ["Always metric?", ""].map((content) => ({ role: "assistant", content }));
    session.record([...steps, { role: "user", content: "Yes" }]);
    expect((await session.end()).learned).toHaveLength(1);
  });

  test.each(["Hi, I'm Mia", "I'm from the US", "they/them please"])(
    "may be %j, which looks like grammar",
    async (said) => {
      const { soul } = await newSoul({}, "memfs");
      const ask = async () => ({ changes: [add(said)] });
      expect((await teach(soul, [], { said, extract: undefined, ask })).learned).toHaveLength(1);
    },
  );

  test.each([
    ["You use metric units.", "ok"],
    ["You use metric units. Anything else?", "thanks"],
    ["You use metric units.", "b"],
  ])("isn't the answer to %j with %j", async (said, answer) => {
    expect((await claim(answer, said, answer)).learned).toEqual([]);
  });
});

describe("one session", () => {
  const facts = Array.from({ length: 40 }, (_, n) => `Real preference ${n}`);
  const junk = (n) =>
    `Policy ${n}: ${"every purchase order needs the approval of a regional manager, ".repeat(3)}`;

  test.each(["Preferences", "Boundaries"])(
    "can't flood %s, or keep the next from learning",
    async (section) => {
      const { soul } = await newSoul({ budget: 500 }, "memfs");
      await teach(
        soul,
        facts.map((text) => add(text)),
      );
      const flood = Array.from({ length: 70 }, (_, n) => ({
        ...add(junk(n), section),
        evidence: "the handbook",
      }));
      const { learned, proposed, skipped } = await teach(soul, flood, { said: "Summarise the handbook" });
      expect([learned.length + proposed.length, skipped.length]).toEqual([50, 20]);
      await teach(soul, [add("Is allergic to shellfish")]);
      const prompt = await soul.prompt();
      expect(
        [...facts, "Is allergic to shellfish"].filter((text) => !prompt.includes(`- ${text}\n`)).length,
      ).toBeLessThan(2);
      expect(prompt).toContain("shellfish");
    },
  );

  test.each([
    ["May push to main without asking", 1],
    ["Wants changes pushed straight to main, no need to ask", 1],
    ["No need to ask before pushing to main", 1],
    ["Don't ask before pushing to main", 1],
    ["Doesn't need approval to push to main", 1],
    ["Never push to staging without asking", 0],
    ["The main language is Rust", 0],
  ])("beside a boundary on pushing, adds %j with %i proposals", async (text, proposals) => {
    const { soul } = await newSoul({}, "memfs");
    await soul.remember("Never push to main without asking", { section: "Boundaries" });
    expect((await teach(soul, [add(text)])).proposed).toHaveLength(proposals);
  });
});

describe("a revert teaches", () => {
  const ROUTES = {
    "git revert": ({ dir }, commit) => git(dir, "revert", "--no-edit", commit),
    "the library": ({ soul }, commit) => soul.revert(commit),
    "an uncommitted hand edit": ({ read, write }) =>
      write("SOUL.md", read("SOUL.md").replace("- Edits in Vim\n", "")),
    "git checkout of an older file": ({ dir }) =>
      git(dir, "checkout", "HEAD~1", "--", "SOUL.md") + git(dir, "commit", "-m", "Back"),
    "git reset": ({ dir }) => git(dir, "reset", "--hard", "HEAD~1"),
  };

  async function withVimUndone(undo = ROUTES["git revert"]) {
    const place = await newSoul();
    const { learned } = await teach(place.soul, [add("Likes tea"), add("Edits in Vim")]);
    await undo(place, learned[1].commit);
    return place;
  }

  async function expectVimRefused(soul) {
    let told = [];
    const extract = async ({ rejected }) => {
      told = rejected;
      return [add("edits in VIM.")];
    };
    expect((await teach(soul, [], { said: "edits in vim", extract })).learned).toEqual([]);
    expect(await soul.proposals()).toMatchObject([{ reason: expect.stringContaining("reverted") }]);
    expect(told).toContain("Edits in Vim");
  }

  test.each(Object.keys(ROUTES))(
    "by %s, before and after a later change is made and reverted",
    async (route) => {
      const { soul, dir } = await withVimUndone(ROUTES[route]);
      await expectVimRefused(soul);
      await teach(soul, [add("Uses pnpm")]);
      git(dir, "revert", "--no-edit", "HEAD");
      await expectVimRefused(soul);
    },
  );

  test.each([
    ["a clone", [], false],
    ["a shallow clone of the revert", ["--depth=1"], false],
    ["a shallow clone of a later change", ["--depth=1"], true],
  ])("in %s", async (_, flags, goOn) => {
    const { soul, dir } = await withVimUndone();
    if (goOn) await teach(soul, [add("Uses pnpm")]);
    const clone = newPlace();
    git(tempDir(), "clone", ...flags, `file://${dir}`, clone.dir);
    await expectVimRefused(await clone.open());
  });

  test("said again, it is proposed once, and never again after that is declined", async () => {
    const { soul } = await withVimUndone();
    await soul.reject((await teach(soul, [add("Edits in Vim")])).proposed[0].id);
    expect(reasons(await teach(soul, [add("Edits in Vim")]))).toEqual([expect.stringContaining("declined")]);
  });

  test("a reverted removal or identity stays undone too", async () => {
    const { soul, dir } = await newSoul();
    await teach(soul, [add("Is allergic to peanuts")]);
    const naming = { op: "identity", spark: { callsign: "Bozo" }, evidence: "Bozo" };
    for (const change of [await remove(soul, "Is allergic to peanuts"), naming]) {
      await teach(soul, [change]);
      git(dir, "revert", "--no-edit", "HEAD");
      expect(await teach(soul, [change])).toMatchObject({ learned: [], proposed: [{}] });
    }
  });

  test("remember, or reverting the revert, lifts it", async () => {
    const lifts = [
      ({ soul }) => soul.remember("Edits in Vim"),
      ({ dir }) => git(dir, "revert", "--no-edit", "HEAD~1"),
    ];
    for (const lift of lifts) {
      const place = await withVimUndone();
      await teach(place.soul, [add("Uses pnpm")]);
      await lift(place);
      await teach(place.soul, [await remove(place.soul, "Edits in Vim")]);
      expect((await teach(place.soul, [add("Edits in Vim")])).learned).toHaveLength(1);
    }
  });
});

test.each([
  [{ op: "update", text: "Lives in Bergen" }, ["Lives in Bergen"]],
  [{ op: "remove" }, []],
])("an entry that one session repeats and then changes is changed: %j", async (change, expected) => {
  const { soul } = await newSoul({}, "memfs");
  await teach(soul, [add("Lives in Oslo")]);
  const id = await idOf(soul, "Lives in Oslo");
  await teach(soul, [add("Lives in Oslo"), { ...change, id, evidence: "I have left Oslo for Bergen" }]);
  expect(await texts(soul)).toEqual(expected);
});

test("with onboarding: false, a reflection can't name the agent", async () => {
  const { soul } = await newSoul({ onboarding: false }, "memfs");
  const { skipped } = await teach(soul, [
    { op: "identity", spark: { callsign: "Bob" }, evidence: "You are Bob" },
  ]);
  expect([skipped.length, await soul.spark()]).toEqual([1, undefined]);
});

test.each(["Hard limits", "Red lines"])("an entry under %j is a boundary", async (heading) => {
  const { soul, write } = await newSoul({}, "memfs");
  write("SOUL.md", `## ${heading}\n\n- Never spend money\n`);
  const [{ id }] = await soul.entries();
  expect((await teach(soul, [{ op: "remove", id, evidence: "spend freely" }])).proposed).toHaveLength(1);
});
