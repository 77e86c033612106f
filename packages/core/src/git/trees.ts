import type { TreeEntry } from "isomorphic-git";
import type { Objects } from "./objects.ts";

/** A file in a tree. */
export type Leaf = { oid: string; mode: string };
export type LeafChange = { path: string; before?: Leaf; after?: Leaf };

export async function treeOf(objects: Objects, commit: string | undefined): Promise<string | undefined> {
  return commit && (await objects.commit(commit)).tree;
}

export async function findLeaf(
  objects: Objects,
  commit: string | undefined,
  path: string,
): Promise<Leaf | undefined> {
  let entry: TreeEntry | undefined;
  let tree = await treeOf(objects, commit);
  for (const name of path.split("/")) {
    entry = tree ? (await objects.tree(tree)).find((child) => child.path === name) : undefined;
    tree = entry?.type === "tree" ? entry.oid : undefined;
  }
  return entry?.type === "blob" ? entry : undefined;
}

export async function readFileAt(
  objects: Objects,
  commit: string | undefined,
  path: string,
): Promise<Buffer | undefined> {
  const leaf = await findLeaf(objects, commit, path);
  return leaf && objects.blob(leaf.oid);
}

/** The entries of `tree` with the file at `path` set, or removed if `leaf` is undefined. */
export async function withLeaf(
  objects: Objects,
  entries: TreeEntry[],
  path: string,
  leaf?: Leaf,
): Promise<TreeEntry[]> {
  const [name = "", ...rest] = path.split("/");
  const others = entries.filter((entry) => entry.path !== name);
  if (!rest.length)
    return leaf ? [...others, { path: name, type: "blob", oid: leaf.oid, mode: leaf.mode }] : others;
  const folder = entries.find((entry) => entry.path === name && entry.type === "tree");
  const children = await withLeaf(
    objects,
    folder ? await objects.tree(folder.oid) : [],
    rest.join("/"),
    leaf,
  );
  if (!children.length) return others;
  return [...others, { path: name, type: "tree", oid: objects.addTree(children), mode: "040000" }];
}

/** The files that differ between two trees. */
export async function diffTrees(
  objects: Objects,
  from?: string,
  to?: string,
  prefix = "",
): Promise<LeafChange[]> {
  if (from === to) return [];
  const byName = async (tree?: string): Promise<Map<string, TreeEntry>> =>
    new Map((tree ? await objects.tree(tree) : []).map((entry) => [entry.path, entry]));
  const folder = (entry?: TreeEntry): string | undefined => (entry?.type === "tree" ? entry.oid : undefined);
  const file = (entry?: TreeEntry): Leaf | undefined => (entry?.type === "tree" ? undefined : entry);

  const [old, current] = [await byName(from), await byName(to)];
  const changes: LeafChange[] = [];
  for (const name of new Set([...old.keys(), ...current.keys()])) {
    const [before, after] = [file(old.get(name)), file(current.get(name))];
    if (before?.oid !== after?.oid || before?.mode !== after?.mode)
      changes.push({ path: prefix + name, before, after });
    changes.push(
      ...(await diffTrees(objects, folder(old.get(name)), folder(current.get(name)), `${prefix}${name}/`)),
    );
  }
  return changes;
}
