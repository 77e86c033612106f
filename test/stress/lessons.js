import { randomUUID } from "node:crypto";

/** Room for everything, so that no entry is retired. */
export const BUDGET = 1_000_000;
export const CHANGES_PER_LESSON = 3;

/**
 * A scripted extractor that makes three entries of each user turn. It words them differently every time,
 * so a conversation that was learned twice can't hide behind the check for duplicates.
 */
export async function extract({ messages }) {
  return messages.flatMap(({ content }) =>
    Array.from({ length: CHANGES_PER_LESSON }, () => ({
      op: "add",
      section: "Preferences",
      text: `${content}: ${randomUUID().slice(0, 8)}`,
      evidence: content,
    })),
  );
}

/** Starts a session in which the user has said `lesson`. */
export function say(soul, lesson, options = {}) {
  const session = soul.session({ extract, ...options });
  session.record([{ role: "user", content: lesson }], { model: "scripted" });
  return session;
}

/** Learns from whatever earlier sessions left behind. */
export function catchUp(soul, options = {}) {
  return soul.session({ extract, ...options }).end();
}
