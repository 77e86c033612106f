// Who reflects on a conversation: the client that held it, or an endpoint that the user has set.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { type Ask, type Route, SoulError } from "@git-soul/core";
import { isRefusal, messageOf, providerName, writeAtomic } from "@git-soul/core/internal";
import { spawn } from "cross-spawn";
import { type Client, parseJson, type Run, reflectionFolder } from "./clients/client.ts";
import { onPath } from "./programs.ts";

const LONGEST_COMPLAINT = 500;

export function throughClient(client: Client): Route {
  const ask: Ask = ({ system, prompt, schema, settings, signal }) =>
    client.ask({ ...settings, input: asPlainData(`${system}\n\n${prompt}`), schema }, runner(client, signal));
  return { provider: client.name, ask };
}

/**
 * The clients run input that starts with "/" as a command, and inline the file behind each "@path".
 * The prompt quotes each turn as a JSON string, so JSON's escapes keep its meaning.
 */
function asPlainData(prompt: string): string {
  return prompt.replace(/^\s*\//, "\\/").replaceAll("@", "\\u0040");
}

function runner(client: Client, signal: AbortSignal): Run {
  return async (args, { input = "", env, files = {} } = {}) => {
    const [program] = onPath(client.program);
    if (!program) throw new Error(`There is no \`${client.program}\` on the PATH that hooks are given.`);
    const cwd = reflectionFolder(client);
    fs.mkdirSync(cwd, { recursive: true, mode: 0o700 });
    for (const [name, content] of Object.entries(files)) writeAtomic(fs, join(cwd, name), content);

    // On Windows, npm installs a program as a .cmd file, which Node alone won't start.
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env, PWD: cwd, GIT_SOUL_REFLECTING: "1" },
      signal,
      windowsHide: true,
    });
    // If it exits without reading, its output says why.
    child.stdin.on("error", () => {}).end(input);
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    const failure = (said?: string): Error => {
      const complaint = (said || stderr).trim().slice(-LONGEST_COMPLAINT);
      return new Error(`\`${client.program}\` ${complaint ? `said: ${complaint}` : "gave no answer."}`);
    };
    return { stdout, failure };
  };
}

/** From git's configuration, which neither a clone nor a project's settings can bring. */
export function throughEndpoint(dir: string): Route | undefined {
  const setting = (name: string): string | undefined =>
    spawnSync("git", ["config", `soul.${name}`], { cwd: dir, encoding: "utf8" }).stdout?.trim();
  const endpoint = setting("endpoint");
  if (!endpoint) return undefined;
  const [model, key] = [setting("model"), setting("apiKey")];
  if (!model || !/^https?:\/\/[^@]+$/.test(endpoint) || !URL.canParse(endpoint)) {
    const needs = "an http(s) address with no password in it, and soul.model must name a model";
    throw new SoulError("INVALID", `In git's configuration, soul.endpoint must be ${needs}.`);
  }
  const url = new URL(endpoint);
  url.pathname = url.pathname.replace(/(?:\/chat\/completions)?\/*$/, "/chat/completions");

  const ask: Ask = async ({ system, prompt, schema, signal, onUsage }) => {
    const messages = [
      { role: "system", content: system },
      { role: "user", content: prompt },
    ];
    const complete = async (more?: object): Promise<string> => {
      const { choices, usage } = await post(url, { model, messages, ...more }, key, signal);
      onUsage({ inputTokens: usage?.prompt_tokens, outputTokens: usage?.completion_tokens });
      return choices?.[0]?.message?.content ?? "";
    };
    const json_schema = { name: "soul_reflection", strict: true, schema };
    // Not every server has a JSON mode. Core finds the JSON in a plain reply.
    return complete({ response_format: { type: "json_schema", json_schema } }).catch((error) =>
      isRefusal(error) ? complete() : Promise.reject(error),
    );
  };
  return { provider: providerName("endpoint", model, endpoint), ask };
}

type Completion = {
  choices?: { message?: { content?: string } }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number };
  error?: { message?: string };
};

async function post(
  url: URL,
  body: object,
  key: string | undefined,
  signal: AbortSignal,
): Promise<Completion> {
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal, redirect: "error" } as const;
  const response = await fetch(url, request).catch((error) => {
    throw new Error(`${url.host} can't be reached: ${messageOf(error.cause ?? error)}`);
  });
  const completion = parseJson<Completion>(await response.text()) ?? {};
  if (response.ok) return completion;
  const { status, statusText } = response;
  const said = String(completion.error?.message ?? statusText);
  const shown = (key ? said.replaceAll(key, "…") : said).slice(0, LONGEST_COMPLAINT);
  throw Object.assign(new Error(`${url.host} answered ${status}: ${shown}`), { status });
}
