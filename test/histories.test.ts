import { setTimeout as sleep } from "node:timers/promises";
import { generateText } from "ai";
import fc from "fast-check";
import { withSoul } from "git-soul/ai-sdk";
import { expect, test } from "vitest";
import { assistant, perfect, saidIn, user } from "./support/chats.ts";
import { gitServer } from "./support/git-server.ts";
import { scriptedModel } from "./support/model.ts";
import { newPlace, texts } from "./support/soul.ts";

const ACTIONS = [
  "note",
  "note",
  "ok",
  "move",
  "retry",
  "regenerate",
  "edit",
  "end",
  "reopen",
  "outage",
  "hand over",
  "switch",
];
const STEPS = fc.array(
  fc.record({ action: fc.constantFrom(...ACTIONS), chat: fc.nat(2), pick: fc.nat(99) }),
  { minLength: 15, maxLength: 40 },
);

/** Three chats, one of them with a trimmed history, played on one soul or on two that share a remote. */
class World {
  chats = [0, 1, 2].map((n) => ({ id: `chat-${n}`, window: n === 2 ? 5 : Infinity, turns: [], machine: 0 }));
  everySaid = [];
  reflected = [];
  isDown = false;
  count = 0;

  extract = async (input) => {
    if (this.isDown) throw new Error("503");
    this.reflected.push(...saidIn(input));
    return perfect(input);
  };

  async open(options) {
    this.places = (options.remote ? [0, 1] : [0]).map(() => newPlace("memfs"));
    this.reopen = (machine) => this.places[machine].open(options);
    this.souls = [];
    for (const [machine] of this.places.entries()) this.souls.push(await this.reopen(machine));
  }

  model(chat, answer) {
    return withSoul(scriptedModel({ answer }), this.souls[chat.machine], {
      session: chat.id,
      extract: this.extract,
    });
  }

  history({ turns }) {
    return turns.flatMap(({ text, reply }) => [user(text), assistant(reply)]);
  }

  async send(chat, { fails = false } = {}) {
    const reply = `Reply ${this.count++}`;
    const model = this.model(chat, () => (fails ? Promise.reject(new Error("Dropped")) : reply));
    const messages = this.history(chat).slice(0, -1).slice(-chat.window);
    await generateText({ model, messages }).catch((error) => expect(error.message).toBe("Dropped"));
    chat.turns.at(-1).reply = reply;
  }

  say(chat, text, options) {
    const turn = { text, reply: "", machine: chat.machine, isOpen: true };
    chat.turns.push(turn);
    this.everySaid.push(turn);
    return this.send(chat, options);
  }

  async sync() {
    if (this.souls.length > 1) for (const machine of [0, 1, 0]) await this.souls[machine].sync();
  }

  async end(chat, messages) {
    await this.model(chat).end({ messages });
    for (const turn of chat.turns) turn.isOpen = false;
    await this.sync();
  }

  async play({ action, chat: number, pick }) {
    const chat = this.chats[number];
    const note = `note: Fact ${this.count++}`;
    const isHere = ({ machine }) => machine === chat.machine;
    if (action === "note") await this.say(chat, note);
    if (action === "ok") await this.say(chat, "ok");
    if (action === "move") await this.say(chat, `I live in City${this.count}`);
    if (action === "retry") await this.say(chat, note, { fails: true }).then(() => this.send(chat));
    if (action === "regenerate" && chat.turns.length && isHere(chat.turns.at(-1))) await this.send(chat);
    if (action === "end") await this.end(chat);
    if (action === "hand over" && chat.turns.every(isHere)) await this.end(chat, this.history(chat));
    if (action === "outage") this.isDown = !this.isDown;
    if (action === "edit" && chat.turns.length > 1) {
      const from = chat.window < Infinity ? chat.turns.length - 1 : 1 + (pick % (chat.turns.length - 1));
      // A move that a later one overrode before either was committed can't come back, so those stay.
      if (chat.turns.slice(from).some(({ text, isOpen }) => text.includes("City") && !isOpen)) return;
      chat.turns.length = from;
      await this.say(chat, note);
    }
    if (action === "reopen") {
      await this.souls[chat.machine].close();
      for (const turn of this.everySaid.filter(isHere)) turn.isOpen = false;
      // These chats run at over a turn a millisecond, so their times are a little ahead. A restart takes longer.
      await sleep(20);
      this.souls[chat.machine] = await this.reopen(chat.machine);
      await this.sync();
    }
    if (action === "switch" && !this.isDown && this.souls.length > 1) {
      await this.end(chat);
      chat.machine = 1 - chat.machine;
    }
    // A session that starts catches up in the background, and the machines must hear of that in turn.
    if (this.souls.length > 1) await this.catchUp();
  }

  async catchUp() {
    for (const soul of this.souls) {
      if (!(await soul.status()).waitingFor.length) continue;
      await soul.session({ extract: this.extract }).end();
      await this.sync();
    }
  }

  journalBytes() {
    const sizes = ({ fs, dir }) => {
      const folder = `${dir}/.git/soul/journal`;
      return fs.existsSync(folder)
        ? fs.readdirSync(folder).map((name) => fs.statSync(`${folder}/${name}`).size)
        : [];
    };
    return this.places.flatMap(sizes).reduce((sum, size) => sum + size, 0);
  }
}

async function check(steps, options) {
  const world = new World();
  await world.open(options);
  for (const [played, step] of steps.entries()) {
    await world.play(step);
    expect(world.journalBytes()).toBeLessThan(1500 * (played + 1));
  }
  world.isDown = false;
  for (const chat of world.chats) await world.end(chat);
  await world.catchUp();

  const standing = world.everySaid.filter((turn) => world.chats.some(({ turns }) => turns.includes(turn)));
  const said = standing.map(({ text }) => text);
  const home = said.findLast((text) => text.includes("City"))?.replace("I live", "Lives");
  const expected = [
    ...said.filter((text) => text.startsWith("note: ")).map((text) => text.slice(6)),
    ...(home ? [home] : []),
  ];
  for (const soul of world.souls) expect((await texts(soul)).sort()).toEqual(expected.sort());

  const times = (texts, text) => texts.filter((other) => other === text).length;
  const everyText = world.everySaid.map(({ text }) => text);
  for (const text of everyText) {
    expect(times(world.reflected, text), text).toBeGreaterThanOrEqual(times(said, text));
    expect(times(world.reflected, text), text).toBeLessThanOrEqual(times(everyText, text));
  }
  for (const soul of world.souls) await soul.close();
  expect(world.journalBytes()).toBe(0);
}

const runs = (count) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: count * Number(process.env.RUNS ?? 1),
});

test("however chats are resent, edited and failed, the profile is what was last said, and each turn is read once", () =>
  fc.assert(
    fc.asyncProperty(STEPS, (steps) => check(steps, {})),
    runs(40),
  ));

test("the same holds across two souls that share a remote", async () => {
  const server = await gitServer();
  let count = 0;
  const remote = () => ({ url: server.repository(`soul-${count++}`).url });
  await fc.assert(
    fc.asyncProperty(STEPS, (steps) => check(steps, { remote: remote() })),
    { ...runs(6), endOnFailure: true },
  );
});
