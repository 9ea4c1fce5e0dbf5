import { readFileSync } from "node:fs";
import { collectable, csv, customerNamed, sample } from "./support/books.ts";
import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

const REPORT = readFileSync(sample("xero-aged-receivables.csv"), "utf8");
const A_MONTH_LATER = REPORT.replace("31 October", "30 November")
  .replace(/Ironbark Joinery\n[\s\S]*?\n\n/, "")
  .replace("2,010.00", "1,210.00");

withAndWithoutWasm(() => {
  test("a report is previewed and imported, and the next one closes what was paid", async ({ app, page, product }) => {
    const owing = async (): Promise<number> =>
      (await product.admin<{ totalBalanceCents: number }>("GET", "invoices")).totalBalanceCents;
    const before = await owing();
    await app.enter("/books/import");
    await app.inspect();

    await app.upload(csv("october.csv", REPORT));
    await expect(app.card("The file")).toContainText("$2,010.00, which agrees");
    await expect(app.card("New").getByRole("listitem")).toHaveCount(3);
    expect(await owing()).toBe(before);
    await app.press("Import");
    await expect(app.card("What changed")).toContainText("3 items, $2,010.00 more owing");
    expect(await owing()).toBe(before + 201_000);

    await app.open("/");
    await expect(page.getByText("The books are as at 31 October 2026, 121 days ago.")).toBeVisible();
    await app.follow("Import again");
    await app.arriveAt("Import");
    await app.upload(csv("november.csv", A_MONTH_LATER));
    await expect(app.card("No longer listed")).toContainText("0071 · Ironbark Joinery");
    await expect(page.getByLabel("Keep them owing instead")).not.toBeChecked();
    await app.inspect();
    await app.press("Import");
    await expect(app.card("What changed")).toContainText("(closed)");
    expect(await owing()).toBe(before + 121_000);

    await app.open("/books/import");
    await expect(app.card("History").getByRole("listitem")).toHaveCount(2);
  });

  test("a spreadsheet's columns are chosen, and a long import runs to its end", async ({ app }) => {
    const rows = Array.from({ length: 15_000 }, (_, row) => `Customer ${row % 50},00${row},27/02/2027,12.50\n`);
    await app.enter("/books/import");
    await app.upload(csv("debts.csv", `Who,Ref,Pay by,Billed\n${rows.join("")}`));
    await app.inspect();

    const columns = { Customer: "Who", "Invoice number": "Ref", "Due date": "Pay by", "Invoice total": "Billed" };
    for (const [field, label] of Object.entries(columns)) await app.field(field).selectOption({ label });
    await app.press("Preview");

    await expect(app.card("New")).toContainText("the first 10,000 are listed", { timeout: 30_000 });
    await app.ready();
    await app.follow("Next", app.card("New"));
    await expect(app.card("New")).toContainText("0010 · Customer 10");
    await app.ready();
    await app.press("Import");
    await expect(app.card("What changed")).toContainText("15,000 items, $187,500.00 more owing", { timeout: 30_000 });
  });
});

test("what a whole report no longer lists can be kept owing", async ({ app, product }) => {
  await app.enter("/books/import");
  await app.upload(csv("october.csv", REPORT));
  await app.press("Import");
  await expect(app.figure("Owing in the file")).toHaveText("$2,010.00");
  await app.open("/books/import");
  await app.upload(csv("november.csv", A_MONTH_LATER));
  await app.field("Keep them owing instead").check();
  await app.press("Import");
  await expect(app.card("Differences from the file")).toContainText(/Ironbark Joinery.*\$800\.00/);
  expect(await collectable(product, await customerNamed(product, "Ironbark"))).toBe(80_000);
});
