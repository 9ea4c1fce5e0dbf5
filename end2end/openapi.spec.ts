import { resolve } from "node:path";
import { callTool } from "./support/books.ts";
import { expect, test } from "./support/dashboard.ts";
import { SettleMate } from "./support/settlemate.ts";
import { clientsPython, runTool } from "./support/tools.ts";

test("the reference shows what a route takes and gives, with no key", async ({ app, page, product }) => {
  await page.goto(`${product.url}/docs`);
  await page.getByText("Create a grant").click();
  const route = page.locator("details[open]");
  await expect(route.getByRole("table", { name: "Takes" })).toContainText("maxDailyCents");
  await app.inspect();
  await app.follow("Grant", route.getByRole("table", { name: "Gives 201" }));
  await expect(page.locator(":target")).toContainText("allowedTools");
});

test("schemathesis finds no server error, and no reply outside the document", async ({ isMobile }) => {
  test.skip(isMobile, "it uses no browser");
  test.slow();
  const voiceSecret = "test-voice-secret-0123456789";
  const product = await SettleMate.demo(
    "--no-history",
    "--clock",
    "2027-03-01T03:00:00Z",
    "--voice-secret",
    voiceSecret,
  );
  try {
    const { invoices } = await product.admin<{ invoices: { payerId: string; invoiceId: string }[] }>("GET", "invoices");
    const [{ payerId }, { invoiceId }] = invoices;
    const charge = { payerId, amountCents: 100, description: "Part payment" };
    const paymentId = (await callTool(product, product.agentKey, "charge_now", charge)).match(/pay_\w+/)?.[0] ?? "";
    const { callId } = await product.admin<{ callId: string }>("POST", "call", { payerId, agentId: "demo-agent" });
    const checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";
    const { succeeded, all } = await runTool(
      clientsPython(),
      [
        ...["-m", "schemathesis.cli", "--config-file", resolve(import.meta.dirname, "python/schemathesis.toml")],
        ...["run", `${product.url}/openapi.json`, "--checks", checks, "--phases", "examples,fuzzing"],
        ...["--seed", process.env.SEED ?? "1", "--max-examples", process.env.EXAMPLES ?? "15"],
        ...["--generation-database", "none", "--suppress-health-check", "all", "--no-color"],
        ...["-H", `Authorization: Bearer ${product.adminKey}`, "-H", `X-Voice-Secret: ${voiceSecret}`],
      ],
      product.folder,
      { PAYER_ID: payerId, INVOICE_ID: invoiceId, PAYMENT_ID: paymentId, CALL_ID: callId },
    );
    expect(succeeded, all).toBe(true);
    expect(Number(all.match(/(\d+) generated/)?.[1]), all).toBeGreaterThan(300);
  } finally {
    await product.stop();
  }
});
