// A DEMO SIGN-IN: it has no passwords, so anyone can be anyone. Replace this file with your own.
import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { once } from "./once";

const COOKIE = "next-chat-session";

/** The browser holds a random token, and only the server knows whose it is. */
const users = once("users", () => new Map<string, string>());

export async function currentUser(): Promise<string | undefined> {
  return users.get((await cookies()).get(COOKIE)?.value ?? "");
}

export async function requireUser(): Promise<string> {
  return (await currentUser()) ?? redirect("/sign-in");
}

export async function startSession(user: string): Promise<void> {
  const token = crypto.randomUUID();
  users.set(token, user);
  (await cookies()).set(COOKIE, token, { httpOnly: true, sameSite: "lax" });
}

export async function endSession(): Promise<void> {
  const jar = await cookies();
  users.delete(jar.get(COOKIE)?.value ?? "");
  jar.delete(COOKIE);
}
