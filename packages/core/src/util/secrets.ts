import { rules } from "@secretlint/secretlint-rule-preset-recommend";

const REDACTED = "[redacted]";

/** Common shapes that secretlint's rules miss. Where there is a group, it is the secret. */
const MORE_SHAPES = [
  /\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/dg,
  /\bAIza[\w-]{30,}/dg,
  /\b(?:sk|rk)[-_](?=[\w-]{0,200}(?:\d|[a-z][A-Z]))[\w-]{20,}/dg,
  /\b(?:gh[pousr]_|github_pat_|glpat-|hf_|npm_|pypi-|gsk_|xai-|whsec_|dop_v1_|ya29\.|GOCSPX-|xox[a-z]-)(?=[\w.-]{0,200}[\dA-Z])[\w.-]{20,}/dg,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/dg,
  /-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]*-----|$)/dg,
  /\bBearer\s{1,9}([\w.~+/=-]{20,})/dgi,
  /:\/\/[^\s:/@]{0,99}:([^\s/@]{1,200})@/dg,
  // A labelled value counts if it has a digit or a symbol, so that "my password is long" stays.
  /(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private)[ _-]?key|密码|密钥)["']?\s{0,9}(?:[:=：是]|\bis\b:?)\s{0,9}["']?((?=[!-~]{0,200}[\d!@#$%^&*+/])[!#-&(-~]{6,})/dgi,
];

type Range = readonly [number, number];
type Scanner = { create(context: object, options: object): { file?(source: object): unknown } };

// A "secretlint-disable" comment in the text must not switch the scan off, so the filter rule is left out.
const scanners = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments")) as unknown as Scanner[];

/** Replaces each secret in `text`. */
export function redact(text: string): string {
  let result = "";
  let position = 0;
  for (const [start, end] of findSecrets(text).sort((a, b) => a[0] - b[0])) {
    if (start >= position) result += text.slice(position, start) + REDACTED;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

function findSecrets(content: string): Range[] {
  const found = MORE_SHAPES.flatMap((shape) =>
    Array.from(content.matchAll(shape), ({ indices }) => (indices?.[1] ?? indices?.[0]) as Range),
  );
  // The rules are called directly, because secretlint's runner keeps a profile of every scan for good.
  const context = {
    createTranslator: () => () => "",
    // Some rules report a range that stops short of the secret's end.
    report: ({ range: [start, end] }: { range: Range }) =>
      found.push([start, end + (/^[\w+/=-]*/.exec(content.slice(end))?.[0].length ?? 0)]),
  };
  for (const scanner of scanners)
    scanner.create(context, {}).file?.({ content, ext: "", filePath: "message" });
  return found;
}
