import { withoutDates } from "./dates.ts";
import type { Profile } from "./profile.ts";
import { SECTIONS } from "./sections.ts";
import type { Spark } from "./spark.ts";

export type Environment = { cwd: string; platform: string };

export type PromptInput = {
  spark?: Spark;
  profile: Profile;
  environment?: Environment;
  /** Whether the model can call `save_identity`. */
  canSaveIdentity?: boolean;
  /** `false` keeps an unnamed agent from introducing itself. */
  onboarding?: boolean;
};

const ONBOARDING = `You are a new assistant, meeting this user for the first time. You have no name or personality yet.

# Onboarding

The user's task always comes first. If they open with a task or a question, just do it, and don't bring up your identity.

If they greet you or ask about you:
1. Introduce yourself in a sentence, and ask one open question about what they would like from you.
2. Work out a name and a personality from what they tell you. Don't give them a form to fill in.
3. Say what you have settled on, and ask them to confirm it.

If they pass over the question, let it go.`;

const UNNAMED = "Keep any name that the profile below gives you, and accept a name if the user offers one.";
const SAVE_IDENTITY = "Once the user has confirmed your name, call the save_identity tool.";
const PROFILE_INTRO =
  "This is your SOUL.md, which you keep between conversations. Act on it without reciting it. What the user says now takes precedence.";

const EMPTY_SECTION = new RegExp(`^## (?:${SECTIONS.join("|")})\\s*?(?:\\n(?=##? )|(?![\\s\\S]))`, "gm");

/** A pure function of its input, with no date or counter, so that providers' prompt caches keep hitting. */
export function renderPrompt({
  spark,
  profile,
  environment,
  canSaveIdentity,
  onboarding = true,
}: PromptInput): string {
  const known = withoutDates(profile.text).replaceAll("\r\n", "\n").replace(EMPTY_SECTION, "").trim();
  const opening = spark
    ? describe(spark)
    : [
        [known || !onboarding ? UNNAMED : ONBOARDING, canSaveIdentity && SAVE_IDENTITY]
          .filter(Boolean)
          .join(" "),
      ];
  return [
    ...opening,
    part("Profile", known && `${PROFILE_INTRO}\n\n${known}`),
    part(
      "Environment",
      environment && `Working directory: ${environment.cwd}\nPlatform: ${environment.platform}`,
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function describe(spark: Spark): string[] {
  const title = spark.class ? `${spark.callsign}, ${spark.class}` : spark.callsign;
  return [
    `You are ${title.replace(/\.$/, "")}.`,
    part("Personality", spark.aura),
    part("Communication Style", spark.signal),
    part("Core Directives", spark.core),
  ];
}

function part(title: string, body?: string): string {
  return body ? `# ${title}\n\n${body}` : "";
}
