export { type SoulMiddleware, type SoulMiddlewareOptions, soulMiddleware } from "./soul-middleware.ts";
