import { join } from "node:path";
import { today } from "./documents/dates.ts";
import { PROFILE } from "./documents/files.ts";
import type { Contents } from "./documents/ledger.ts";
import { type PromptOptions, renderPrompt } from "./documents/prompt.ts";
import { ARCHIVE } from "./documents/sections.ts";
import type { Journal } from "./learning/journal.ts";
import type { SoulOptions } from "./options.ts";
import { SoulError, type Warn } from "./util/errors.ts";
import type { Identity } from "./working.ts";

/** After this many chats that don't name it, an agent stops introducing itself. */
const MOST_GREETINGS = 3;

type Settings = Pick<SoulOptions, "environment" | "onboarding"> & {
  dir: string;
  journal: Journal;
  warn: Warn;
};

/** Builds one soul's system prompt, and reuses it for as long as nothing that went into it has changed. */
export class Prompter {
  readonly #settings: Settings;
  #last?: { identity: Identity; base?: Contents; key: string; text: string };

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  prompt(identity: Identity, base: Contents | undefined, options: PromptOptions): string {
    const { dir, environment, onboarding, journal, warn } = this.#settings;
    const cwd = environment === false ? undefined : process.cwd();
    const day = today();
    const isNew = !identity.spark && !identity.profile.entries.length;
    const isPassedOver = isNew && journal.greetings() >= MOST_GREETINGS;
    const key = JSON.stringify([options, cwd, day, isPassedOver]);
    const last = this.#last;
    if (last?.identity === identity && last.base === base && last.key === key) return last.text;

    const path = join(dir, PROFILE);
    const { text, isShortened } = renderPrompt({
      ...options,
      spark: base?.spark ?? identity.spark,
      profile: identity.profile,
      base: base?.profile,
      environment: cwd === undefined ? undefined : { cwd, platform: process.platform },
      onboarding: onboarding !== false && (isPassedOver ? "brief" : true),
      day,
      path,
    });
    if (isShortened) {
      const fix = `Move what matters less under "## ${ARCHIVE}" in ${path}.`;
      warn(
        new SoulError(
          "NOTICE",
          `The prompt was too long, so it was cut short. Boundaries come first. ${fix}`,
        ),
      );
    }
    this.#last = { identity, base, key, text };
    return text;
  }
}
