const CLEAR_LINE = "\r\x1b[K";
/** A command that is over sooner shows nothing. */
const INTERVAL_MS = 250;
const SPINNER = "|/-\\";

/** One line on a terminal's stderr that says what a long command is doing. */
export class Progress {
  #label = "";
  #timer: NodeJS.Timeout | undefined;
  #frames = 0;

  show(label: string): void {
    this.#label = label;
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    this.#timer ??= setInterval(() => {
      process.stderr.write(`${CLEAR_LINE}${SPINNER[this.#frames++ % SPINNER.length]} ${this.#label}`);
    }, INTERVAL_MS).unref();
  }

  hide(): void {
    clearInterval(this.#timer);
    if (this.#frames) process.stderr.write(CLEAR_LINE);
    this.#timer = undefined;
    this.#frames = 0;
  }
}

export async function withProgress<T>(label: string, work: (progress: Progress) => Promise<T>): Promise<T> {
  const progress = new Progress();
  progress.show(label);
  try {
    return await work(progress);
  } finally {
    progress.hide();
  }
}
