import type { Route } from "@playwright/test";
import { debtor } from "./support/books.ts";
import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

withAndWithoutWasm(() => {
  test("adds a customer, an invoice and an authority, with each mistake shown beside its field", async ({
    app,
    page,
  }) => {
    app.expectFailedRequest(422);
    await app.enter("/customers");
    await app.follow("Add a customer");
    await app.fill({ Name: "Test Bakery", "E-mail": "not an address", Phone: "0400 000 123" });
    await app.field("State").selectOption("Victoria");
    await app.press("Add customer");
    await expect(app.field("E-mail")).toHaveAccessibleDescription(/must be an e-mail address/);
    await expect(app.field("Name")).toHaveValue("Test Bakery");
    await expect(app.field("State")).toHaveValue("VIC");
    await app.inspect();
    await app.fill({ "E-mail": "bakery@example.com" });
    await app.press("Add customer");
    await app.arriveAt("Test Bakery");

    await app.follow("Raise an invoice");
    await app.fill({ "What it is for": "New tap", Amount: "1,50", "Invoice number": "T-1" });
    await app.press("Raise invoice");
    await expect(app.field("Amount")).toHaveAccessibleDescription(/Type an amount in dollars/);
    await app.fill({ Amount: "$1,234.5" });
    await app.press("Raise invoice");
    await expect(app.figure("Owing")).toHaveText("$1,234.50");

    await app.follow("Record an authority");
    const account = { BSB: "062-000", "Account number": "98765432" };
    await app.fill({ "Name on the account": "Bakery Pty Ltd", ...account, "Most for one debit": "500" });
    await app.press("Record authority");
    await expect(app.field("Who gave it")).toHaveAccessibleDescription(/Fill this in/);
    expect(await page.content()).not.toContain("98765432");
    await app.inspect();
    await app.fill({ ...account, "Who gave it": "The baker" });
    await app.press("Record authority");
    await expect(app.card("Debit authorities")).toContainText(/432.*In force.*Up to \$500\.00 a debit/);
    await expect(app.card("Timeline")).toContainText("Demo owner raised invoice T-1 for $1,234.50 to Test Bakery.");
    await app.inspect();

    await app.follow("Edit");
    await app.fill({ Name: "Test Bakehouse", Phone: "" });
    await app.press("Save");
    await app.arriveAt("Test Bakehouse");
    await expect(page.getByText("bakery@example.com · VIC")).toBeVisible();

    await page.getByRole("button", { name: /^Withdraw/ }).click();
    await app.press("Withdraw it");
    await expect(app.card("Debit authorities")).toContainText("Withdrawn");
    await app.press("Void: T-1");
    await app.press("Void the invoice");
    await expect(app.figure("Owing")).toHaveText("$0.00");
  });
});

test("searches, sorts and pages, with all of it in the URL", async ({ app, page, product }) => {
  for (let number = 10; number < 40; number++) await product.admin("POST", "payers", { name: `Filler ${number}` });
  const names = page.getByRole("table").getByRole("link");
  await app.enter("/customers");
  await expect(names.first()).toHaveText("Shazza Sparks");
  await app.follow("A to Z");
  await expect(names.first()).toHaveText("Bluey Groundworks");
  await app.inspect();
  await app.follow("Next");
  await expect(page.getByText("26–33 of 33")).toBeVisible();
  await page.reload();
  await app.ready();
  await expect(names.last()).toHaveText("Shazza Sparks");
  await app.follow("Previous");
  await expect(names).toHaveCount(25);

  await page.getByRole("searchbox").fill("azza");
  await page.keyboard.press("Enter");
  await expect(names).toHaveText(["Dazza Fittings", "Shazza Sparks"]);
  await page.getByRole("searchbox").fill("100% & no one");
  await page.keyboard.press("Enter");
  await expect(page.getByText("No one matches")).toBeVisible();
  await expect(page.getByRole("searchbox")).toHaveValue("100% & no one");
  await page.goBack();
  await expect(names).toHaveCount(2);
});

test("markup in a name is shown as text", async ({ app, page, product }) => {
  const name = "</title></script><img src=x onerror=console.error(1)>";
  const id = await debtor(product, name, 10_000);
  for (const address of ["/customers", `/customers/${id}`, `/audit?payerId=${id}`, `/customers/${id}/charge`]) {
    await app.enter(address);
    await expect(page.getByRole("main")).toContainText(name);
    await expect(page.locator("img")).toHaveCount(0);
  }
  const served = await page.request.get(`${product.url}/customers/${id}`);
  expect(await served.text()).toContain("<title>&lt;/title>&lt;/script>&lt;img");
  await app.press("Review the debit");
  await expect(app.dialog.getByRole("heading")).toHaveText(`Debit $100.00 from ${name}?`);
  await app.inspect();
});

test("what is missing or cannot be loaded is said to be so, never shown as nothing owing", async ({ app, page }) => {
  app.expectFailedRequest(404);
  app.expectFailedRequest("ERR_FAILED");
  await app.enter("/customers/cus_none");
  await expect(page.getByRole("main")).toHaveText(/There is no such customer/);
  await app.open("/no/such/page");
  await app.arriveAt("Not found");

  await app.open("/agents");

  const request = new Promise<Route>((held) => page.route("**/ui/overview", held));
  await app.goTo("Overview");
  await expect(page.getByRole("status", { name: "Loading" })).toBeVisible();
  await (await request).abort();
  await app.arriveAt("This page could not be loaded");
  await expect(page.getByRole("main")).not.toContainText("$");
  await app.inspect();
  await app.follow("Try again");
  await app.arriveAt("Overview");
});
