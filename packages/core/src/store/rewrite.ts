import git from "isomorphic-git";
import { PROFILE } from "../documents/files.ts";
import { LEDGER } from "../documents/ledger.ts";
import type { Draft, Files } from "../repo/draft.ts";
import { type Commit, readCommit } from "../repo/history.ts";
import type { Repository } from "../repo/repository.ts";
import { storeStaged } from "../repo/sweep.ts";
import { findLeaf, type Leaf } from "../repo/trees.ts";
import { isOurs } from "./committed.ts";
import type { Erasure } from "./erasure.ts";
import type { Revision } from "./log.ts";

export type Step = { commit: Commit; revision: Revision };

/** Every commit that `tips` reach, each after its parents. */
export async function allCommits(repo: Repository, tips: Iterable<string>): Promise<Commit[]> {
  const ordered = new Map<string, Commit>();
  const stack: Commit[] = [];
  for (const tip of tips) {
    const { type, oid } = await peel(repo, tip);
    if (type === "commit") stack.push(await readCommit(repo, oid));
  }
  for (let commit = stack.at(-1); commit; commit = stack.at(-1)) {
    const unvisited = commit.parent.find((parent) => !ordered.has(parent));
    if (unvisited) stack.push(await readCommit(repo, unvisited));
    else ordered.set(commit.oid, stack.pop() as Commit);
  }
  return [...ordered.values()];
}

async function peel(repo: Repository, oid: string): Promise<{ type: string; oid: string }> {
  const stored = await git.readObject({ ...repo.objects.options, oid, format: "parsed" });
  return stored.type === "tag" && stored.format === "parsed" ? peel(repo, stored.object.object) : stored;
}

/** Writes each commit again without what is erased, and returns what each became. */
export async function rewrite(
  draft: Draft,
  steps: Step[],
  erasure: Erasure,
  tick: () => Promise<void>,
): Promise<Map<string, string>> {
  const { objects } = draft.repo;
  const became = new Map<string, string>();
  const cleaned = new Map<string, Leaf>();
  const cleaners = {
    [PROFILE]: (text: string) => erasure.fromProfile(text),
    [LEDGER]: (text: string) => erasure.fromLedgerText(text),
  };

  for (const { commit, revision } of steps) {
    const files: Files = {};
    for (const [path, clean] of Object.entries(cleaners)) {
      const leaf = await findLeaf(objects, commit.oid, path);
      if (!leaf) continue;
      if (!cleaned.has(leaf.oid)) {
        const text = (await objects.blob(leaf.oid)).toString();
        const rest = clean(text);
        cleaned.set(leaf.oid, rest === text ? leaf : { ...leaf, oid: objects.addBlob(Buffer.from(rest)) });
      }
      if (cleaned.get(leaf.oid)?.oid !== leaf.oid) files[path] = cleaned.get(leaf.oid);
    }
    const tree = Object.keys(files).length ? await draft.treeWith(commit.oid, files) : commit.tree;
    const parent = [...new Set(commit.parent.map((oid) => became.get(oid) ?? oid))];
    const message = erasure
      .fromMessage(commit.message, isOurs(commit))
      .replace(/\b[0-9a-f]{40}\b/g, (oid) => became.get(oid) ?? oid);

    const [onlyParent] = parent.length === 1 ? parent : [];
    if (onlyParent && existsOnlyFor(erasure, revision)) became.set(commit.oid, onlyParent);
    else if (tree !== commit.tree || message !== commit.message || parent.join() !== commit.parent.join()) {
      became.set(commit.oid, objects.addCommit({ ...commit, tree, parent, message }));
    }
    if (objects.staged.size >= 500) await storeStaged(draft.repo);
    await tick();
  }
  await storeStaged(draft.repo);
  return became;
}

function existsOnlyFor(erasure: Erasure, { kind, subject, added, removed }: Revision): boolean {
  if (kind === "propose" || kind === "reject") return erasure.mentions(subject.slice(kind.length + 2));
  const texts = [...added, ...removed];
  return (
    !["edit", "import", "init", "repair"].includes(kind) &&
    texts.length > 0 &&
    texts.every((text) => erasure.covers(text))
  );
}

/** What a ref that pointed at `oid` should point at now. An annotated tag is written again, unsigned. */
export async function retarget(
  repo: Repository,
  oid: string,
  became: Map<string, string>,
  erasure: Erasure,
): Promise<string> {
  const stored = await git.readObject({ ...repo.objects.options, oid, format: "content" });
  if (stored.type !== "tag") return became.get(oid) ?? oid;
  const tag = Buffer.from(stored.object as Uint8Array).toString();
  const [target, split] = [tag.slice("object ".length, "object ".length + 40), tag.indexOf("\n\n")];
  const next =
    tag.slice(0, split).replace(target, await retarget(repo, target, became, erasure)) +
    erasure.fromLines(tag.slice(split));
  return next === tag
    ? oid
    : repo.objects.add("tag", Buffer.from(next.replace(/-----BEGIN \w+ SIGNATURE[\s\S]*/, "")));
}
