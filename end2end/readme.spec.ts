// The README's "Collect an invoice", step by step.

import { readFileSync } from "node:fs";
import { callTool, csv, customerNamed, sample } from "./support/books.ts";
import { expect, test } from "./support/dashboard.ts";

test("the sample's invoice is imported, collected by a new agent and recovered", async ({ app, page, product }) => {
  app.expectFailedRequest(422);
  await app.enter("/");
  await app.goTo("Books");
  await app.follow("Import");
  await app.arriveAt("Import");
  await app.upload(csv("xero-invoices.csv", readFileSync(sample("xero-invoices.csv"), "utf8")));
  await expect(app.card("The file")).toContainText("Total owing$11,599.95");
  await app.press("Import");
  await expect(app.card("For you to decide")).toContainText("This needs a yes or a no.");
  await app.inspect();
  await app.field("Yes, it was exported today").check();
  await app.press("Import");
  await expect(app.figure("Owing in the file")).toHaveText("$11,599.95");
  await expect(app.card("What changed")).toContainText("Books as at1 March 2027");
  await app.inspect();

  await app.open("/agents/new");
  await app.fill({ Name: "Collector" });
  await app.field("When it adds a bank account").selectOption("true");
  await app.press("Add agent");
  const key = (await app.dialog.textContent())?.match(/SETTLEMATE_AGENT_KEY=(\S+)/)?.[1] ?? "";
  await app.follow("I have saved the key");

  const payerId = await customerNamed(product, "Imaginary");
  const account = { payerId, accountName: "Imaginary Cafe", bsb: "000-000", accountNumber: "12345678" };
  await callTool(product, key, "add_bank_account", account);
  const charge = { payerId, invoiceIds: ["INV-0101"], amountCents: 59_400, description: "Overdue invoice" };
  expect(await callTool(product, key, "charge_now", charge)).toContain("scheduled");
  const tooMuch = await callTool(product, key, "charge_now", { ...charge, amountCents: 100_001 });
  expect(tooMuch).toContain("exceeds_per_transaction_limit");

  await app.open("/");
  await app.press("Skip a week");
  await expect(app.figure("Recovered")).toHaveText("$594.00");
  await app.goTo("Audit");
  await expect(page.getByText("Collector charged Imaginary Café $594.00.")).toBeVisible();
  await expect(page.getByText(/Collector tried to charge .* \$1,000\.01, but that is over its limit/)).toBeVisible();
});
