// The official TypeScript client, against the real program.

import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { expect, test } from "./support/dashboard.ts";

interface Overdue {
  overdue: { payerId: string; invoiceId: string; collectableCents: number }[];
}

test.use({ books: "empty" });

test("an agent collects an imported invoice within its grant, and it shows as recovered", async ({ product }) => {
  product.run("import", resolve(import.meta.dirname, "../docs/samples/xero-invoices.csv"));
  const grant = { agentId: "collector", name: "Collector", maxPerTransactionCents: 100_000, maxDailyCents: 100_000 };
  const { agentKey } = await product.admin<{ agentKey: string }>("POST", "grants", grant);
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${agentKey}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${product.url}/mcp`), { requestInit }) as Transport);
  const call = async (name: string, input: Record<string, unknown>): Promise<unknown> =>
    (await client.callTool({ name, arguments: input })).structuredContent;

  expect((await client.listTools()).tools.map((tool) => tool.name)).not.toContain("create_invoice");
  const { overdue } = (await call("list_overdue", {})) as Overdue;
  const invoice = overdue.find((row) => row.collectableCents <= grant.maxPerTransactionCents);
  if (invoice === undefined) throw new Error("the sample has no invoice within the grant");
  const { payerId, invoiceId, collectableCents } = invoice;
  const charge = { payerId, invoiceIds: [invoiceId], amountCents: collectableCents, description: "Overdue invoice" };

  expect(await call("charge_now", charge)).toMatchObject({ declined: true, reason: "no_authority" });
  await product.admin("PATCH", `payers/${payerId}`, { email: "accounts@example.com" });
  await call("add_bank_account", { payerId, accountName: "Accounts", bsb: "062-000", accountNumber: "12345678" });
  expect(await call("charge_now", { ...charge, amountCents: 100_001 })).toMatchObject({
    reason: "exceeds_per_transaction_limit",
  });
  expect(await call("charge_now", charge)).toMatchObject({ status: "scheduled" });
  await client.close();

  await product.admin("POST", "clock", { days: 7 });
  expect(await product.admin("GET", "recovered")).toMatchObject({ recoveredCents: collectableCents });
  expect(product.run("audit", "verify")).toContain("intact");
});
