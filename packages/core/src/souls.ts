import { hash } from "node:crypto";
import { join } from "node:path";
import pLimit from "p-limit";
import type { RemoteOptions } from "./git/index.ts";
import { checkOptions, type SoulOptions, type Tenancy } from "./options.ts";
import { durable, Soul } from "./soul.ts";
import type { Revision } from "./store/log.ts";
import { SoulError, warnTo } from "./util/errors.ts";
import { type Fs, type RepoPaths, repoPaths } from "./util/fs.ts";

const DEFAULT_MAX_OPEN = 1000;
const DEFAULT_MAX_REFLECTIONS = 8;

export type SoulsOptions = Omit<SoulOptions, "remote" | "onChange" | "onWarning"> & {
  /** Gives each user a remote of their own. `key` stands for the id, and is safe in a URL. */
  remote?: (userId: string, key: string) => RemoteOptions | undefined | Promise<RemoteOptions | undefined>;
  /** Beyond this many, the least recently used soul is closed, which ends its sessions. The default is 1,000. */
  maxOpen?: number;
  /** How many reflections run at once. The default is 8. */
  maxReflections?: number;
  onChange?: (change: Revision, userId: string) => unknown;
  onWarning?: (warning: SoulError, userId: string) => void;
};

/** One user's soul. The soul holds this as its host, so it lasts exactly as long as any handle does. */
type Tenant = Tenancy & { soul?: Promise<Soul>; dir: string; isOpen?: boolean; deletion: AbortController };

/** Opens a folder that holds one repository for each user. */
export async function openSouls(root: string, options: SoulsOptions = {}): Promise<Souls> {
  checkOptions(root, options);
  const { remote, maxOpen = DEFAULT_MAX_OPEN, maxReflections = DEFAULT_MAX_REFLECTIONS } = options;
  if (remote !== undefined && typeof remote !== "function") {
    throw new SoulError(
      "INVALID",
      "Users can't share a remote. Give a function: (userId, key) => ({ url }).",
    );
  }
  if (![maxOpen, maxReflections].every((most) => Number.isInteger(most) && most > 0))
    throw new SoulError("INVALID", "maxOpen and maxReflections must be whole numbers above zero.");
  return new Souls(repoPaths(root, options.fs), options, pLimit(maxReflections));
}

/** The souls of an app's users. */
export class Souls {
  readonly #root: RepoPaths;
  readonly #options: SoulsOptions;
  readonly #limit: Tenancy["limit"];
  /** Least recently used first. */
  readonly #open = new Set<Tenant>();
  /** Closed souls too, while anything holds them, so that a user never has two and `delete` reaches them all. */
  readonly #known = new Map<string, WeakRef<Tenant>>();
  readonly #collected = new FinalizationRegistry<string>((id) => this.#find(id) ?? this.#known.delete(id));
  readonly #deleting = new Map<string, Promise<void>>();

  constructor(root: RepoPaths, options: SoulsOptions, limit: Tenancy["limit"]) {
    this.#root = root;
    this.#options = options;
    this.#limit = limit;
  }

  /** The user's soul, which is created if there is none. Call it for each request: it is cheap. */
  async get(userId: string): Promise<Soul> {
    checkId(userId);
    while (this.#deleting.has(userId)) await Promise.allSettled([this.#deleting.get(userId)]);
    const known = this.#find(userId);
    const tenant = known && !this.#isDeleted(known) ? known : this.#admit(userId);
    this.#open.delete(tenant);
    this.#open.add(tenant);
    if (this.#open.size > (this.#options.maxOpen ?? DEFAULT_MAX_OPEN)) {
      void this.#close(this.#open.values().next().value);
    }
    tenant.soul ??= this.#openSoul(userId, tenant).catch((error) => {
      tenant.soul = undefined;
      throw error;
    });
    return tenant.soul;
  }

  /**
   * Removes the user's repository and conversations. Work in flight is dropped, and old handles stop working.
   * Git can't delete a remote: `remote` names the one to delete on the server, or the next `get` clones it again.
   */
  async delete(userId: string): Promise<{ remote?: string }> {
    checkId(userId);
    const deleting =
      this.#deleting.get(userId) ?? this.#remove(userId).finally(() => this.#deleting.delete(userId));
    this.#deleting.set(userId, deleting);
    await deleting;
    const remote = await this.#options.remote?.(userId, keyOf(userId));
    return remote ? { remote: (await durable()).publicUrl(remote.url) } : {};
  }

  /** Ends every session, and waits for all reflections and pushes. */
  async close(): Promise<void> {
    const closing = Array.from(this.#known.values(), (held) => this.#close(held.deref()));
    await Promise.allSettled([...closing, ...this.#deleting.values()]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #find(userId: string): Tenant | undefined {
    return this.#known.get(userId)?.deref();
  }

  #admit(userId: string): Tenant {
    const deletion = new AbortController();
    const tenant = { limit: this.#limit, deleted: deletion.signal, deletion, dir: this.#dirOf(userId) };
    this.#known.set(userId, new WeakRef(tenant));
    this.#collected.register(tenant, userId);
    return tenant;
  }

  async #openSoul(userId: string, tenant: Tenant): Promise<Soul> {
    const { remote, onChange, onWarning, environment = false, ...options } = this.#options;
    const warn = warnTo(onWarning && ((warning) => onWarning(warning, userId)));
    const own: SoulOptions = {
      fs: this.#filesOf(tenant),
      remote: await remote?.(userId, keyOf(userId)),
      onChange: onChange && ((change) => onChange(change, userId)),
      onWarning: (warning) => tenant.deleted.aborted || warn(warning),
    };
    const soul = await Soul.open(tenant.dir, { ...options, environment, ...own }, tenant);
    tenant.isOpen = true;
    return soul;
  }

  /** Another process, or another `openSouls` on this root, may have deleted the user. */
  #isDeleted(tenant: Tenant): boolean {
    if (tenant.isOpen && !this.#root.fs.existsSync(tenant.dir)) {
      tenant.deletion.abort(deletedError());
      this.#open.delete(tenant);
    }
    return tenant.deleted.aborted;
  }

  /** The files, until the user is deleted. Then every call throws, so no work in flight can bring the folder back. */
  #filesOf(tenant: Tenant): Fs {
    const { fs } = this.#root;
    const view = Object.create(fs);
    const refuse = (): void => tenant.deleted.throwIfAborted();
    const mkdirSync: Fs["mkdirSync"] = (path, options) => {
      if (this.#isDeleted(tenant)) refuse();
      return fs.mkdirSync(path, options) as never;
    };
    Object.defineProperty(view, "mkdirSync", { value: mkdirSync, writable: true });
    tenant.deleted.addEventListener("abort", () => {
      for (const name in fs) {
        if (/(?<!close|mkdir)Sync$/.test(name))
          Object.defineProperty(view, name, { value: refuse, writable: true });
      }
    });
    return view;
  }

  async #close(tenant: Tenant | undefined): Promise<void> {
    if (tenant) this.#open.delete(tenant);
    // A failure to open has gone to whoever called `get`.
    const soul = await tenant?.soul?.catch(() => undefined);
    await soul?.close().catch(soul.warn);
  }

  async #remove(userId: string): Promise<void> {
    const tenant = this.#find(userId);
    this.#known.delete(userId);
    tenant?.deletion.abort(deletedError());
    await this.#close(tenant);
    this.#root.fs.rmSync(this.#dirOf(userId), { recursive: true, force: true, maxRetries: 3 });
  }

  #dirOf(userId: string): string {
    return join(this.#root.dir, keyOf(userId));
  }
}

function deletedError(): SoulError {
  return new SoulError("NOT_FOUND", "This user's soul has been deleted.");
}

function checkId(userId: unknown): void {
  if (typeof userId !== "string" || !userId)
    throw new SoulError("INVALID", "A user id must be a non-empty string. There is no shared default soul.");
}

/** Hashed as UTF-16, because UTF-8 would make all lone surrogates alike. */
function keyOf(userId: string): string {
  return hash("sha256", Buffer.from(userId, "utf16le")).slice(0, 32);
}
