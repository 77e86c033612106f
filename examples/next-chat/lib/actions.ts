"use server";

import type { ErrorCode, Soul, SoulError } from "git-soul";
import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { endSession, startSession } from "./auth";
import { currentSoul } from "./souls";

/** What went wrong, in words for the user. */
export type Problem = string | undefined;

/** A SoulError's own message is for a developer, and may hold the server's paths. */
const PROBLEMS: Partial<Record<ErrorCode, string>> = {
  NOT_FOUND: "That has been changed or removed already.",
  CONFLICT: "That clashes with another entry, or with a later change.",
  INVALID: "That text is empty, or past its last day.",
  TOO_LARGE: "That text is too long.",
};

async function change(edit: (soul: Soul) => Promise<unknown>): Promise<Problem> {
  const soul = await currentSoul();
  try {
    await edit(soul);
  } catch (error) {
    // Not `instanceof`, since each bundle has its own copy of the class.
    const problem = PROBLEMS[(error as SoulError).code];
    if (!problem) throw error;
    return problem;
  }
  refresh();
}

export const update = async (id: string, text: string) => change((soul) => soul.update(id, text));
export const pin = async (id: string) => change((soul) => soul.pin(id));
export const remove = async (id: string) => change((soul) => soul.remove(id));
export const erase = async (id: string) => change((soul) => soul.forget(id));
export const eraseAll = async () => change((soul) => soul.clear());
export const accept = async (id: string) => change((soul) => soul.accept(id));
export const reject = async (id: string) => change((soul) => soul.reject(id));
export const undo = async (commit: string) => change((soul) => soul.revert(commit));

export async function signIn(form: FormData): Promise<void> {
  const name = String(form.get("name") ?? "").trim();
  if (!name) return;
  await startSession(name);
  redirect("/");
}

export async function signOut(): Promise<void> {
  await endSession();
  redirect("/sign-in");
}
