import { createHmac } from "node:crypto";
import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

/** RFC 6238, as an authenticator app works it out. `ahead` is in half-minutes. */
function codeFor(key: string, ahead: number): string {
  const bits = [...key].map((it) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(it).toString(2).padStart(5, "0"));
  const secret = Buffer.from((bits.join("").match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeBigInt64BE(BigInt(Math.floor(Date.now() / 30_000) + ahead));
  const mac = createHmac("sha1", secret).update(step).digest();
  return String((mac.readUInt32BE(mac.readUInt8(19) & 15) & 0x7fffffff) % 1_000_000).padStart(6, "0");
}

withAndWithoutWasm(() => {
  test("a host adds a business, takes it live behind an authenticator, and switches back", async ({
    app,
    page,
    product,
  }) => {
    await app.enter("/");
    await app.follow("Switch business");
    await app.fill({ "Business name": "Second Sparks" });
    await app.press("Add business");
    await expect(page.getByRole("banner")).toContainText("Second Sparks");
    await expect(app.figure("Overdue")).toHaveText("$0.00");

    await app.open("/settings?tab=live");
    await app.follow("Add one");
    await app.card("Authenticator app").getByLabel("Current password").fill(product.password);
    await app.press("Add an authenticator");
    const key = await page.getByRole("figure", { name: "Or type this key" }).locator("pre").innerText();
    await app.inspect();
    await app.fill({ Code: codeFor(key, 0) });
    await app.press("Turn it on");
    await expect(app.dialog.locator("pre")).toHaveText(/^([0-9a-f-]{19}\s*){10}$/);
    await app.follow("I have copied it");
    await expect(app.card("Authenticator app")).toContainText("10 recovery codes");

    await app.open("/settings?tab=live");
    await app.fill({ "Application id": "app_live", "Secret key": "sk_live" });
    await app.press("Start live books");
    await app.arriveAt("Overview");
    await expect(app.card("Get started")).toContainText("2 of 5 steps done");

    await app.press("Sign out");
    await app.signIn(product.email, product.password);
    await app.arriveAt("Enter your code");
    await app.fill({ Code: codeFor(key, 1) });
    await app.press("Sign in");
    await app.arriveAt("Overview");
    await app.follow("Switch business");
    await app.arriveAt("Your businesses");
    await app.inspect();
    await app.follow("Sample Plumbing Co");
    await expect(app.figure("Overdue")).toHaveText(/^\$[1-9]/);
  });
});

test("a tab that is left in one business never acts in, or shows, another under its name", async ({
  app,
  page,
  product,
}) => {
  await app.enter("/customers/new");
  const form = { command: "add_business", name: "Second Sparks" };
  await page.request.post(`${product.url}/businesses`, { form });

  await app.fill({ Name: "Cafe Uno" });
  await app.press("Add customer");
  await expect(app.notice).toContainText("for another business");

  await app.goTo("Overview");
  await expect(page.getByRole("banner")).toContainText("Second Sparks");
  await app.open("/customers");
  await expect(page.getByRole("main")).not.toContainText(/Cafe Uno|Dazza/);
});
