import { checkFile } from "../documents/check.ts";
import { PROFILE, SPARK } from "../documents/files.ts";
import { formatLedger, parseLedger } from "../documents/ledger.ts";
import { LIST_MARKER } from "../documents/markdown.ts";
import { checkErasable, unreachableTexts } from "../git/index.ts";
import { profileAt } from "../store/committed.ts";
import type { Editor } from "../store/editor.ts";
import { clip } from "../util/text.ts";
import { type Archive, linesOf } from "./archive.ts";
import { Erasure, type Mention } from "./erasure.ts";
import { leftoverTexts } from "./leftovers.ts";
import { messageScrubber } from "./scrub-message.ts";

export type Matches = {
  /** Every wording of the matching entries. */
  entries: string[];
  /** The user's words that go with them. */
  evidence: string[];
  /** The text elsewhere: in prose that has since been deleted, a commit message, a journal or a rescued file. */
  passages: string[];
};

const LONGEST_PASSAGE = 200;

/** Works out what `query` stands for, from all of history and the files as they are now. */
export async function findErasure(editor: Editor, archive: Archive, query: string): Promise<Erasure> {
  const { draft, profile, ledger } = editor;
  // Erasing would replace a broken file with an older one, and take the person's edits with it.
  const working = draft.readWorking(PROFILE);
  const problem = working && checkFile(PROFILE, working).problem;
  if (problem) throw problem;
  await checkErasable(draft.repo);
  await archive.catchUp();

  const { added, removed } = profile.changesSince(await profileAt(draft.repo, draft.tip));
  const uncommitted = { added: added.map(({ text }) => text), removed: removed.map(({ text }) => text) };
  const records = [...archive.ledgerLines, ...linesOf(formatLedger(ledger))].flatMap(mentionsInRecord);
  const history = [
    ...records,
    ...Array.from(archive.steps.values(), ({ revision }) => revision),
    uncommitted,
  ];
  const spark = [editor.text(SPARK), ...Object.values(editor.spark ?? {})].join("\n");
  return new Erasure(query, history, { profile: profile.text, spark });
}

function mentionsInRecord(line: string): Mention[] {
  const { rejected, proposals } = parseLedger(line);
  return [
    ...Array.from(rejected.values(), (text) => ({ added: [], removed: [text] })),
    ...Array.from(proposals.values(), ({ change, was }) => ({
      added: "text" in change ? [change.text] : [],
      removed: was && change.op === "remove" ? [was] : [],
      evidence: change.evidence,
    })),
  ];
}

/** What the person is shown before they agree. */
export async function findMatches(archive: Archive, erasure: Erasure): Promise<Matches> {
  const [entries, evidence] = [[...erasure.wordings], [...erasure.evidence]];
  const shown = new Set([...entries, ...evidence].flatMap(linesOf).map(withoutMarker));
  const isNews = (text: string): boolean => !shown.has(withoutMarker(text)) && !erasure.covers(text);
  let passages = [
    ...[...archive.lines].filter((line) => erasure.isStaleLine(line)),
    ...erasedFromMessages(archive, erasure),
    ...leftoverTexts(archive.repo, erasure),
  ].filter(isNews);

  // Any erasure destroys these, so they need finding only when there is no other reason for one.
  if (!entries.length && !evidence.length && !passages.length) {
    for await (const text of unreachableTexts(archive.repo))
      passages = passages.concat(linesOf(text).filter((line) => erasure.isStaleLine(line)));
  }
  const distinct = new Set(passages.map((text) => clip(text.trim(), LONGEST_PASSAGE)));
  return { entries, evidence, passages: [...distinct] };
}

/** Leaves out the commits whose entries and evidence are listed already. */
function erasedFromMessages({ steps }: Archive, erasure: Erasure): string[] {
  const scrub = messageScrubber(erasure);
  return [...steps.values()].flatMap(({ commit, revision }) => {
    const kept = new Set(linesOf(scrub(commit)));
    const lost = linesOf(commit.message).filter((line) => !kept.has(line) && !line.startsWith("Evidence: "));
    const isListed =
      revision.kind !== "edit" &&
      [...revision.added, ...revision.removed, revision.subject.replace(/^\w+: (Remove )?/, "")].some(
        (text) => erasure.covers(text),
      );
    return isListed ? [] : lost;
  });
}

function withoutMarker(line: string): string {
  return line.replace(LIST_MARKER, "").trim();
}
