import { resolve } from "node:path";
import { type Ask, emptyOutcome, type Outcome } from "./learning/types.ts";
import type { SoulOptions } from "./options.ts";
import type { Session, SessionOptions } from "./session.ts";
import { openSoul, type Soul } from "./soul.ts";
import { asSoulError, hasCode, messageOf, warnTo } from "./util/errors.ts";

/** A session's options and, when the soul is given as a directory, the options to open it with. */
export type AttachOptions = SessionOptions & SoulOptions;

/** A soul and a session as a framework adapter needs them: opened on first use, and never throwing. */
export type Attachment = {
  /** The system prompt, or the last good one if the files can't be read. Undefined if there has been none. */
  prompt(options: { canSaveIdentity: boolean }): Promise<string | undefined>;
  /** Undefined while the soul can't be opened. */
  session(): Promise<Session | undefined>;
  saveIdentity(spark: unknown): Promise<string>;
  end(): Promise<Outcome>;
};

/** Wrappers that name the same directory share one soul, so that an id means the same session in each. */
const shared = new Map<string, WeakRef<Soul>>();
const forgetShared = new FinalizationRegistry<string>(
  (dir) => shared.get(dir)?.deref() ?? shared.delete(dir),
);

export function attach(source: Soul | string, options: AttachOptions & { ask: Ask }): Attachment {
  const { session: id, extract, idleMs, learn, ask, ...soulOptions } = options;
  const warn = typeof source === "string" || options.onWarning ? warnTo(options.onWarning) : source.warn;
  let opening: Promise<{ soul: Soul; session: Session } | undefined> | undefined;
  let lastPrompt: string | undefined;
  let lastFailure: unknown;

  const fail = (error: unknown): undefined => {
    if (messageOf(error) !== messageOf(lastFailure)) warn(error);
    lastFailure = error;
  };
  const open = (): NonNullable<typeof opening> => {
    opening ??= (typeof source === "string" ? openShared(source, soulOptions) : Promise.resolve(source)).then(
      (soul) => ({ soul, session: soul.session({ session: id, extract, idleMs, learn, ask }) }),
      (error) => {
        opening = undefined;
        return fail(error);
      },
    );
    return opening;
  };

  return {
    async prompt(promptOptions) {
      try {
        lastPrompt = await (await open())?.soul.prompt(promptOptions);
      } catch (error) {
        // The user has been deleted.
        if (hasCode(error, "NOT_FOUND")) lastPrompt = undefined;
        fail(error);
      }
      return lastPrompt;
    },
    session: async () => (await open())?.session,
    saveIdentity: async (spark) =>
      (await open())?.session.saveIdentity(spark) ?? "Not saved. It couldn't be stored just now.",
    end: async () => (await open())?.session.end() ?? { ...emptyOutcome(), error: asSoulError(lastFailure) },
  };
}

async function openShared(directory: string, options: SoulOptions): Promise<Soul> {
  if (Object.values(options).some((value) => value !== undefined)) return openSoul(directory, options);
  const dir = resolve(directory);
  const soul = shared.get(dir)?.deref() ?? (await openSoul(directory));
  const winner = shared.get(dir)?.deref();
  if (winner) return winner;
  shared.set(dir, new WeakRef(soul));
  forgetShared.register(soul, dir);
  return soul;
}
