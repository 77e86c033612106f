import { setTimeout as sleep } from "node:timers/promises";
import { openSoul } from "git-soul";

// Makes `count` changes, and prints each one once it is acknowledged.

const [dir, name, count] = process.argv.slice(2);
const soul = await openSoul(dir, { onWarning: (warning) => console.error(warning) });

for (let number = 0; number < Number(count); ) {
  const text = `Fact ${number} of ${name}`;
  try {
    console.log(JSON.stringify({ text, ...(await soul.remember(text)) }));
    number++;
  } catch (error) {
    if (error.code !== "BUSY") throw error;
    console.log(JSON.stringify({ busy: error.message }));
    await sleep(100);
  }
}
await soul.close();
