import { expect, test } from "./support/dashboard.ts";
import { letterTo, mailpit } from "./support/mailpit.ts";

test.use({ books: "empty" });

test("an owner goes from the set-up link to the first reminder, all in the browser", async ({ app, page, product }) => {
  const [owner, customer] = [`owner-${crypto.randomUUID()}@example.com`, `cafe-${crypto.randomUUID()}@example.com`];
  app.expectFailedRequest(403);
  await app.open("/setup?token=guessed");
  await app.arriveAt("This link does not work");

  await app.open(product.setupLink);
  await expect(page.getByRole("complementary", { name: "Mode" })).toContainText("Simulator");
  await app.fill({ "Your name": "Test Owner", "E-mail": owner, Password: "short" });
  await app.press("Create my sign-in");
  await expect(app.field("Password")).toHaveAccessibleDescription(/must be 10 to 200 characters/);
  await expect(app.field("Password")).toBeFocused();
  await app.inspect();
  await app.fill({ Password: "a long enough password" });
  await app.press("Create my sign-in");

  await app.arriveAt("Overview");
  await expect(app.card("Aged receivables")).toContainText("Nothing is waiting to be collected");
  await expect(app.card("Get started")).toContainText("Import invoices");
  await app.inspect();

  await app.follow("Add details");
  await app.fill({ "Business name": "Test Plumbing", ABN: "12 345 678 901" });
  await app.press("Save");
  await expect(app.field("ABN")).toHaveAccessibleDescription(/valid ABN/);
  await app.fill({ ABN: "" });
  await app.press("Save");
  await expect(page.getByRole("banner")).toContainText("Test Plumbing");

  await app.follow("Pinch");
  await app.fill({ "Application id": "pk_test", "Secret key": "sk_test" });
  app.expectFailedRequest(422);
  await app.press("Test and connect");
  await expect(app.notice).toContainText("is a publishable key");
  await app.fill({ "Application id": "app_test", "Secret key": "sk_test" });
  await app.press("Test and connect");
  await expect(app.card("Pinch Payments")).toContainText("Its webhook is registered");
  await app.inspect();

  await app.goTo("Overview");
  await app.follow("Import invoices");
  const rows = `Customer,Email,Invoice Number,Due Date,Amount,State,Postcode\nCafe Uno,${customer},INV-1,15/02/2027,450.00,NSW,2042\n`;
  await app.upload({ name: "debts.csv", mimeType: "text/csv", buffer: Buffer.from(rows) });
  await app.press("Import");
  await expect.poll(async () => (await product.admin<{ count: number }>("GET", "payers")).count).toBe(1);

  await app.goTo("Overview");
  await app.follow("Connect e-mail");
  const smtp = new URL(mailpit("SMTP"));
  await app.fill({ "Send from": "accounts@example.com", "Mail server": smtp.hostname, Port: smtp.port });
  await app.press("Test and connect");
  await expect(app.card("E-mail")).toContainText("Working");
  await letterTo(owner, "SettleMate can send your e-mail");

  await app.goTo("Overview");
  await expect(app.card("Get started")).toContainText("4 of 5 steps done");
  await app.follow("Open the preview");
  await expect(app.card("It would do this")).toContainText("Cafe Uno");
  await app.press("Turn on");
  await app.press("Start chasing");
  expect((await letterTo(customer, "Test Plumbing")).Text).toContain("$450.00");
  await app.goTo("Overview");
  await expect(app.figure("Overdue")).toHaveText("$450.00");
  await expect(app.card("Get started")).toBeHidden();

  await app.open(product.setupLink);
  await app.arriveAt("This link does not work");
});
