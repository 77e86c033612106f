// Which project a folder is in. A hook asks at every start, so `placeOf` reads git's files and doesn't run it.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { CLIENTS } from "./clients/index.ts";

export type Place = {
  /** The name under which a soul keeps what it knows of the project. */
  project?: string;
  /** The soul that the project tracks, which is only read. */
  base?: string;
};

/** The home folder and the agents' own folders are no project. Nor does a soul inside a project serve any other. */
export function placeOf(folder: string, soulDir: string): Place {
  const [home, soul, start] = [homedir(), soulDir, folder].map(realPath) as [string, string, string];
  const root = repositoryAbove(start, home) ?? start;
  const isAgents = CLIENTS.some((client) => isWithin(realPath(client.folder()), root));
  if (isAgents || isWithin(root, home) || isWithin(root, soul)) return {};

  const gitdir = commonGitdir(root);
  const origin = gitdir && originOf(gitdir);
  // A worktree goes by the folder that it was made from.
  const main = gitdir?.endsWith(`${sep}.git`) ? dirname(gitdir) : root;
  const base = join(root, ".soul");
  return {
    project: origin ? remoteName(origin, main) : folderName(main),
    base: liesInProject(base) && isOwnFiles(base) ? base : undefined,
  };
}

/** Whether the project around a soul tracks its files, so that nothing personal may be written there. */
export function isTeamSoul(dir: string): boolean {
  return liesInProject(dir) && Boolean(spawnSync("git", ["ls-files"], { cwd: dir }).stdout?.length);
}

function liesInProject(dir: string): boolean {
  const has = (name: string): boolean => fs.existsSync(join(dir, name));
  return has("../.git") && !has(".git") && (has("SOUL.md") || has("spark.toml"));
}

/** A link in a clone could have any file on this machine sent to the model, and anyone can put a project in /tmp. */
function isOwnFiles(dir: string): boolean {
  const files = ["", "SOUL.md", "spark.toml"].flatMap(
    (name) => fs.lstatSync(join(dir, name), { throwIfNoEntry: false }) ?? [],
  );
  return files.every((file) => !file.isSymbolicLink() && file.uid === (process.getuid?.() ?? file.uid));
}

export function originOf(gitdir: string): string | undefined {
  const section = /^\s*\[remote\s+"origin"\](.*(?:\r?\n(?!\s*\[).*)*)/im.exec(
    readFile(join(gitdir, "config")),
  );
  const [, quoted, bare] = /^\s*url\s*=\s*(?:"(.*)"|([^#;\r\n]*))/im.exec(section?.[1] ?? "") ?? [];
  return (quoted ?? bare)?.trim().replaceAll("\\\\", "\\") || undefined;
}

/** The same for every way of writing a remote's address, and with no credentials. A path starts at `from`. */
export function remoteName(address: string, from: string): string {
  const url = /^[\w+.-]+:\/\/(?:[^/]*@)?([^/]+?)(?::\d*)?\/([^?#]*)/;
  const scp = /^(?:[^/]*@)?([^/:\\]{2,}):(.*)/;
  const [, host, path = ""] = url.exec(address) ?? scp.exec(address) ?? [];
  if (!host || address.startsWith("file://"))
    return folderName(resolve(from, address.replace("file://", "")));
  return `${host}/${path.replace(/^\/+|(?:\.git)?\/*$/g, "")}`.toLowerCase();
}

/** From the home folder, so that a person's machines agree. */
function folderName(folder: string): string {
  const home = realPath(homedir());
  const path = realPath(folder).replace(/[\\/]?\.git$/, "");
  return (isWithin(home, path) ? join("~", relative(home, path)) : path).replaceAll(sep, "/");
}

/** It stops short of the home folder, which may be a repository of dotfiles. */
function repositoryAbove(folder: string, home: string): string | undefined {
  if (folder === home || folder === dirname(folder)) return undefined;
  return fs.existsSync(join(folder, ".git")) ? folder : repositoryAbove(dirname(folder), home);
}

/** In a worktree or a submodule, `.git` is a file that names the folder. */
function commonGitdir(root: string): string | undefined {
  const dotGit = join(root, ".git");
  if (!fs.existsSync(dotGit)) return undefined;
  const gitdir = resolve(root, /^gitdir: (.*)/.exec(readFile(dotGit))?.[1] ?? dotGit);
  return resolve(gitdir, readFile(join(gitdir, "commondir")).trim());
}

function readFile(path: string): string {
  return fs.existsSync(path) && fs.statSync(path).isFile() ? fs.readFileSync(path, "utf8") : "";
}

function realPath(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  const parent = dirname(resolve(path));
  return parent === path ? path : join(realPath(parent), relative(parent, path));
}

function isWithin(parent: string, path: string): boolean {
  const way = relative(parent, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
