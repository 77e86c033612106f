import type { Change } from "../documents/change.ts";
import { SECTIONS } from "../documents/sections.ts";
import type { Ask, Extract } from "./types.ts";

const FIELDS = ["op", "id", "section", "text", "evidence"];

const SYSTEM = `You keep a profile of a user. List the lasting facts and preferences that the user states in this conversation.
Reply with JSON: {"changes": [{"op": "add" | "update" | "remove", "id": number of the entry or "", "section": one of ${SECTIONS.join(", ")}, "text": one short line, "evidence": the user's exact words}]}.
If there is nothing to keep, reply {"changes": []}.`;

const object = (properties: Record<string, object>): object => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const SCHEMA = object({
  changes: {
    type: "array",
    items: object(Object.fromEntries(FIELDS.map((name) => [name, { type: "string" }]))),
  },
});

/** The default extractor, over any way of asking a model. */
export function extractWith(ask: Ask): Extract {
  return async ({ messages, entries, rejected, context }) => {
    const profile = entries.map(({ section, text }, index) => ({ id: index + 1, section, text }));
    const prompt = JSON.stringify({ profile, rejected, context, messages });
    const reply = (await ask({ system: SYSTEM, prompt, schema: SCHEMA })) as { changes: { id: string }[] };
    return reply.changes.map((change) => ({ ...change, id: entries[Number(change.id) - 1]?.id }) as Change);
  };
}
