import nodeFs from "node:fs";

/**
 * A file system for the `fs` option. `isFatal(name)` is asked before each call whose name matches `calls`.
 * If it says so, `strike` runs in place of the call, and a write is left half done.
 */
export function intercept({ calls, isFatal, strike, fs = nodeFs }) {
  const wrapped = { ...fs };
  for (const name of Object.keys(fs).filter((key) => /Sync$|^fsync$/.test(key) && calls.test(key))) {
    // It answers false instead of failing.
    if (name === "existsSync") continue;
    wrapped[name] = (...args) => {
      if (!isFatal(name, args)) return fs[name](...args);
      const [target, content, options] = args;
      if (/^(write|append)File/.test(name) && fs.existsSync(target.replace(/[^/]*$/, ""))) {
        fs[name](target, Buffer.from(content).subarray(0, content.length / 2), options);
      }
      if (name === "closeSync") fs.closeSync(target);
      return strike(name, args);
    };
  }
  return wrapped;
}
