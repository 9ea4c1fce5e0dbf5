import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { authorise, callTool, collectable, collector, csv, debtor } from "./support/books.ts";
import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

withAndWithoutWasm(() => {
  test("an imported invoice is matched to a bank credit, which cancels its debit", async ({ app, page, product }) => {
    await app.enter("/books/import");
    const invoices =
      "Customer,Email,Invoice number,Due date,Total\nHill Farm,hill@example.com,INV-0042,15/02/2027,570.00\n";
    await page.locator("input[type=file]").setInputFiles(csv("invoices.csv", invoices));
    await page.getByRole("button", { name: /^Preview/ }).click();
    await page.getByRole("button", { name: /^Import/ }).click();
    const find = () => product.admin<{ payers: { payerId: string }[] }>("GET", "payers?search=Hill Farm");
    await expect.poll(async () => (await find()).payers.length).toBe(1);
    const payerId = (await find()).payers[0]?.payerId ?? "";
    await authorise(product, payerId, "Hill");
    const debit = { payerId, amountCents: 57_000, date: "2027-03-10", description: "Fencing" };
    const agentKey = await collector(product, 60_000);
    expect(await callTool(product, agentKey, "schedule_payment", debit)).toContain("scheduled");

    await app.open("/books/bank");
    await app
      .field("Statement")
      .setInputFiles(csv("cba.csv", '01/03/2027,"+570.00","Transfer From H FARM inv42","+570.00"\n'));
    await app.press("Find payments");
    await expect(app.notice).toContainText("1 new credit, 1 likely");
    await app.ready();
    await expect(app.card("Credits")).toContainText("It names invoice INV-0042, and the amount agrees.");
    await app.inspect();
    await app.press("Confirm: $570.00 on 1 Mar 2027");
    await expect(app.dialog).toContainText("The debit of $570.00 that is set for 10 March 2027 is being stopped.");
    await app.press("Record $570.00");
    await expect(app.notice).toHaveText("$570.00 is recorded. Hill Farm now owes $0.00.");

    await app.open(`/customers/${payerId}`);
    await expect(app.card("Payments").getByRole("listitem")).toHaveText([/Cancelled/, /Received/]);
  });

  test("an overpayment is recorded, explained, resolved and exported", async ({ app, page, product }) => {
    const id = await debtor(product, "Test Cafe", 50_000);
    await app.enter(`/customers/${id}`);
    await app.follow("Record a payment");
    await app.arriveAt("Record a payment");
    await app.fill({ Amount: "560" });
    await app.inspect();
    await app.press("Record it");
    await expect(app.notice).toContainText("Test Cafe now owes $0.00");

    await app.goTo("Books");
    const first = app.card("Invoices").getByRole("listitem").first();
    await expect(first).toContainText("$60.00 is held");
    await app.inspect();
    await app.follow("Resolve", first);
    await app.arriveAt("Resolve");
    await app.field("What to do").selectOption("I have refunded it myself");
    await app.fill({ Note: "Sent back by transfer" });
    await app.inspect();
    await app.press("Resolve");
    await expect(app.figure("Held")).toHaveText("$0.00");

    const download = page.waitForEvent("download");
    await app.follow("Export CSV");
    expect(readFileSync(await (await download).path(), "utf8")).toContain("Sent back by transfer");
  });
});

test("a debit is paid out, explained and refunded in part", async ({ app, product }) => {
  const id = await debtor(product, "Test Cafe", 30_000);
  const agentKey = await collector(product, 60_000);
  await callTool(product, agentKey, "charge_now", { payerId: id, amountCents: 30_000, description: "Repairs" });
  await product.admin("POST", "clock", { days: 7 });

  await app.enter("/books/payouts");
  await app.inspect();
  await app.card("From Pinch").getByRole("link").first().click();
  await expect(app.card("The sum")).toContainText(/Payments\$300\.00.*fees-\$3\.30.*Paid to you\$296\.70/);
  await app.inspect();
  await app.follow("Test Cafe");
  await app.follow("Refund");
  await app.arriveAt("Refund");
  await app.fill({ Amount: "40", Why: "Overcharged" });
  await app.press("Review the refund");
  await expect(app.dialog).toContainText("Stay closed");
  await app.press("Refund $40.00");
  await expect(app.notice).toHaveText("The refund of $40.00 is on its way.");
  await expect(app.card("Payments").getByText("-$40.00")).toBeVisible();
  expect(await collectable(product, id)).toBe(0);
});

test("three uploaded files give their report", async ({ app }) => {
  await app.enter("/books/files");
  const files = { Invoices: "invoices", Payments: "payments", "Service calls": "service_calls" };
  for (const [label, name] of Object.entries(files)) {
    await app.field(label).setInputFiles(resolve(import.meta.dirname, `../crates/reconcile/samples/${name}.json`));
  }
  await app.press("Reconcile");
  await expect(app.card("Summary")).toContainText("Need a person");
  await app.ready();
  await app.inspect();
  await app.follow("Wrong asset (1)");
  await expect(app.card("Report").getByRole("listitem")).toHaveText([/came in another asset/]);
});
