/** One value for the whole server. Next.js runs a module again for each bundle, and after each edit. */
export function once<T>(name: string, create: () => T): T {
  const shared = globalThis as Record<symbol, T>;
  const key = Symbol.for(`next-chat.${name}`);
  shared[key] ??= create();
  return shared[key];
}
