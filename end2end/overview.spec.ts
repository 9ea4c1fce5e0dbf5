import { expect, test } from "./support/dashboard.ts";

test.use({ books: "sample" });

function dollars(cents: number): string {
  return (cents / 100).toLocaleString("en-AU", { style: "currency", currency: "AUD" });
}

test("the sample business has figures and charts that move with the days", async ({ app, page, product }) => {
  const recovered = async (): Promise<number> =>
    (await product.admin<{ recoveredCents: number }>("GET", "recovered")).recoveredCents;
  const overdue = await product.admin<{ count: number }>("GET", "invoices?overdue=true");
  const before = await recovered();

  await app.enter("/");
  await expect(page.getByRole("complementary", { name: "Mode" })).toContainText("Demo");
  await expect(app.figure("Recovered")).toHaveText(dollars(before));
  await expect(page.getByText(`${overdue.count} invoices to collect`)).toBeVisible();
  await expect(app.card("Recovered each week").getByRole("listitem")).toHaveCount(12);
  await expect(app.card("Aged receivables").getByRole("listitem")).toHaveCount(5);
  await expect(app.card("Recovered by agent")).toContainText("Phone collector");
  await expect(app.card("Payments by status")).toContainText("Dishonoured");
  await app.inspect();
  await page.emulateMedia({ colorScheme: "dark" });
  await app.inspect();

  const alerts = app.card("Needs you today").getByRole("listitem");
  const second = await alerts.nth(1).innerText();
  await alerts.first().getByRole("button").click();
  await expect(alerts.first()).toHaveText(second, { useInnerText: true });

  await app.press("Skip a week");
  await expect(app.notice).toHaveText("It is now 8 March 2027.");
  const after = await recovered();
  expect(after).toBeGreaterThan(before);
  await expect(app.figure("Recovered")).toHaveText(dollars(after));

  await app.open("/attention");
  await app.arriveAt("Needs you today");
  await app.goTo("Audit");
  await expect(app.card("Entries")).toContainText("was paid out to you");
  await app.inspect();
});
