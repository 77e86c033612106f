import type { NextConfig } from "next";

export default {
  // Without these, Next.js takes git-soul's checkout for the project, and writes an AGENTS.md here.
  turbopack: { root: import.meta.dirname },
  agentRules: false,
  experimental: { agentUpgrade: false },
} satisfies NextConfig;
