import { SECTIONS } from "./documents/sections.ts";

/** A tool for the model, as any framework needs it described. `session.runTool` runs it. */
export type ToolDefinition = { name: ToolName; description: string; schema: object };

export type ToolName = "save_identity" | "save_memory" | "remove_memory" | "search_memory";

const text = (description: string): object => ({ type: "string", description });
const object = (properties: object, required: string[]): object => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});
const evidence = text("The user's own words that ask for this, copied exactly from their message");

export const SAVE_IDENTITY: ToolDefinition & { name: "save_identity" } = {
  name: "save_identity",
  description:
    "Save your identity, once the user has confirmed it. Use an empty string for anything not settled.",
  schema: object(
    {
      callsign: text("Your name"),
      class: text('Your role, such as "a research assistant"'),
      aura: text("Your personality"),
      signal: text("Your communication style"),
      core: text("Your directives"),
    },
    ["callsign"],
  ),
};

const SAVE_MEMORY: ToolDefinition = {
  name: "save_memory",
  description:
    "Remember one lasting fact, preference or rule, when the user asks you to. If it outdates a memory, remove that one too.",
  schema: object(
    {
      text: text("One short line that stands alone, in the user's language, with absolute dates"),
      evidence,
      section: text(`One of: ${SECTIONS.join(", ")}. Or "Project", if it holds only in the current project`),
    },
    ["text", "evidence"],
  ),
};

const REMOVE_MEMORY: ToolDefinition = {
  name: "remove_memory",
  description: "Remove one memory, when the user asks you to forget it or says that it no longer holds.",
  schema: object({ text: text("The memory, as it is written"), evidence }, ["text", "evidence"]),
};

const SEARCH_MEMORY: ToolDefinition = {
  name: "search_memory",
  description:
    "Search all that you remember about the user, including older things that aren't in your profile.",
  schema: object({ query: text("A few keywords") }, ["query"]),
};

/** The tools to offer a model. One that doesn't learn can only search. */
export function soulTools({
  learn,
  onboarding,
}: {
  learn?: unknown;
  onboarding?: boolean;
} = {}): ToolDefinition[] {
  if (learn === false) return [SEARCH_MEMORY];
  return [...(onboarding === false ? [] : [SAVE_IDENTITY]), SAVE_MEMORY, REMOVE_MEMORY, SEARCH_MEMORY];
}
