/** The whole of merge-driver.ts, with its dependencies, as one script. tsdown.config.ts builds it. */
declare module "virtual:merge-driver" {
  export const MERGE_DRIVER: string;
}
