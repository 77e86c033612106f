import { hash } from "node:crypto";
import { join } from "node:path";
import { crc32, deflateSync, inflateSync } from "node:zlib";
import { SoulError } from "../util/errors.ts";
import { type RepoPaths, writeDurably } from "../util/fs.ts";
import { applyDelta, Cursor, encodeDelta, varint } from "./delta.ts";
import { scratch } from "./intent.ts";
import type { ObjectType } from "./objects.ts";

// A pack holds many objects in one file, and its index says where each is. See `git help format-pack`.
// isomorphic-git takes several times as long to read an object, and writes packs with no deltas.

export type RawObject = { type: ObjectType; content: Buffer };

/** With a `base`, the data is a delta of that object. */
type Entry = { kind: number; data: Buffer; base?: string };

/** By their numbers in a pack. */
const TYPES = [undefined, "commit", "tree", "blob", "tag"] as const;
const DELTA_BY_OFFSET = 6;
const DELTA_BY_ID = 7;
const INDEX_HEADER = Buffer.from("ff744f6300000002", "hex");
/** In an index, the ids follow the header and 256 running counts. */
const IDS_OFFSET = 8 + 256 * 4;
/** Reading a version means applying every delta since the last whole one. */
const LONGEST_CHAIN = 100;
const LONGEST_UNCOMPRESSED = 512;

export function packFolder({ gitdir }: RepoPaths): string {
  return join(gitdir, "objects/pack");
}

/** A pack, in memory. */
export class Pack {
  /** The offset of each object, by id. */
  readonly offsets: Map<string, number> = new Map();
  readonly #ids = new Map<number, string>();
  /** They are small, and each is needed several times. */
  readonly #deltas = new Map<number, Entry>();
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

  /** `readBase` reads the object that this one is a delta of, if it is one. */
  read(oid: string, readBase: (oid: string) => RawObject): RawObject | undefined {
    const offset = this.offsets.get(oid);
    if (offset === undefined) return undefined;
    const entry = this.#deltas.get(offset) ?? this.#inflate(offset);
    if (!entry.base) return { type: TYPES[entry.kind] as ObjectType, content: entry.data };
    this.#deltas.set(offset, entry);
    const { type, content } = readBase(entry.base);
    return { type, content: applyDelta(content, entry.data) };
  }

  #inflate(offset: number): Entry {
    const cursor = new Cursor(this.#bytes, offset);
    const first = cursor.byte();
    const kind = (first >> 4) & 7;
    const size = (first & 0xf) + (first & 0x80 ? 16 * cursor.varint() : 0);
    let base: string | undefined;
    if (kind === DELTA_BY_OFFSET) base = this.#ids.get(offset - readDistance(cursor));
    if (kind === DELTA_BY_ID) base = cursor.take(20).toString("hex");
    return { kind, base, data: inflateSync(this.#bytes.subarray(cursor.at), { chunkSize: size + 64 }) };
  }
}

/** Collects objects into one new pack, in which each version of a file is a delta of the one before. */
export class PackWriter {
  readonly #entries: { oid: string; offset: number; bytes: Buffer }[] = [];
  readonly #lastVersions = new Map<string, { content: Buffer; offset: number; chain: number }>();
  /** It starts with the size of the header. */
  #size = 12;

  add(oid: string, { type, content }: RawObject, path: string): void {
    const offset = this.#size;
    const last = type === "blob" ? this.#lastVersions.get(path) : undefined;
    const base = last && last.chain < LONGEST_CHAIN ? last : undefined;
    const bytes = base
      ? packEntry(DELTA_BY_OFFSET, encodeDelta(base.content, content), encodeDistance(offset - base.offset))
      : packEntry(TYPES.indexOf(type), content);
    if (type === "blob") this.#lastVersions.set(path, { content, offset, chain: base ? base.chain + 1 : 0 });
    this.#entries.push({ oid, offset, bytes });
    this.#size += bytes.length;
  }

  /** Stores the pack durably, if it has anything, and returns its name. */
  async save(place: RepoPaths): Promise<string | undefined> {
    const entries = this.#entries;
    if (!entries.length) return undefined;
    const header = [Buffer.from("PACK"), words([2, entries.length])];
    const pack = withChecksum([...header, ...entries.map(({ bytes }) => bytes)]);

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
      words(sorted.map(({ bytes }) => crc32(bytes))),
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
