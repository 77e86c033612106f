// Versions of a file share nearly all their bytes. A pack stores each as a delta: what to copy from another
// version, and what to insert. The format is in `git help format-pack`.

/** A run of whole lines in a file. `from` is where an older version has the same bytes, if it does. */
export type Run = { start: number; end: number; from?: number };

const NEWLINE = 10;
const NEARBY = 4096;
/** Past this many new lines, the versions have too little in common to go on looking. */
const MOST_NEW_LINES = 200;
const LONGEST_COPY = 0xffff;
const LONGEST_INSERT = 0x7f;

/** Follows a file from one version to the next. It keeps a copy, so the caller's buffer is free to be reused. */
export class Differ {
  #room: Buffer = Buffer.alloc(0);
  #last: Buffer = this.#room;

  /** Cuts `content` into the runs that the last version has too, and new ones. */
  runs(content: Buffer): Run[] {
    const runs = diffLines(this.#last, content);
    if (content.length > this.#room.length) this.#room = Buffer.allocUnsafe(2 * content.length);
    this.#last = this.#room.subarray(0, content.copy(this.#room));
    return runs;
  }

  /** The same, as a pack stores it. */
  delta(content: Buffer): Buffer {
    const parts: Buffer[] = [Buffer.from([...varint(this.#last.length), ...varint(content.length)])];
    for (const { start, end, from } of this.runs(content)) {
      const longest = from === undefined ? LONGEST_INSERT : LONGEST_COPY;
      for (let at = start; at < end; at += longest) {
        const size = Math.min(longest, end - at);
        if (from === undefined) parts.push(Buffer.from([size]), content.subarray(at, at + size));
        else parts.push(Buffer.from(copyInstruction(from + at - start, size)));
      }
    }
    return Buffer.concat(parts);
  }
}

/** It compares natively, so size costs little. */
function diffLines(base: Buffer, next: Buffer): Run[] {
  const runs: Run[] = [];
  for (let start = 0, from = 0, newLines = 0; start < next.length; ) {
    const same = commonLength(base, from, next, start);
    const sameEnd = same ? next.lastIndexOf(NEWLINE, start + same - 1) + 1 : 0;
    if (sameEnd > start) {
      runs.push({ start, end: sameEnd, from });
      from += sameEnd - start;
      start = sameEnd;
      continue;
    }
    const lineEnd = newLines < MOST_NEW_LINES ? next.indexOf(NEWLINE, start) + 1 : 0;
    // With the line break before it, the line can match only a whole line. A small edit needs no long search.
    const line = next.subarray(start - 1, lineEnd);
    const [near, far] = newLines < 4 ? [Math.max(from - 1, 0), from + NEARBY] : [0, base.length];
    const found = start && lineEnd ? base.subarray(near, far).indexOf(line) : -1;
    if (found >= 0) from = near + found + 1;
    else {
      runs.push({ start, end: lineEnd || next.length });
      start = lineEnd || next.length;
      newLines++;
    }
  }
  return runs;
}

function commonLength(a: Buffer, aStart: number, b: Buffer, bStart: number): number {
  const most = Math.min(a.length - aStart, b.length - bStart);
  let same = 0;
  for (let step = 1 << 16; step >= 64; step >>= 2) {
    const agrees = (): boolean =>
      a.compare(b, bStart + same, bStart + same + step, aStart + same, aStart + same + step) === 0;
    while (same + step <= most && agrees()) same += step;
  }
  while (same < most && a[aStart + same] === b[bStart + same]) same++;
  return same;
}

function copyInstruction(offset: number, size: number): number[] {
  // The first byte says that four bytes of offset and two of size follow.
  return [0xbf, offset, offset >> 8, offset >> 16, offset >> 24, size, size >> 8];
}

/** Seven bits to a byte, lowest first. The top bit says that more follow. */
export function varint(value: number): number[] {
  return value < 0x80 ? [value] : [0x80 | (value & 0x7f), ...varint(value >>> 7)];
}

/** Reads the numbers in a pack. */
export class Cursor {
  readonly bytes: Buffer;
  at: number;

  constructor(bytes: Buffer, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  byte(): number {
    return this.bytes[this.at++] as number;
  }

  take(length: number): Buffer {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  varint(): number {
    const byte = this.byte();
    return byte < 0x80 ? byte : (byte & 0x7f) + 0x80 * this.varint();
  }

  /** A number of which only the bytes that have their bit set in `present` were written. */
  sparse(present: number): number {
    let value = 0;
    for (let place = 0; present >> place; place++)
      if ((present >> place) & 1) value += this.byte() * 256 ** place;
    return value;
  }
}

export function applyDelta(base: Buffer, delta: Buffer, allocate: (size: number) => Buffer): Buffer {
  const cursor = new Cursor(delta);
  const baseSize = cursor.varint();
  const result = allocate(cursor.varint());
  let written = 0;
  while (cursor.at < delta.length) {
    const instruction = cursor.byte();
    if (instruction & 0x80) {
      const offset = cursor.sparse(instruction & 0xf);
      const size = cursor.sparse((instruction >> 4) & 7) || 0x10000;
      written += base.copy(result, written, offset, offset + size);
    } else written += cursor.take(instruction).copy(result, written);
  }
  if (baseSize !== base.length || written !== result.length) throw new Error("A git pack is damaged.");
  return result;
}
