import { sample } from "./support/books.ts";
import { expect, test } from "./support/dashboard.ts";

test.use({ books: "empty" });

test("the link makes the first owner, once, and the checklist leads them in", async ({ app, page, product }) => {
  app.expectFailedRequest(403);
  await app.open("/setup?token=guessed");
  await app.arriveAt("This link does not work");

  await app.open(product.setupLink);
  await expect(page.getByRole("complementary", { name: "Mode" })).toContainText("Simulator");
  await app.fill({ "Your name": "Test Owner", "E-mail": "owner@example.com", Password: "short" });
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
  await app.press("Test the connection");
  await expect(app.notice).toContainText("The connection works");

  product.run("import", sample("xero-invoices.csv"));
  await app.goTo("Overview");
  await expect(app.card("Get started")).toContainText("3 of 4 steps done");
  await app.follow("Add an agent");
  await app.fill({ Name: "First agent" });
  await app.press("Add agent");
  await app.follow("I have saved the key");
  await app.arriveAt("First agent");
  await app.goTo("Overview");
  await expect(app.figure("Overdue")).toHaveText(/^\$[1-9]/);
  await expect(app.card("Get started")).toBeHidden();

  await app.open(product.setupLink);
  await app.arriveAt("This link does not work");
});
