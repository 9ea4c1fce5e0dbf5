// Putting mistakes right, and what is asked before a change.

import type { Locator } from "@playwright/test";
import { callTool, collectable, collector, debtor, invoice } from "./support/books.ts";
import { type Dashboard, expect, test, withAndWithoutWasm } from "./support/dashboard.ts";
import type { SettleMate } from "./support/settlemate.ts";

function row(app: Dashboard, card: string, text: string): Locator {
  return app.card(card).getByRole("listitem").filter({ hasText: text });
}

async function schedule(product: SettleMate, payerId: string, amountCents: number): Promise<void> {
  const debit = { payerId, amountCents, date: "2027-03-10", description: "Agreed" };
  expect(await callTool(product, await collector(product, 200_000), "schedule_payment", debit)).toContain("scheduled");
}

async function record(product: SettleMate, payerId: string, kind: string, amountCents: number): Promise<void> {
  await product.admin("POST", "payments", { payerId, kind, amountCents });
}

withAndWithoutWasm(() => {
  test("changing an invoice says first that its debit falls", async ({ app, product }) => {
    app.expectFailedRequest(422);
    const id = await debtor(product, "Test Cafe", 100_000);
    await invoice(product, await debtor(product, "Test Other", 100), "T-9", 100);
    await schedule(product, id, 100_000);
    await app.enter(`/customers/${id}`);
    await app.follow("Change", app.card("Invoices"));
    await app.arriveAt("Change an invoice");
    await app.fill({ Amount: "800", "Invoice number": "T-9" });
    await app.press("Save");
    await expect(app.field("Invoice number")).toHaveAccessibleDescription(/already used by another invoice/);
    await app.fill({ "Invoice number": "T-1", "What it is for": "New tap", "Due date": "2027-02-01" });
    await app.press("Save");
    await expect(app.dialog).toContainText(
      "The debit of $1,000.00 that is set for 10 March 2027 is being lowered to $800.00.",
    );
    await app.inspect();
    await app.dialog.getByRole("button", { name: "Change the invoice" }).dblclick();
    await expect(app.notice).toHaveText("Invoice T-1 is changed, and has $800.00 owing.");
    await expect(row(app, "Invoices", "T-1")).toContainText("New tap · Due 1 Feb 2027");
    await expect(app.figure("Being collected")).toHaveText("$800.00");
    await expect(app.card("Statement").locator("tbody tr")).toContainText([/Adjusted.*-\$200\.00\$800\.00/]);
    await expect(app.card("Timeline")).toContainText("lowered a debit of $1,000.00 from Test Cafe to $800.00.");
    await expect(app.card("Timeline")).toContainText("of Test Cafe to be for $800.00, as T-1.");
    await app.inspect();
  });

  test("a payment is moved, and what was overpaid is sent back", async ({ app, product }) => {
    app.expectFailedRequest(422);
    const [id, other] = [await debtor(product, "Test Cafe", 40_000), await debtor(product, "Test Other", 100)];
    await invoice(product, other, "T-2", 25_000);
    await record(product, id, "transfer", 70_000);
    await app.enter(`/customers/${id}`);
    await expect(row(app, "Payments", "Bank transfer")).toContainText("$300.00 is credit");
    await app.follow("Move");
    await app.arriveAt("Move a payment");
    await app.fill({ "Invoice numbers": "T-22", Amount: "250" });
    await app.press("Move it");
    await expect(app.field("Invoice numbers")).toHaveAccessibleDescription(/No invoice here has that number/);
    await app.inspect();
    await app.fill({ "Invoice numbers": "t-2" });
    await app.press("Move it");
    await expect(row(app, "Payments", "Bank transfer")).toContainText("$50.00 is credit · $250.00 was moved");
    expect(await collectable(product, other)).toBe(100);
    await app.inspect();

    await app.follow("I sent it back");
    await app.arriveAt("Record a returned overpayment");
    await app.fill({ Amount: "60", "How you sent it": "By transfer" });
    await app.press("Record it");
    await expect(app.field("Amount")).toHaveAccessibleDescription(/more than the \$50\.00 that was overpaid/);
    await app.fill({ Amount: "50" });
    await app.press("Record it");
    await expect(app.notice).toHaveText("$50.00 is recorded as sent back to Test Cafe.");
    await expect(app.card("Statement").locator("tbody tr")).toHaveText([
      /^Refunded.*\$50\.00\$0\.00$/,
      /^Moved.*\$250\.00\$50\.00in credit$/,
      /^Received.*-\$700\.00\$300\.00in credit$/,
      /^Invoiced.*\$400\.00\$400\.00$/,
    ]);
    await expect(app.card("Timeline")).toContainText("moved a payment of $250.00 from Test Cafe to invoice T-2.");
    await expect(app.card("Timeline")).toContainText("that an overpayment of $50.00 was sent back to Test Cafe.");
  });

  test("a likely duplicate is warned of, merged and archived", async ({ app, page, product }) => {
    app.expectFailedRequest(422);
    const id = await debtor(product, "Test Cafe", 40_000);
    await app.enter("/customers/new");
    await app.fill({ Name: "test cafe" });
    await app.press("Add customer");
    await expect(app.dialog).toContainText("Test Cafe (a@example.com) is here already");
    await app.dialog.getByRole("button", { name: "Add them anyway" }).dblclick();
    await app.arriveAt("test cafe");
    const twin = page.url().split("/").at(-1) ?? "";
    await invoice(product, twin, "T-2", 10_000);

    await app.follow("Edit");
    await app.follow("Merge with another customer");
    await expect(app.card("Likely the same").getByRole("listitem")).toHaveText([/Test Cafe.*Owes \$400\.00/]);
    await app.ready();
    await page.getByRole("searchbox").fill("Dazza");
    await app.press("Search");
    await expect(app.card("Find the other customer")).toContainText("Dazza Fittings");
    await app.inspect();
    await app.press("Merge into: Test Cafe");
    await expect(app.dialog).toContainText("The authority of Test Cafe covers only their own debts");
    await app.inspect();
    await app.press("Merge them");
    await expect(app.notice).toHaveText("They are merged. Test Cafe now owes $500.00.");
    await app.open(`/customers/${twin}`);
    await app.arriveAt("Test Cafe");
    await expect(app.card("Debit authorities")).toContainText("covers only the debts of the customer who gave it");
    await expect(app.card("Timeline")).toContainText("merged test cafe into Test Cafe.");

    await app.follow("Edit");
    await app.press("Archive");
    await expect(app.notice).toContainText("Only a customer who owes nothing");
    await record(product, id, "write_off", 50_000);
    await app.press("Archive");
    await expect(app.notice).toHaveText("Test Cafe is archived.");
    await app.follow("All", app.card("Invoices"));
    await expect(app.card("Invoices").locator(".badge")).toHaveText(["Written off", "Written off"]);
    await app.open("/customers");
    await expect(page.getByRole("table")).not.toContainText("Test Cafe");
    await app.follow("Archived");
    await app.follow("Test Cafe");
    await app.press("Bring back");
    await expect(app.card("Timeline")).toContainText("brought Test Cafe back from the archive.");
  });

  test("a charge replaces an agreed debit only once someone has agreed", async ({ app, product }) => {
    app.expectFailedRequest(422);
    const id = await debtor(product, "Test Cafe", 50_000);
    await schedule(product, id, 50_000);
    await app.enter(`/customers/${id}/charge`);
    await expect(app.field("Who agreed, and how")).toBeHidden();
    await app.fill({ Amount: "500" });
    await app.press("Review the debit");
    await expect(app.field("Who agreed, and how")).toHaveAccessibleDescription(/\$500\.00 that is set for 10 March/);
    await app.inspect();
    await app.fill({ "Who agreed, and how": "The manager, by phone" });
    await app.press("Review the debit");
    await expect(app.dialog).toContainText("It replaces the debit of $500.00 that is set for 10 March 2027.");
    await app.press("Debit $500.00");
    await expect(app.card("Payments").locator(".badge")).toHaveText([/Cancelled|Scheduled/, /Cancelled|Scheduled/]);
    await expect(row(app, "Payments", "10 Mar 2027")).toContainText("Cancelled");
    await expect(app.figure("Being collected")).toHaveText("$500.00");
  });
});

test("a yes does not stand for a warning that was never shown", async ({ app, product }) => {
  const id = await debtor(product, "Test Cafe", 50_000);
  await app.enter(`/customers/${id}`);
  await app.card("Invoices").getByRole("button", { name: /^Void/ }).click();
  await expect(app.dialog).not.toContainText("being stopped");
  await schedule(product, id, 50_000);
  await app.press("Void the invoice");
  await expect(app.dialog).toContainText("The debit of $500.00 that is set for 10 March 2027 is being stopped.");
  await app.press("Void the invoice");
  await expect(app.figure("Owing")).toHaveText("$0.00");
});

test("a small transfer lowers a plan's last instalment, and a bounce stays in sight", async ({ app, product }) => {
  const id = await debtor(product, "Test Cafe", 120_000);
  await app.enter(`/customers/${id}/plan`);
  await app.field("Instalments").selectOption("2");
  await app.field("How often").selectOption("Weekly");
  await app.fill({ Description: "Plan #insufficient-funds" });
  await app.press("Review the plan");
  await app.press("Start the $1,200.00 plan");
  await app.follow("Record a payment");
  await app.arriveAt("Record a payment");
  await app.fill({ Amount: "20" });
  await app.press("Record it");
  await expect(app.dialog).toContainText(
    "The instalment of $600.00 that is set for 9 March 2027 is being lowered to $580.00.",
  );
  await app.press("Record $20.00");
  await expect(app.figure("Being collected")).toHaveText("$1,180.00");

  await product.admin("POST", "clock", { days: 4 });
  await app.open("/");
  await expect(app.figure("Bounced")).toHaveText("$600.00");
  await expect(app.page.getByText(/It can be collected from \d+ March 2027/)).toBeVisible();
  await app.inspect();
  await product.admin("POST", "clock", { days: 28 });
  await app.open(`/customers/${id}`);
  await expect(app.card("Payment plans")).toContainText(/Ended short.*\$1,180\.00 bounced/);
  await expect(app.figure("Overdue")).toHaveText("$1,180.00");
});

test("a refund that reopens an invoice is about to be owed", async ({ app, product }) => {
  app.expectFailedRequest(422);
  const id = await debtor(product, "Test Cafe", 30_000);
  const charge = { payerId: id, amountCents: 30_000, description: "Repairs" };
  await callTool(product, await collector(product, 60_000), "charge_now", charge);
  await product.admin("POST", "clock", { days: 7 });
  await app.enter(`/customers/${id}`);
  await app.follow("Refund");
  await app.arriveAt("Refund");
  await app.fill({ Amount: "301", Why: "Wrong account" });
  await app.field("Invoices that the money paid").selectOption("Are owing again");
  await app.press("Review the refund");
  await expect(app.field("Amount")).toHaveAccessibleDescription(/more than/);
  await app.fill({ Amount: "120" });
  await app.press("Review the refund");
  await app.press("Refund $120.00");
  await expect(app.figure("About to be owed")).toHaveText("$120.00");
  await expect(app.figure("Being collected")).toHaveText("$0.00");
  await app.inspect();
  await product.admin("POST", "clock", { days: 7 });
  await app.open(`/customers/${id}`);
  await expect(app.figure("Overdue")).toHaveText("$120.00");
});

test("the notice of a changed debit has a template", async ({ app }) => {
  await app.enter("/chasing/templates");
  await app.follow("Notice of a changed debit");
  await expect(app.card("Preview")).toContainText("A change to your direct debit");
  await expect(app.card("Preview")).not.toContainText("{");
  await app.inspect();
});
