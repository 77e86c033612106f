import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "..");
const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
const pages = [join(root, "README.md"), ...docs.map((name) => join(root, "docs", name))];
const read = (path) => readFileSync(path, "utf8");

test("the manual's code samples and the examples type-check against the built package", () => {
  // Inside this package, so that "git-soul" resolves as it does for users.
  const dir = join(import.meta.dirname, ".samples");
  rmSync(dir, { recursive: true, force: true });
  mkdirSync(dir);
  for (const page of pages) {
    for (const { 1: code, index } of read(page).matchAll(/^```ts\n(.*?)^```/gms)) {
      // These frameworks aren't in the default install. test/integrations runs them.
      if (!/"@(mastra|openai)\//.test(code)) writeFileSync(join(dir, `${basename(page)}-${index}.ts`), code);
    }
  }
  expect(readdirSync(dir).length).toBeGreaterThan(5);
  // Next.js isn't in it either. test/next-chat builds what needs it.
  const [include, exclude] = [[".", "../../examples/*.ts"], ["../../examples/serverless.ts"]];
  const config = { extends: "../../tsconfig.base.json", include, exclude };
  writeFileSync(join(dir, "tsconfig.json"), JSON.stringify(config));

  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", dir], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test("every link leads to a file, and to a heading that it has", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const leadsSomewhere = (page, link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(target)) return false;
    return !anchor || [...read(target).matchAll(/^#+ (.*)/gm)].some(([, text]) => anchorOf(text) === anchor);
  };
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)(.+?)\)/g)]
      .filter(([, link]) => !leadsSomewhere(page, link))
      .map(([, link]) => `${basename(page)}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README's index lists every page", () => {
  expect(docs.filter((name) => !read(pages[0]).includes(`](docs/${name}) |`))).toEqual([]);
});
