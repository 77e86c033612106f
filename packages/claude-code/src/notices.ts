/** Errors and messages as lines for the user's terminal, each once. */
export function describe(notices: unknown[]): string {
  const lines = notices.map((notice) => {
    const message = notice instanceof Error ? notice.message : String(notice);
    return `git-soul: ${message.replace(/[\p{Cc}\p{Bidi_Control}]+/gu, " ")}`;
  });
  return [...new Set(lines)].join("\n");
}
