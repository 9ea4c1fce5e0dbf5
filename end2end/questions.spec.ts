// What an import or a bank statement leaves in doubt, and how old the books are.

import type { Locator } from "@playwright/test";
import { authorise, callTool, collectable, collector, csv, customerNamed } from "./support/books.ts";
import { type Dashboard, expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

const HEADINGS = "Customer,Email,Invoice number,Invoice date,Due date,Total,Amount due\n";
const HILL = "Hill Farm,hill@example.com,H-1,01/02/2027,15/02/2027,500.00,500.00\n";
const VALE = "Vale Dairy,vale@example.com,V-1,01/02/2027,15/02/2027,300.00,300.00\n";
const PEAK = "Peak Mill,peak@example.com,P-1,01/02/2027,15/02/2027,200.00,200.00\n";
const DALE = "Dale Shed,,D-1,02/02/2027,16/02/2027,660.00,360.00\n";

async function preview(app: Dashboard, ...rows: string[]): Promise<void> {
  await app.enter("/books/import");
  await app.upload(csv("unpaid.csv", HEADINGS + rows.join("")));
}

async function commit(app: Dashboard): Promise<void> {
  await app.press("Import");
  await expect(app.figure("Gap")).toBeVisible();
  await app.ready();
}

function answer(app: Dashboard, customer: string, label: string): Locator {
  return app.page.getByRole("radiogroup", { name: customer }).getByLabel(label, { exact: true });
}

withAndWithoutWasm(() => {
  test("what a file leaves out is in doubt until it is answered", async ({ app, page, product }) => {
    app.expectFailedRequest(422);
    await preview(app, HILL, VALE, PEAK, DALE);
    await commit(app);
    await expect(app.card("Cannot be reached")).toContainText("Dale Shed");
    const [hill, vale, peak] = [
      await customerNamed(product, "Hill"),
      await customerNamed(product, "Vale"),
      await customerNamed(product, "Peak"),
    ];
    await authorise(product, hill, "Hill");
    const debit = { payerId: hill, amountCents: 50_000, date: "2027-03-10", description: "Fencing" };
    expect(await callTool(product, await collector(product, 60_000), "schedule_payment", debit)).toContain("scheduled");

    await preview(app, DALE);
    await expect(app.card("Debits stopped or lowered")).toContainText(
      "$500.00 that is set for 10 March 2027 is being stopped",
    );
    await expect(page.getByRole("radio", { name: "Not sure", checked: true })).toHaveCount(3);
    await answer(app, "Peak Mill", "Yes").check();
    await app.inspect();
    await commit(app);
    await expect(app.figure("Owing in the file")).toHaveText("$360.00");
    await expect(app.figure("Owing here")).toHaveText("$3,080.50");
    await expect(app.figure("Gap")).toHaveText("$2,720.50");
    const differences = app.card("Differences from the file").getByRole("listitem");
    await expect(differences.filter({ hasText: /Hill|Vale|Peak/ })).toHaveText([
      /Hill Farm.*\$500\.00$/,
      /Vale Dairy.*\$300\.00$/,
    ]);
    await expect(app.card("Debits stopped or lowered")).toContainText("Hill Farm");
    await app.inspect();
    for (const id of [hill, vale, peak]) expect(await collectable(product, id)).toBe(0);

    await app.open(`/customers/${vale}`);
    await expect(app.figure("In doubt")).toHaveText("$300.00");
    await expect(app.figure("Being collected")).toHaveText("$0.00");
    await expect(app.card("Invoices").locator(".badge")).toHaveText("In doubt");
    await expect(app.card("Questions")).toContainText("Invoice V-1, which had $300.00 owing");
    await app.inspect();

    await app.open("/");
    await expect(app.figure("In doubt")).toHaveText("$800.00");
    await app.inspect();
    await app.follow("Answer");
    await app.arriveAt("Questions");
    await app.press("Save answers");
    await expect(app.notice).toContainText("Choose Yes or No for at least one line");
    await app.follow("All no");
    await expect(page.getByRole("radio", { name: "No", exact: true, checked: true })).toHaveCount(2);
    await answer(app, "Vale Dairy", "Not sure").check();
    await app.inspect();
    await app.press("Save answers");
    await expect(app.notice).toHaveText("Saved: 1 answer.");
    await expect(answer(app, "Vale Dairy", "Not sure")).toBeChecked();
    expect(await collectable(product, hill)).toBe(50_000);

    await app.open(`/customers/${vale}`);
    await answer(app, "Vale Dairy", "Yes").check();
    await app.press("Save answers");
    await expect(app.figure("Owing")).toHaveText("$0.00");
    await expect(app.card("Timeline")).toContainText("answered 1 question about Vale Dairy.");
  });

  test("old books stop agents until one tap says that they are right", async ({ app, page, product }) => {
    await preview(app, HILL);
    await commit(app);
    const payerId = await customerNamed(product, "Hill");
    await authorise(product, payerId, "Hill");
    await product.admin("POST", "clock", { days: 8 });
    const key = await collector(product, 60_000);
    const charge = { payerId, amountCents: 50_000, description: "Fencing" };
    expect(await callTool(product, key, "charge_now", charge)).toContain("stale_books");

    await app.open(`/customers/${payerId}/charge`);
    await app.press("Review the debit");
    await expect(app.dialog).toContainText("Your books are more than a week old");
    await app.open("/");
    await expect(page.getByText("agents cannot debit imported debts")).toContainText("1 March 2027, 8 days ago");
    await app.inspect();
    await app.press("They are still right");
    await expect(page.getByText("The books are as at today.")).toBeVisible();
    expect(await callTool(product, key, "charge_now", charge)).toContain("scheduled");
    await app.open("/audit");
    await expect(page.getByText("confirmed that the books are still right.")).toBeVisible();
  });
});

test("a transfer that the file had counts once, unless it is another payment", async ({ app, product }) => {
  await preview(app, DALE);
  await commit(app);
  const id = await customerNamed(product, "Dale");
  await app.open("/books/bank");
  await app.field("Statement").setInputFiles(csv("cba.csv", '20/02/2027,"+300.00","DALE SHED D-1","+300.00"\n'));
  await app.press("Find payments");
  await expect(app.notice).toContainText("1 new credit");
  await app.ready();
  await app.follow("Dealt with");
  await expect(app.card("Credits")).toContainText("Already in the books");
  expect(await collectable(product, id)).toBe(36_000);
  await app.inspect();
  await app.open(`/customers/${id}`);
  await expect(app.card("Payments")).toContainText("$300.00 was replaced by a line of a bank statement");
  await app.inspect();

  await app.open("/books/bank?show=done");
  await app.press("It is another payment: $300.00 on 20 Feb 2027");
  await app.press("Record $300.00");
  await expect(app.notice).toHaveText("$300.00 is recorded. Dale Shed now owes $60.00.");
});

test("a customer is not asked for what is in doubt", async ({ app, page, product }) => {
  await preview(app, HILL, VALE.replace("Vale Dairy,vale", "Hill Farm,hill"));
  await commit(app);
  const id = await customerNamed(product, "Hill");
  await product.admin("PATCH", `payers/${id}`, { state: "NSW" });
  await app.open(`/customers/${id}`);
  await app.press("Send a payment link");
  await expect(app.notice).toBeVisible();
  await expect(async () => {
    await app.open("/chasing/messages");
    await expect(page.locator("a", { hasText: "Open the link as the customer" })).toHaveCount(1, { timeout: 500 });
  }).toPass({ timeout: 15_000 });
  await preview(app, HILL);
  await commit(app);

  await app.open("/chasing/messages");
  await page.getByText("Payment link to Hill Farm").click();
  await app.follow("Open the link as the customer");
  await expect(app.card("Balance")).toContainText("Hill Farm$500.00We are checking $300.00");
  await expect(app.field("Amount, in dollars")).toHaveValue("500.00");
  await app.inspect();
});

test("a new name on an invoice is asked about, and a yes makes one customer", async ({ app, product }) => {
  await preview(app, HILL);
  await commit(app);
  const id = await customerNamed(product, "Hill");
  await preview(app, HILL.replace("Hill Farm,hill", "Ridge Farm,ridge"));
  await app.card("Are these the same customer?").getByLabel("Yes", { exact: true }).check();
  await commit(app);
  await app.open(`/customers/${id}`);
  await app.arriveAt("Ridge Farm");
  await expect(app.figure("Overdue")).toHaveText("$500.00");
  expect(await customerNamed(product, "Ridge")).toBe(id);
});
