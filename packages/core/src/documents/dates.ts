export type DateKey = "created" | "modified";

/** A leading block between two `---` lines: its opening line, its content and its closing line. */
export const FENCED_START: RegExp =
  /^(\uFEFF?---\w*[ \t]*(?:\r\n|\r(?!\n)|\n))((?:[^\r\n]*(?:\r\n|\r(?!\n)|\n))*?)(---[ \t]*)(?=[\r\n]|$)/;

const dateField = (key: DateKey): RegExp =>
  new RegExp(`^(${key}:[ \\t]*["']?)(\\d{4}-\\d\\d-\\d\\d[^\\s"']*)`, "m");

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

export function readDate(profile: string, key: DateKey): string | undefined {
  return dateField(key).exec(FENCED_START.exec(profile)?.[0] ?? "")?.[2];
}

/** Sets the date where the front matter has one, and never adds it. */
export function writeDate(profile: string, key: DateKey, date: string): string {
  return profile.replace(FENCED_START, (frontMatter) => frontMatter.replace(dateField(key), `$1${date}`));
}

/** The profile as a model sees it. Other front matter stays, since persona files often keep a name there. */
export function withoutDates(profile: string): string {
  return profile.replace(FENCED_START, (_, open: string, fields: string, close: string) => {
    const others = fields.replace(/^(created|modified):.*(\r\n|\r|\n)/gm, "");
    return others.trim() ? open + others + close : "";
  });
}
