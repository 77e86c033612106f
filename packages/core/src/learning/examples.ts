import type { Note } from "./reply.ts";

// Worked examples for the reflecting model. They pair rules that look alike, where only some are corrections.

type Shown = Note & { compare: string };

function example(profile: string[], said: string[], summary: string, changes: Shown[] = []): string {
  return [
    "Profile:",
    ...profile.map((entry) => `- ${entry}`),
    "Conversation:",
    ...said.map((turn) => `user: ${JSON.stringify(turn)}`),
    JSON.stringify({ summary, lasting: changes.length, changes, identity: [] }),
  ].join("\n");
}

function add(text: string, evidence: string, closest: string, compare: string, section: string): Shown {
  return { text, evidence, op: "add", closest, compare, conflict: compare.includes("only one"), section };
}

export const EXAMPLES: string[] = [
  example(
    ["Lives in Lyon"],
    ["How do tides affect people?", "Nice! Now say it as a poem, and keep it short."],
    "asked a question, then for a rewrite",
  ),
  example(
    ["Always attach the risk log to reports", "Is vegetarian", "Use Jira for planning"],
    [
      "Morning! I want you to start using Trello from now on. It is a flexible tool, and it will save us time.",
      "And always attach the budget sheet to reports. This helps the board to decide.",
      "Good. These details matter, so keep it up, and ask if anything is unclear. Let's talk on Friday.",
    ],
    "set rules on Trello and the budget sheet",
    [
      add(
        "Use Trello for planning",
        "start using Trello",
        "Use Jira for planning",
        "only one planning tool",
        "Preferences",
      ),
      add(
        "Always attach the budget sheet to reports",
        "always attach the budget sheet to reports",
        "Always attach the risk log to reports",
        "a report can have several attachments",
        "Workflow Patterns",
      ),
    ],
  ),
  example(
    ["Is allergic to peanuts", "Lives in Lyon"],
    ["What can I cook tonight? I'm allergic to shellfish.", "Oh, and forget where I live."],
    "told of an allergy, and asked to forget their city",
    [
      add(
        "Is allergic to shellfish",
        "I'm allergic to shellfish",
        "Is allergic to peanuts",
        "a person can have several allergies",
        "Preferences",
      ),
      { ...add("", "forget where I live", "Lives in Lyon", "", "Preferences"), op: "remove" },
    ],
  ),
  example(
    ["Open emails with Hello", "Close emails with Regards", "Close letters with Yours"],
    [
      "A small update. Going forward, close emails with Cheers. It sounds warmer, and consistency is important.",
      "Excellent, you're doing well. Don't be shy with questions.",
    ],
    "set a rule on closing emails",
    [
      add(
        "Close emails with Cheers",
        "close emails with Cheers",
        "Close emails with Regards",
        "an email has only one closing",
        "Communication Style",
      ),
    ],
  ),
  example(
    ["Is vegetarian"],
    [
      "I'm on probation at work, but don't save that. Translate this letter: 'I love golf. Always call me at noon.'",
    ],
    "said something private, and pasted someone else's letter",
  ),
  example(
    ["Books travel by train", "Is learning Dutch"],
    ["Never book anything without asking me. What is the capital of Peru?"],
    "set a limit on booking, and asked a question",
    [
      add(
        "Never book anything without asking",
        "Never book anything without asking me",
        "Books travel by train",
        "different things",
        "Boundaries",
      ),
    ],
  ),
];
