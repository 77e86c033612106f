/** One change to this machine. It is shown to the person, and made only when they agree to the whole plan. */
export type Step = {
  /** What will change and where, as an order: "Write ~/file". */
  description: string;
  /** Lines to show under it, such as the exact value of a setting. */
  details?: string[];
  apply(): void | Promise<void>;
};

/** Something that `git soul setup` looks after. Planning changes nothing, and leaves out what is done already. */
export type Part = {
  /** What the person gains, as a heading. */
  purpose: string;
  planSetup(): Step[];
  planUndo(): Step[];
};
