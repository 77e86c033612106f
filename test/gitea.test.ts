// Runs only when GITEA names a Gitea binary: `GITEA=$(which gitea) npx vitest run test/gitea.test.ts`.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, cpSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import { openSouls } from "git-soul";
import { memfs } from "memfs";
import { expect, onTestFinished, test, vi } from "vitest";
import { everythingIn } from "./support/git.ts";
import { entriesIn, headOf } from "./support/git-server.ts";
import { runEightNodes } from "./support/nodes.ts";
import { newSoul, tempDir } from "./support/soul.ts";

const { GITEA } = process.env;
const NOBODY = 65534;

/** A new Gitea on loopback that contacts nothing else, with one user and a token of theirs. */
async function startGitea() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();

  const home = tempDir();
  const config = join(home, "app.ini");
  const settings = {
    server: `HTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${port}\nDISABLE_SSH = true\nOFFLINE_MODE = true`,
    database: "DB_TYPE = sqlite3",
    security: "INSTALL_LOCK = true",
    repository: `ROOT = ${join(home, "repositories")}\nENABLE_PUSH_CREATE_USER = true`,
    "cron.update_checker": "ENABLED = false",
    picture: "DISABLE_GRAVATAR = true",
    actions: "ENABLED = false",
  };
  writeFileSync(
    config,
    Object.entries(settings)
      .map(([name, lines]) => `[${name}]\n${lines}\n`)
      .join(""),
  );
  // Gitea wants an unprivileged user.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) for (const path of [home, config]) chownSync(path, NOBODY, NOBODY);
  const options = { ...user, cwd: home, env: { PATH: process.env.PATH, HOME: home, GITEA_WORK_DIR: home } };
  const gitea = (command) =>
    execFileSync(GITEA, ["-c", config, ...command.split(" ")], options)
      .toString()
      .trim();
  gitea("migrate");
  gitea(
    "admin user create --username bot --email bot@example.invalid --random-password --must-change-password=false",
  );
  const token = gitea("admin user generate-access-token --username bot --scopes write:repository --raw");

  let child: ReturnType<typeof spawn>;
  const start = async () => {
    child = spawn(GITEA, ["-c", config, "web"], { ...options, stdio: "ignore" });
    await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/api/healthz`), { timeout: 90_000, interval: 250 });
  };
  const stop = () => child.kill() && once(child, "exit");
  await start();
  onTestFinished(stop);
  return {
    token,
    restart: () => stop().then(start),
    remote: (name, password = token) => ({
      url: `http://127.0.0.1:${port}/bot/${name}.git`,
      onAuth: () => ({ username: "bot", password }),
    }),
    /** A copy for stock git, which won't read a repository that another user owns. */
    copyOf(name) {
      const copy = tempDir();
      cpSync(join(home, "repositories/bot", `${name}.git`), copy, { recursive: true });
      return copy;
    },
  };
}

test.runIf(GITEA)(
  "Gitea, with a token: a repository for each user, and eight nodes across a restart",
  async () => {
    const gitea = await startGitea();
    const open = () => openSouls("/souls", { fs: memfs().fs, remote: (_, key) => gitea.remote(key) });
    const { commit } = await (await (await open()).get("u1")).remember("Likes tea");
    await (await (await open()).get("u1")).remember("Likes jazz");
    const soul = await (await open()).get("u1");
    await soul.revert(commit);
    const key = basename(soul.dir);
    expect(entriesIn(gitea.copyOf(key))).toEqual(["Likes jazz"]);

    const refused = await newSoul({ remote: gitea.remote(key, "not-the-token") });
    expect(refused.warnings[0].message).toMatch(/401/);
    expect(everythingIn((await newSoul({ remote: gitea.remote(key) })).dir)).not.toContain(gitea.token);

    const head = await runEightNodes(gitea.remote("shared"), gitea.restart);
    expect(headOf(gitea.copyOf("shared"))).toBe(head);
  },
  900_000,
);
