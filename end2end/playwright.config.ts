import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath =
  process.env.CHROMIUM ?? execSync("command -v chromium || command -v google-chrome").toString().trim();

export default defineConfig({
  outputDir: "test-results",
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { launchOptions: { executablePath }, locale: "en-AU", actionTimeout: 15_000, screenshot: "only-on-failure" },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      testIgnore: ["conformance.spec.ts", "elevenlabs.spec.ts", "mcp.spec.ts", "xero-sdk.spec.ts"],
      use: { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true },
    },
  ],
});
