import type { Locator, Page } from "@playwright/test";
import { debtor } from "./support/books.ts";
import { expect, test } from "./support/dashboard.ts";

const WIDTH = 360;

test.use({ viewport: { width: WIDTH, height: 740 } });

async function setTextSize(page: Page, size: string): Promise<void> {
  await page.evaluate((size) => document.documentElement.style.setProperty("font-size", size), size);
}

/** The boxes of the last word in each element: one for each line that it takes. */
function wordBoxes(elements: Locator): Promise<DOMRect[]> {
  return elements.evaluateAll((all) =>
    all.flatMap((element) => {
      const range = document.createRange();
      const text = [...element.childNodes].findLast((node) => node instanceof Text) as Text;
      range.selectNodeContents(text);
      range.setStart(text, text.data.lastIndexOf(" ") + 1);
      return [...range.getClientRects()].map((box) => box.toJSON());
    }),
  );
}

for (const size of ["100%", "150%", "200%"]) {
  test(`at ${size} text, the bottom bar's labels are whole and apart`, async ({ app, page }) => {
    await app.enter("/");
    await setTextSize(page, size);

    const labels = await wordBoxes(page.getByRole("navigation", { name: "Main" }).getByRole("link"));
    expect(labels).toHaveLength(7);
    for (const [index, label] of labels.entries()) {
      const next = labels.at(index + 1);
      expect(label.right).toBeLessThanOrEqual(next?.top === label.top ? next.left - 4 : WIDTH);
    }
  });

  test(`at ${size} text, a large balance does not break a name`, async ({ app, page, product }) => {
    const id = await debtor(product, "Featherstone", 1_999_999_999);
    await app.enter("/");
    for (const address of ["/customers", "/books/aged", "/books/invoices"]) {
      await app.open(address);
      await setTextSize(page, size);

      expect(await wordBoxes(page.getByRole("link", { name: "Featherstone" })), address).toHaveLength(1);
      await app.inspect();
    }
    // A page that is too wide takes the end of the bottom bar off a phone's screen.
    for (const address of ["/", `/customers/${id}`]) {
      await app.open(address);
      await setTextSize(page, size);
      await app.inspect();
    }
  });
}
