export { type SoulControls, type SoulMiddlewareOptions, soulMiddleware } from "./soul-middleware.ts";
export { withSoul } from "./with-soul.ts";
