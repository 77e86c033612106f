import { dirname, join } from "node:path";
import { SoulError } from "../util/errors.ts";
import { ifExists, type RepoPaths, read, sameBytes, within } from "../util/fs.ts";
import { Busy } from "./busy.ts";
import type { Draft } from "./draft.ts";
import { blobId } from "./encode.ts";
import { scratch } from "./intent.ts";
import { diffTrees, findLeaf, type LeafChange, treeOf } from "./trees.ts";

/** A file that a transaction changes, with what the working tree has and what it should have. */
export type Update = LeafChange & { have?: Buffer; want?: Buffer; mode?: number };

export async function planCheckout(draft: Draft): Promise<Update[]> {
  const { objects } = draft.repo;
  const changes = await diffTrees(
    objects,
    await treeOf(objects, draft.base),
    await treeOf(objects, draft.tip),
  );
  // A change can undo a hand edit, leaving HEAD as it was but not the working file.
  for (const path of draft.touched) {
    if (changes.some((change) => change.path === path)) continue;
    const leaf = await findLeaf(objects, draft.tip, path);
    changes.push({ path, before: leaf, after: leaf });
  }

  const updates: Update[] = [];
  for (const change of changes) {
    const mode = checkPath(draft.repo, change);
    const wasSeen = draft.seen.has(change.path);
    const have = draft.readWorking(change.path);
    const isUncommitted = ![undefined, change.before?.oid, change.after?.oid].includes(blobId(have));
    if (isUncommitted && !wasSeen)
      throw new Busy(`${change.path} has uncommitted changes. Commit or stash them.`);
    updates.push({ ...change, have, want: change.after && (await objects.blob(change.after.oid)), mode });
  }
  return updates;
}

/** Returns the file's present permissions. A remote chooses these paths, so none may lead out of the folder. */
function checkPath({ fs, dir }: RepoPaths, { path, before, after }: LeafChange): number | undefined {
  const names = path.split("/");
  const steps = names.map((_, depth) =>
    fs.lstatSync(join(dir, ...names.slice(0, depth + 1)), { throwIfNoEntry: false }),
  );
  const isPlain =
    !names.some((name) => /^(\.{0,2}|\.git[. ]*|git~1)$|\\/i.test(name)) &&
    !steps.some((step) => step?.isSymbolicLink()) &&
    [before, after].every((leaf) => !leaf || leaf.mode.startsWith("100"));
  if (isPlain) return steps.at(-1)?.mode;
  throw new SoulError(
    "UNSUPPORTED",
    `${path} is a link or not a plain file, and git-soul won't write it. Replace it with a plain file.`,
  );
}

/** Writes the new contents to scratch files, and returns their paths for flushing. */
export function prepareFiles(draft: Draft, updates: Update[]): string[] {
  const { fs, stateDir, objects } = draft.repo;
  return updates.flatMap(({ path, before, after, have, want, mode }, number) => {
    const written: string[] = [];
    const oid = blobId(have);
    if (have && oid && oid !== before?.oid && !objects.staged.has(oid)) {
      const copy = join(stateDir, "rescued", `${oid.slice(0, 8)}-${path.replaceAll("/", "-")}`);
      within(fs, dirname(copy), () => fs.writeFileSync(copy, have, { mode: 0o600 }));
      written.push(copy, dirname(copy));
    }
    if (!want) return written;
    const next = scratch(draft.repo, `new-${number}`);
    fs.writeFileSync(next, want, { mode: after?.mode === "100755" ? 0o777 : 0o666 });
    if (mode && before?.mode === after?.mode) fs.chmodSync(next, mode & 0o777);
    return [...written, next];
  });
}

/** Swaps the prepared files in, keeping a link to each old one for undoing. */
export function replaceFiles(place: RepoPaths, updates: Update[]): void {
  const { fs, dir } = place;
  for (const [number, { path, have, want }] of updates.entries()) {
    const [working, old] = [join(dir, path), scratch(place, `old-${number}`)];
    const checkUnchanged = (file: string): void => {
      if (!sameBytes(read(fs, file), have)) throw new Busy(`${path} keeps changing.`);
    };
    checkUnchanged(working);
    ifExists(() => fs.linkSync(working, old));
    if (want) within(fs, dirname(working), () => fs.renameSync(scratch(place, `new-${number}`), working));
    else ifExists(() => fs.unlinkSync(working));
    // An editor that saved in the meantime wrote to the old file, which the undo puts back.
    checkUnchanged(old);
  }
}
