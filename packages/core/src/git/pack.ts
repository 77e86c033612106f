import { hash } from "node:crypto";
import { join } from "node:path";
import { crc32, deflateSync, inflateSync } from "node:zlib";
import { SoulError } from "../util/errors.ts";
import { type RepoPaths, writeDurably } from "../util/fs.ts";
import { Cursor, Differ, varint } from "./delta.ts";
import { scratch } from "./intent.ts";
import type { ObjectType } from "./objects.ts";

// A pack holds many objects in one file, and its index says where each is. See `git help format-pack`.
// isomorphic-git takes several times as long to read an object, and writes packs with no deltas.

export type RawObject = { type: ObjectType; content: Buffer };

/** An object as it is stored: whole, or as a `delta` of the object `base`. */
export type Stored = RawObject | { base: string; delta: Buffer };

/** By their numbers in a pack. */
const TYPES = [undefined, "commit", "tree", "blob", "tag"] as const;
const DELTA_BY_OFFSET = 6;
const DELTA_BY_ID = 7;
const HEADER_SIZE = 12;
const INDEX_HEADER = Buffer.from("ff744f6300000002", "hex");
/** In an index, the ids follow the header and 256 running counts. */
const IDS_OFFSET = 8 + 256 * 4;
/** Reading a version means applying every delta since the last whole one. */
const LONGEST_CHAIN = 100;
const LONGEST_UNCOMPRESSED = 1024;

export function packFolder({ gitdir }: RepoPaths): string {
  return join(gitdir, "objects/pack");
}

/** A pack, in memory. */
export class Pack {
  /** The offset of each object, by id. */
  readonly offsets: Map<string, number> = new Map();
  readonly #ids = new Map<number, string>();
  readonly #bytes: Buffer;

  constructor(index: Buffer, bytes: Buffer) {
    if (!index.subarray(0, 8).equals(INDEX_HEADER))
      throw new SoulError("UNSUPPORTED", "A git pack has an old or damaged index. Run `git repack -a -d`.");
    this.#bytes = bytes;
    const count = index.readUInt32BE(IDS_OFFSET - 4);
    for (let n = 0; n < count; n++) {
      const oid = index.toString("hex", IDS_OFFSET + 20 * n, IDS_OFFSET + 20 * (n + 1));
      // The offsets follow the ids and their checksums.
      const offset = index.readUInt32BE(IDS_OFFSET + 24 * count + 4 * n);
      this.offsets.set(oid, offset);
      this.#ids.set(offset, oid);
    }
  }

  read(oid: string): Stored | undefined {
    const offset = this.offsets.get(oid);
    if (offset === undefined) return undefined;
    const cursor = new Cursor(this.#bytes, offset);
    const first = cursor.byte();
    const kind = (first >> 4) & 7;
    const size = (first & 0xf) + (first & 0x80 ? 16 * cursor.varint() : 0);
    let base: string | undefined;
    if (kind === DELTA_BY_OFFSET) base = this.#ids.get(offset - readDistance(cursor));
    if (kind === DELTA_BY_ID) base = cursor.take(20).toString("hex");
    const data = inflateSync(this.#bytes.subarray(cursor.at), { chunkSize: size + 64 });
    return base ? { base, delta: data } : { type: TYPES[kind] as ObjectType, content: data };
  }
}

/** Collects objects into one new pack, in which each version of a file is a delta of the one before. */
export class PackWriter {
  readonly #entries: { oid: string; offset: number; checksum: number }[] = [];
  readonly #files = new Map<string, { differ: Differ; offset: number; versions: number }>();
  #bytes = Buffer.alloc(HEADER_SIZE);
  #size = HEADER_SIZE;

  add(oid: string, object: RawObject, path: string): void {
    const bytes =
      object.type === "blob"
        ? this.#version(path, object.content)
        : packEntry(TYPES.indexOf(object.type), object.content);
    const end = this.#size + bytes.length;
    if (end > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * end);
    this.#bytes.set(bytes, this.#size);
    this.#entries.push({ oid, offset: this.#size, checksum: crc32(bytes) });
    this.#size = end;
  }

  #version(path: string, content: Buffer): Buffer {
    const { differ = new Differ(), offset = 0, versions = 0 } = this.#files.get(path) ?? {};
    this.#files.set(path, { differ, offset: this.#size, versions: versions + 1 });
    if (versions % LONGEST_CHAIN)
      return packEntry(DELTA_BY_OFFSET, differ.delta(content), encodeDistance(this.#size - offset));
    differ.runs(content);
    return packEntry(TYPES.indexOf("blob"), content);
  }

  /** Stores the pack durably, if it has anything, and returns its name. */
  async save(place: RepoPaths): Promise<string | undefined> {
    const entries = this.#entries;
    if (!entries.length) return undefined;
    const header = [Buffer.from("PACK"), words([2, entries.length])];
    const pack = withChecksum([...header, this.#bytes.subarray(HEADER_SIZE, this.#size)]);

    const sorted = entries.toSorted((a, b) => (a.oid < b.oid ? -1 : 1));
    const ids = Buffer.from(sorted.map(({ oid }) => oid).join(""), "hex");
    let count = 0;
    const runningCounts = Array.from({ length: 256 }, (_, firstByte) => {
      while (ids[count * 20] === firstByte) count++;
      return count;
    });
    const index = withChecksum([
      INDEX_HEADER,
      words(runningCounts),
      ids,
      words(sorted.map(({ checksum }) => checksum)),
      words(sorted.map(({ offset }) => offset)),
      pack.subarray(-20),
    ]);

    const name = `pack-${pack.subarray(-20).toString("hex")}`;
    const options = { draft: scratch(place, "new-pack"), mode: 0o666 };
    // Git finds a pack by its index, so that comes second.
    await writeDurably(place.fs, join(packFolder(place), `${name}.pack`), pack, options);
    await writeDurably(place.fs, join(packFolder(place), `${name}.idx`), index, options);
    return name;
  }
}

function packEntry(kind: number, data: Buffer, distance: number[] = []): Buffer {
  const [low, high] = [data.length & 0xf, data.length >>> 4];
  const header = high ? [0x80 | (kind << 4) | low, ...varint(high)] : [(kind << 4) | low];
  if (data.length > LONGEST_UNCOMPRESSED)
    return Buffer.concat([Buffer.from([...header, ...distance]), deflateSync(data, { level: 1 })]);

  // Setting zlib up takes longer than all else that is done with a small object, and saves few bytes.
  // So this writes a zlib stream of one uncompressed block: its length, the same inverted, and a checksum.
  const { length } = data;
  const start = header.concat(distance, [0x78, 0x01, 0x01, length, length >> 8, ~length, ~length >> 8]);
  const bytes = Buffer.allocUnsafe(start.length + length + 4);
  bytes.set(start);
  bytes.set(data, start.length);
  bytes.writeInt32BE(adler32(data), start.length + length);
  return bytes;
}

function adler32(data: Buffer): number {
  let [low, high] = [1, 0];
  for (let at = 0; at < data.length; at++) {
    low += data[at] as number;
    high += low;
  }
  return ((high % 65521) << 16) | (low % 65521);
}

/** How far back a delta's base is. Unlike a varint, it has the highest bits first, and no two spellings. */
function encodeDistance(distance: number): number[] {
  const bytes = [distance & 0x7f];
  for (let rest = distance >>> 7; rest; rest >>>= 7) bytes.unshift(0x80 | (--rest & 0x7f));
  return bytes;
}

function readDistance(cursor: Cursor): number {
  for (let distance = 0; ; distance = (distance + 1) * 0x80) {
    const byte = cursor.byte();
    distance += byte & 0x7f;
    if (byte < 0x80) return distance;
  }
}

function words(numbers: number[]): Buffer {
  const bytes = Buffer.alloc(4 * numbers.length);
  for (const [n, number] of numbers.entries()) bytes.writeUInt32BE(number, 4 * n);
  return bytes;
}

function withChecksum(parts: Buffer[]): Buffer {
  const bytes = Buffer.concat(parts);
  return Buffer.concat([bytes, hash("sha1", bytes, "buffer")]);
}
