// MCP's official conformance suite: its scenarios for a server that has only tools.

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "./support/dashboard.ts";
import { proxyWithKey } from "./support/proxy.ts";
import { runTool } from "./support/tools.ts";

const SUITE = resolve(import.meta.dirname, "../node_modules/@modelcontextprotocol/conformance/dist/index.js");
const SCENARIOS = {
  "2025-11-25": ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"],
  "2026-07-28": [
    "server-stateless",
    "tools-list",
    "caching",
    "http-header-validation",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
  ],
};
/** The suite counts these as failures of any server that lacks what they need. */
const CANNOT_APPLY: Record<string, string[]> = {
  // Its own diagnostic tools, such as test_logging_tool.
  "server-stateless": [
    "sep-2575-server-rejects-undeclared-capability",
    "sep-2575-missing-capability-http-400",
    "sep-2575-http-server-no-independent-requests-on-stream",
    "sep-2575-server-no-log-without-loglevel",
  ],
  // Prompts and resources.
  caching: [
    "sep-2549-prompts-list-caching-hints",
    "sep-2549-resources-list-caching-hints",
    "sep-2549-resources-templates-list-caching-hints",
  ],
};

interface Check {
  id: string;
  status: "SUCCESS" | "FAILURE" | "WARNING" | "SKIPPED" | "INFO";
}

for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
  test(`revision ${revision} conforms`, async ({ product }) => {
    const proxy = await proxyWithKey(product.url, product.agentKey);
    const check = async (scenario: string): Promise<void> => {
      const output = join(product.folder, scenario);
      const options = ["--url", proxy.url, "--scenario", scenario, "--spec-version", revision, "-o", output];
      const { all } = await runTool(process.execPath, [SUITE, "server", ...options], product.folder);
      const checks: Check[] = JSON.parse(readFileSync(join(output, readdirSync(output)[0], "checks.json"), "utf8"));
      const ids = (...statuses: string[]): string[] =>
        checks.filter((it) => statuses.includes(it.status)).map((it) => it.id);
      expect.soft(ids("SUCCESS"), all).not.toEqual([]);
      expect.soft(ids("FAILURE", "WARNING"), all).toEqual(CANNOT_APPLY[scenario] ?? []);
    };
    await Promise.all(scenarios.map(check));
    proxy.server.closeAllConnections();
    proxy.server.close();
  });
}
