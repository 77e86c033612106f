import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { git } from "./git.ts";

/**
 * Stock `git http-backend` on loopback, serving the repositories in `root`. With `token`, it asks for that as the password.
 * `intercept(request, response)` sees each request first, and returns true to keep it from git.
 */
export async function serveGit(root, { token = undefined } = {}) {
  const children = new Set();
  const http = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body || (await server.intercept?.(request, response))) return;
    const password = atob(request.headers.authorization?.slice("Basic ".length) ?? "").split(":")[1];
    if (token && password !== token) return response.writeHead(401, { "www-authenticate": "Basic" }).end();

    const [path, query = ""] = request.url.split("?");
    const child = spawn("git", ["http-backend"], {
      stdio: ["pipe", "pipe", "ignore"],
      env: {
        ...process.env,
        GIT_PROJECT_ROOT: root,
        GIT_HTTP_EXPORT_ALL: "1",
        REMOTE_USER: "test",
        REQUEST_METHOD: request.method,
        PATH_INFO: path,
        QUERY_STRING: query,
        CONTENT_TYPE: request.headers["content-type"] ?? "",
        HTTP_CONTENT_ENCODING: request.headers["content-encoding"] ?? "",
      },
    });
    const closed = once(child, "close");
    children.add(closed);
    // Git may answer without reading the request.
    child.stdin.on("error", () => {}).end(body);
    const output = await buffer(child.stdout);
    children.delete(closed);
    const split = output.indexOf("\r\n\r\n");
    const lines = output.subarray(0, split).toString().split("\r\n");
    const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
    server.bytesSent += output.length;
    response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(split + 4));
  });

  const server = {
    port: 0,
    bytesSent: 0,
    intercept: undefined,
    async start() {
      await once(http.listen(server.port, "127.0.0.1"), "listening");
      server.port = http.address().port;
    },
    /** Cuts every connection, so a push under way may land without its sender hearing. */
    async stop() {
      const closed = new Promise((done) => http.close(done));
      http.closeAllConnections();
      await Promise.all([closed, ...children]);
    },
    /** Creates an empty repository, which checks all that is pushed to it. */
    repository(name = "soul", branch = "main") {
      const dir = join(root, `${name}.git`);
      git(root, "init", "--bare", "--template=", "-b", branch, dir);
      git(dir, "config", "receive.fsckObjects", "true");
      git(dir, "config", "receive.autoGc", "false");
      return { bare: dir, url: `http://127.0.0.1:${server.port}/${name}.git` };
    },
  };
  await server.start();
  return server;
}
