const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { Script } = require("node:vm");

// Runs a bundle with V8's code cache. Compiling would otherwise be most of the cost of each kill.

const [bundle] = process.argv.splice(2, 1);
const cache = `${bundle}.cache`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(`(require) => {${readFileSync(bundle)}\n}`, { filename: bundle, cachedData });
if (!cachedData) globalThis.beforeKill = () => writeFileSync(cache, script.createCachedData());
script.runInThisContext()(require);
