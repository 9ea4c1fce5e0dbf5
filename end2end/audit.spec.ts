import { readFileSync } from "node:fs";
import { callTool, debtor, sample } from "./support/books.ts";
import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

test("entries arrive live, from agents and from other processes", async ({ app, page, product }) => {
  const payerId = await debtor(product, "Test Cafe", 50_000);
  await app.enter("/audit");
  await expect(page.getByText("Updating live")).toBeVisible();
  await expect(page.getByRole("link", { name: "Log verified" })).toBeVisible();
  const entries = app.card("Entries").getByRole("listitem");
  const signIn = entries.filter({ hasText: "Demo owner signed in." });
  await signIn.locator("summary").click();

  await callTool(product, product.agentKey, "charge_now", { payerId, amountCents: 999_900, description: "Too much" });
  await expect(entries.first()).toContainText(
    "Demo Voice Agent tried to charge Test Cafe $9,999.00, but that is over its limit for one debit.",
  );
  product.run("import", sample("xero-invoices.csv"));
  await expect(entries.first()).toContainText(/The command line imported \d+ new invoices/);
  await expect(signIn.getByText("Fingerprint")).toBeVisible();
  await expect(entries.first().getByText("Fingerprint")).toBeHidden();
  await app.inspect();
});

withAndWithoutWasm(() => {
  test("filters are held in the URL, and the export follows them", async ({ app, page, product }) => {
    const payerId = await debtor(product, "=Test Cafe", 50_000);
    for (const amountCents of [60_000, 10_000]) {
      await callTool(product, product.agentKey, "charge_now", { payerId, amountCents, description: "Old work" });
    }
    await app.enter("/audit");
    if (await page.getByText("Filters", { exact: true }).isVisible()) await page.getByText("Filters").click();
    await app.field("Who").selectOption("Demo Voice Agent");
    await app.field("Outcome").selectOption("Declined");
    await app.fill({ Customer: "a", From: "2027-03-01" });
    await app.press("Apply");
    await app.follow("=Test Cafe", app.card("Which customer?"));
    const entries = app.card("Entries").getByRole("listitem");
    await expect(entries).toHaveText([/tried to charge =Test Cafe \$600\.00/]);

    await app.open(page.url());
    await expect(app.field("Customer")).toHaveValue("=Test Cafe");
    await expect(entries).toHaveCount(1);
    const download = page.waitForEvent("download");
    await app.follow("Export CSV");
    const rows = readFileSync(await (await download).path(), "utf8")
      .trim()
      .split("\r\n");
    expect(rows).toHaveLength(2);
    expect(rows[1]).toContain(`"'=Test Cafe","600.00"`);

    await app.fill({ From: "2027-03-02" });
    await app.press("Apply");
    await expect(app.card("Entries")).toContainText("Nothing matches these filters");
    await app.follow("Clear");
    await expect(entries.first()).toContainText("Demo owner signed in.");
    await page.locator("a[href='/audit/check']").click();
    await expect(page.getByRole("main")).toContainText(/The log verifies: \d+ entries/);
  });
});

test("the Who filter offers customers", async ({ app, page }) => {
  await app.enter("/audit");
  if (await page.getByText("Filters", { exact: true }).isVisible()) await page.getByText("Filters").click();
  await app.field("Who").selectOption("Customers");
  await app.press("Apply");

  await expect(page).toHaveURL(/agentId=customer$/);
  await expect(app.card("Entries")).toContainText("Nothing matches these filters");
  await expect(app.field("Who")).toHaveValue("customer");
});
