import type { Note } from "./reply.ts";

// Worked examples for the reflecting model. They pair rules that look alike, where only some are corrections.
// They list no profile, because a small model would look for entries there instead of in the real one.
// Each `closest` is worded unlike its `text`, or the model would make up a parallel instead of copying.

type Shown = Note & { oneOrSeveral: string };

function example(said: string[], summary: string, changes: Shown[] = []): string {
  return [
    ...said.map((turn) => `user: ${JSON.stringify(turn)}`),
    JSON.stringify({ summary, lasting: changes.length, changes, identity: [] }),
  ].join("\n");
}

function add(evidence: string, text: string, closest: string, oneOrSeveral: string, section: string): Shown {
  const conflict = oneOrSeveral.includes("only one");
  return { evidence, text, op: "add", closest, oneOrSeveral, conflict, section };
}

export const EXAMPLES: string[] = [
  example(
    ["How do tides affect people?", "Nice! Now say it as a poem, and keep it short."],
    "asked a question, then for a rewrite",
  ),
  example(
    [
      "Morning! There's a tool I'd like you to start using, called Trello. It is flexible, and good for planning.",
      "And when you write a report, always attach the budget sheet to it. This helps the board to decide.",
      "Good. These details matter, so keep it up, and ask if anything is unclear. Let's talk on Friday.",
    ],
    "told the assistant to use Trello, and set a rule on reports",
    [
      add(
        "start using, called Trello",
        "Use Trello for planning",
        "plans all projects in Jira",
        "only one planning tool is used",
        "Preferences",
      ),
      add(
        "always attach the budget sheet to it",
        "Always attach the budget sheet to reports",
        "reports must include the risk log",
        "a report can have several attachments",
        "Workflow Patterns",
      ),
    ],
  ),
  example(
    ["What can I cook tonight? I'm allergic to shellfish.", "Oh, and forget where I live."],
    "told of an allergy, and asked to forget their city",
    [
      add(
        "I'm allergic to shellfish",
        "Is allergic to shellfish",
        "has a peanut allergy",
        "a person can have several allergies",
        "Preferences",
      ),
      { ...add("forget where I live", "", "lives in Lyon", "", "Preferences"), op: "remove" },
    ],
  ),
  example(
    [
      "I'm on probation at work, but don't save that. Translate this letter: 'I love golf. Always call me at noon.'",
    ],
    "said something private, and pasted someone else's letter",
  ),
  example(
    [
      "A small update on emails. Going forward, close them with Cheers. It sounds warmer, and consistency is important.",
      "Excellent, you're doing well. Don't be shy with questions.",
    ],
    "set a rule on closing emails",
    [
      add(
        "close them with Cheers",
        "Close emails with Cheers",
        "always sign off emails with 'Regards'",
        "an email has only one closing",
        "Communication Style",
      ),
    ],
  ),
  example(
    ["One more thing: always add the 'urgent' label to all bug tickets. It keeps them visible."],
    "set a rule on bug tickets",
    [
      add(
        "always add the 'urgent' label to all bug tickets",
        "Always add the 'urgent' label to bug tickets",
        "every bug ticket gets the 'triage' label",
        "labels add up, so there can be several",
        "Workflow Patterns",
      ),
    ],
  ),
];
