import { EventEmitter } from "node:events";
import { openSouls, type Soul } from "git-soul";
import { requireUser } from "./auth";
import { once } from "./once";

/** Each commit, under the name `user:<id>`. With several servers, use your pub/sub service instead. */
export const changes = once("changes", () => new EventEmitter().setMaxListeners(0));

/** The signed-in user's soul. Nothing else in the app opens one, so no request can name another's. */
export async function currentSoul(): Promise<Soul> {
  const user = await requireUser();
  const souls = await once("souls", () =>
    openSouls(process.env.SOULS_DIR as string, {
      base: "persona",
      onChange: (change, userId) => changes.emit(`user:${userId}`, change),
    }),
  );
  return souls.get(user);
}
