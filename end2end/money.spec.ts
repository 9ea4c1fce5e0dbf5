import { collectable, debtor } from "./support/books.ts";
import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

withAndWithoutWasm(() => {
  test("a charge confirms the name and amount, survives a double click, and can be cancelled", async ({
    app,
    product,
  }) => {
    app.expectFailedRequest(422);
    const id = await debtor(product, "Test Cafe", 50_000);
    await app.enter(`/customers/${id}`);
    await app.follow("Charge");
    await app.fill({ Amount: "500.01" });
    await app.press("Review the debit");
    await expect(app.field("Amount")).toHaveAccessibleDescription(/more than the \$500\.00 that is left/);
    await expect(app.dialog).toBeHidden();

    await app.fill({ Amount: "120" });
    await app.press("Review the debit");
    await expect(app.dialog.getByRole("heading")).toHaveText("Debit $120.00 from Test Cafe?");
    await app.inspect();
    await app.press("Go back");
    await expect(app.dialog).toBeHidden();
    await expect(app.field("Amount")).toHaveValue("120");
    expect(await collectable(product, id)).toBe(50_000);

    await app.press("Review the debit");
    await app.dialog.getByRole("button", { name: "Debit $120.00" }).dblclick();
    await expect(app.notice).toContainText("A direct debit of $120.00 is set for 1 March 2027");
    await expect(app.card("Payments").getByRole("listitem")).toHaveCount(1);
    expect(await collectable(product, id)).toBe(38_000);

    await app.press("Cancel: debit of $120.00");
    await expect(app.dialog).toContainText("Test Cafe");
    await app.press("Cancel the debit");
    await expect(app.notice).toHaveText("The debit of $120.00 is cancelled.");
    expect(await collectable(product, id)).toBe(50_000);
  });

  test("a plan shows its instalments, starts, and is cancelled", async ({ app, product }) => {
    const id = await debtor(product, "Test Cafe", 100_000);
    await app.enter(`/customers/${id}/plan`);
    await app.field("Instalments").selectOption("3");
    await app.field("How often").selectOption("Monthly");
    await app.fill({ "First debit": "2027-03-31" });
    const schedule = /31 Mar 2027\$333\.3330 Apr 2027\$333\.3331 May 2027\$333\.34/;
    if (app.hasScripts) await expect(app.card("The debits")).toContainText(schedule);
    await app.inspect();
    await app.press("Review the plan");
    await expect(app.dialog).toContainText(schedule);
    await app.press("Start the $1,000.00 plan");
    await expect(app.card("Payment plans")).toContainText("Running");
    await expect(app.figure("Being collected")).toHaveText("$1,000.00");

    await app.press("Cancel: plan of $1,000.00");
    await app.press("Cancel the plan");
    await expect(app.card("Payment plans")).toContainText("Cancelled");
    expect(await collectable(product, id)).toBe(100_000);
  });
});

test("a charge whose reply is lost is called unknown, and sending it again debits once", async ({
  app,
  page,
  product,
}) => {
  app.expectFailedRequest("ERR_FAILED");
  const id = await debtor(product, "Test Cafe", 50_000);
  await app.enter(`/customers/${id}/charge`);
  await app.fill({ Amount: "100" });
  await app.press("Review the debit");
  await expect(app.dialog).toBeVisible();
  await page.route("**/ui/submit", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await app.press("Debit $100.00");
  await expect(app.notice).toContainText("It is not known whether that went through");

  await app.press("Review the debit");
  await app.press("Debit $100.00");
  await expect(app.notice).toContainText("acted on once");
  expect(await collectable(product, id)).toBe(40_000);
});

test("the keyboard alone can charge, and a stray Enter confirms nothing", async ({ app, page, product }) => {
  const id = await debtor(product, "Test Cafe", 50_000);
  await app.enter(`/customers/${id}/charge`);
  const keys = async (...names: string[]): Promise<void> => {
    for (const name of names) await page.keyboard.press(name);
  };
  await keys("Tab");
  await expect(page.getByRole("link", { name: "Skip to the content" })).toBeFocused();
  await keys("Enter", "Tab", "Tab");
  await expect(app.field("Amount")).toBeFocused();
  await keys("7", "5", "Enter");
  await expect(app.dialog.getByRole("heading")).toBeFocused();
  await keys("Enter", "Escape");
  await expect(app.dialog).toBeHidden();
  expect(await collectable(product, id)).toBe(50_000);

  await expect(app.field("Amount")).toBeFocused();
  await keys("Enter");
  await expect(app.dialog.getByRole("heading")).toBeFocused();
  await keys("Tab", "Enter");
  await expect(app.figure("Being collected")).toHaveText("$75.00");
});

test("what is typed before the WASM arrives is kept, and a hold stops collecting", async ({ app, page, product }) => {
  const id = await debtor(product, "Test Cafe", 50_000);
  await app.enter("/settings");
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await page.goto(`${product.url}/customers/${id}/plan`, { waitUntil: "commit" });
  await app.fill({ Total: "480" });
  release();
  await expect(app.card("The debits")).toContainText("$120.00");
  await app.press("Review the plan");
  await app.press("Start the $480.00 plan");

  await app.follow("Edit");
  await app.fill({ Reason: "Disputes the work" });
  await app.press("Put on hold");
  await app.press("Put it on hold");
  await expect(app.card("Payment plans")).toContainText("Cancelled");
  await app.follow("Charge");
  await expect(page.getByRole("main")).toContainText("This account is on hold");
  await app.follow("See the hold");
  await app.press("End the hold");
  await expect(app.notice).toContainText("The hold has ended");
});
