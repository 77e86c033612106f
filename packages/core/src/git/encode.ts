import { hash } from "node:crypto";
import type { CommitObject, TreeEntry } from "isomorphic-git";

// isomorphic-git's own writers take about 1 ms an object, and store each in place with no fsync.

export type ObjectType = "blob" | "tree" | "commit" | "tag";
export type Person = CommitObject["author"];

export function wrap(type: ObjectType, content: Uint8Array): { oid: string; wrapped: Buffer } {
  const wrapped = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
  return { oid: hash("sha1", wrapped), wrapped };
}

export function blobId(content: Buffer | undefined): string | undefined {
  return content && wrap("blob", content).oid;
}

export function encodeTree(entries: TreeEntry[]): Buffer {
  const sortKey = ({ path, type }: TreeEntry): Buffer => Buffer.from(type === "tree" ? `${path}/` : path);
  return Buffer.concat(
    entries
      .toSorted((a, b) => Buffer.compare(sortKey(a), sortKey(b)))
      .flatMap(({ mode, path, oid }) => [
        Buffer.from(`${mode.replace(/^0/, "")} ${path}\0`),
        Buffer.from(oid, "hex"),
      ]),
  );
}

export function encodeCommit({ tree, parent, author, committer, message }: CommitObject): Buffer {
  const parents = parent.map((oid) => `parent ${oid}\n`).join("");
  return Buffer.from(
    `tree ${tree}\n${parents}author ${signature(author)}\ncommitter ${signature(committer)}\n\n${message}`,
  );
}

export function signature({ name, email, timestamp, timezoneOffset }: Person): string {
  const clean = (text: string): string => text.replace(/[<>\p{Cc}]/gu, "").trim();
  const minutes = Math.abs(timezoneOffset);
  const zone = String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, "0");
  return `${clean(name)} <${clean(email)}> ${timestamp} ${timezoneOffset > 0 ? "-" : "+"}${zone}`;
}

export function signedNow(name: string, email: string): Person {
  const now = new Date();
  return {
    name,
    email,
    timestamp: Math.floor(now.getTime() / 1000),
    timezoneOffset: now.getTimezoneOffset(),
  };
}
