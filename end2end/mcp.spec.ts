// The official TypeScript and Python clients, against the real program.

import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { collector, sample } from "./support/books.ts";
import { expect, test } from "./support/dashboard.ts";
import { BINARY } from "./support/settlemate.ts";
import { clientsPython, runTool } from "./support/tools.ts";

interface Overdue {
  overdue: { payerId: string; invoiceId: string; collectableCents: number }[];
}

test.use({ books: "empty" });

test("an agent collects an imported invoice within its grant, and it shows as recovered", async ({ product }) => {
  product.run("import", sample("xero-invoices.csv"));
  const agentKey = await collector(product, 100_000);
  await product.admin("PATCH", "grants/collector", { takesAuthorities: true });
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${agentKey}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${product.url}/mcp`), { requestInit }) as Transport);
  const call = async (name: string, input: Record<string, unknown>): Promise<unknown> =>
    (await client.callTool({ name, arguments: input })).structuredContent;

  expect((await client.listTools()).tools.map((tool) => tool.name)).not.toContain("create_invoice");
  const { overdue } = (await call("list_overdue", {})) as Overdue;
  const invoice = overdue.find((row) => row.collectableCents <= 100_000);
  if (invoice === undefined) throw new Error("the sample has no invoice within the grant");
  const { payerId, invoiceId, collectableCents } = invoice;
  const charge = { payerId, invoiceIds: [invoiceId], amountCents: collectableCents, description: "Overdue invoice" };

  expect(await call("charge_now", charge)).toMatchObject({ declined: true, reason: "no_authority" });
  await product.admin("PATCH", `payers/${payerId}`, { email: "accounts@example.com" });
  await call("add_bank_account", { payerId, accountName: "Accounts", bsb: "062-000", accountNumber: "12345678" });
  expect(await call("charge_now", { ...charge, amountCents: 100_001 })).toMatchObject({
    reason: "exceeds_per_transaction_limit",
  });
  expect(await call("charge_now", charge)).toMatchObject({ declined: true, reason: "stale_books" });
  await product.admin("POST", "books/confirm");
  expect(await call("charge_now", charge)).toMatchObject({ status: "scheduled" });
  await client.close();

  await product.admin("POST", "clock", { days: 7 });
  expect(await product.admin("GET", "recovered")).toMatchObject({ recoveredCents: collectableCents });
  expect(product.run("audit", "verify")).toContain("intact");
});

test.describe("with the demo's books", () => {
  test.use({ books: "small" });

  test("through the bridge, each kind of result and refusal fits its output schema", async ({ product }) => {
    const client = new Client({ name: "test", version: "1" });
    const env = { SETTLEMATE_AGENT_KEY: product.agentKey, SETTLEMATE_URL: product.url };
    await client.connect(new StdioClientTransport({ command: BINARY, args: ["mcp"], env, cwd: product.folder }));
    expect(client.getInstructions()).toContain("get_agent_limits");
    // From here on, the client checks each result against the schema in this list.
    const { tools } = await client.listTools();
    expect(tools.filter((tool) => tool.outputSchema === undefined)).toEqual([]);
    const call = async (name: string, input: Record<string, unknown>, isError: boolean = false) => {
      const result = await client.callTool({ name, arguments: input });
      expect(result.isError, JSON.stringify(result)).toBe(isError);
      return result.structuredContent as Record<string, unknown>;
    };

    await product.admin("PATCH", "grants/demo-agent", { takesAuthorities: true });
    await call("get_agent_limits", {});
    await call("find_payer", { query: "azza" });
    await call("create_payer", { firstName: "Ana", emailAddress: "ana@example.com" });
    const { payerId, collectableCents } = ((await call("list_overdue", {})) as unknown as Overdue).overdue[0];
    await call("add_bank_account", { payerId, accountName: "Ana", bsb: "062-000", accountNumber: "12345678" });
    await call("record_promise_to_pay", { payerId, date: "2027-03-05" });
    const order = { payerId, description: "Repairs" };
    const terms = { totalAmountCents: collectableCents, instalments: 2, frequency: "weekly", startDate: "2027-03-02" };
    const { subscriptionId } = await call("create_payment_plan", { ...order, ...terms });
    await call("cancel_payment_plan", { subscriptionId });
    await call("create_invoice", { ...order, amountCents: 700, dueDate: "2027-03-09" });
    await call("schedule_payment", { ...order, amountCents: 200, date: "2027-03-09" });
    const { paymentId } = await call("charge_now", { ...order, amountCents: 100 });
    await call("check_payment_status", { paymentId });
    await call("flag_account", { payerId, reason: "dispute" });
    await call("charge_now", { ...order, amountCents: 900_000 }, true);
    for (const { name, inputSchema } of tools) {
      if (inputSchema.required?.length) await call(name, {}, true);
    }
    await expect(client.callTool({ name: "refund" })).rejects.toMatchObject({ code: -32602 });
    await client.close();
  });

  test("the Python client pays and is declined, in both eras and over both transports", async ({ product }) => {
    const script = resolve(import.meta.dirname, "python/mcp_client.py");
    const env = { SETTLEMATE_AGENT_KEY: product.agentKey };
    const run = await runTool(clientsPython(), [script, product.url, BINARY], product.folder, env);
    expect(run.succeeded, run.all).toBe(true);
    const outcome = { paid: [false, "scheduled"], refused: [true, "exceeds_per_transaction_limit"] };
    const revisions = ["2025-11-25", "2025-11-25", "2026-07-28", "2026-07-28"];
    expect(JSON.parse(run.stdout)).toEqual(revisions.map((revision) => ({ revision, ...outcome })));
  });
});
