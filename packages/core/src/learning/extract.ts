import type { Change } from "../documents/change.ts";
import { messageOf } from "../util/errors.ts";
import { wordMatcher } from "../util/text.ts";
import { applyNote, findLine, toChanges, toLines } from "./notes.ts";
import { question } from "./question.ts";
import { exactQuote } from "./quote.ts";
import { type Reply, readReply } from "./reply.ts";
import type { Ask, Extract, ExtractInput } from "./types.ts";
import { condense, tokensIn, toWindows } from "./windows.ts";

const WINDOW_TOKENS = 3000;
/** If a window this small overflows, the conversation isn't what fills the context. */
const SMALLEST_WINDOW_TOKENS = 200;

/** Providers share no code for this, so their wordings are matched. */
const OVERFLOW =
  /context[ _-]?(length|size|window|limit)|(prompt|input|request) (is )?too (long|large)|too many (input )?tokens|(maximum|max) (number of tokens|prompt length)|token limit/i;

/** The default extractor, over any way of asking a model. An ordinary session takes one call. */
export function extractWith(ask: Ask): Extract {
  return async (input) => {
    const lines = toLines(input.entries);
    // Vetting will refuse these and say why. Kept apart, they can't overwrite a sound change first.
    const unfounded = toLines(input.entries);
    const context = [...input.context];
    let windows = toWindows(condense(input.messages), WINDOW_TOKENS);
    let identity: Change[] = [];
    let expendable: string[] = [];

    for (let messages = windows.shift(); messages; messages = windows.shift()) {
      const crowded = input.crowded && windows.length === 0;
      let answer: unknown;
      try {
        answer = await ask(question(lines, { ...input, messages, context, crowded }));
      } catch (error) {
        const size = tokensIn(messages);
        if (!OVERFLOW.test(messageOf(error)) || size <= SMALLEST_WINDOW_TOKENS) throw error;
        windows = toWindows([...messages, ...windows.flat()], Math.ceil(size / 2));
        continue;
      }
      const reply = readReply(answer);
      for (const note of reply.changes) {
        const evidence = exactQuote(note.evidence, messages);
        if (evidence) applyNote(lines, { ...note, evidence });
        else applyNote(unfounded, note);
      }
      identity = toIdentity(reply, input) ?? identity;
      expendable = crowded ? reply.expendable : [];
      context.push(...messages);
    }

    const ranked = expendable.flatMap((copy) => findLine(lines, copy)?.stored ?? []);
    return [
      ...identity,
      ...toChanges([...lines, ...unfounded]),
      ...ranked.map(({ id }) => ({ op: "expendable" as const, id })),
    ];
  };
}

function toIdentity({ identity }: Reply, { spark, context, messages }: ExtractInput): Change[] | undefined {
  if (!identity || identity.spark.callsign === spark?.callsign) return undefined;
  const isNamed = wordMatcher(identity.spark.callsign);
  if (![...context, ...messages].some(({ content }) => isNamed(content))) return undefined;
  return [{ op: "identity", spark: { ...spark, ...identity.spark }, evidence: identity.evidence }];
}
