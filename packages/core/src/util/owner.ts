import { randomUUID } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { hasCode } from "./errors.ts";

/** The process behind a lock or a journal. */
export type Owner = {
  /** Process ids mean something only inside one realm: one boot of one machine or container. */
  realm: string;
  pid: number;
  /** Tells a process from a later one that reuses its id. */
  started: string;
  /** Tells apart the threads, and the copies of this package, in one process. */
  instance: string;
};

let self: Owner | undefined;

export function thisProcess(): Owner {
  self ??= {
    realm: [
      hostname(),
      fromProc(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8").slice(0, 8)),
      fromProc(() => readlinkSync("/proc/self/ns/pid").replace(/\D/g, "")),
    ].join("/"),
    pid: process.pid,
    started: inspect(process.pid).started,
    instance: randomUUID().slice(0, 8),
  };
  return self;
}

/** Undefined when the owner is in another realm, where nothing can be proved about it. */
export function isAlive(owner: Owner | undefined): boolean | undefined {
  if (owner?.realm !== thisProcess().realm) return undefined;
  try {
    process.kill(owner.pid, 0);
  } catch (error) {
    if (hasCode(error, "ESRCH")) return false;
  }
  const { state, started } = inspect(owner.pid);
  return state !== "Z" && (!started || started === owner.started);
}

function inspect(pid: number): { state: string; started: string } {
  const status = fromProc(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const fields = status.slice(status.lastIndexOf(")") + 2).split(" ");
  return { state: fields[0] ?? "", started: fields[19] ?? "" };
}

function fromProc(look: () => string): string {
  try {
    return look();
  } catch {
    // Only Linux has /proc. Elsewhere the host name and process id have to do.
    return "";
  }
}
