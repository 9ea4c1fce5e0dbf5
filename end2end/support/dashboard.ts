// The dashboard as someone uses it. Any console error fails the test, and that includes a failure to hydrate.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { mailpit } from "./mailpit.ts";
import { SettleMate } from "./settlemate.ts";

export { expect };

/** 10 am on Monday 1 March 2027, in Sydney. */
export const CLOCK = "2027-02-28T23:00:00Z";

const BOOKS = {
  empty: () => SettleMate.serve({ SETTLEMATE_CLOCK: CLOCK, SETTLEMATE_PRIVATE_NETWORKS: "127.0.0.1/32" }),
  mailed: () =>
    SettleMate.serve({ SETTLEMATE_CLOCK: CLOCK, SMTP_URL: mailpit("SMTP"), MAIL_FROM: "accounts@example.com" }),
  small: () => SettleMate.demo("--no-history", "--clock", CLOCK),
  sample: () => SettleMate.demo("--clock", CLOCK),
};

export class Dashboard {
  readonly errors: string[] = [];
  private readonly expected: RegExp[] = [];

  constructor(
    readonly page: Page,
    readonly product: SettleMate,
    readonly hasScripts: boolean,
  ) {
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => {
      const isExpected = this.expected.some((pattern) => pattern.test(message.text()));
      if (["error", "warning"].includes(message.type()) && !isExpected) this.errors.push(message.text());
    });
  }

  /** The browser logs every refused or lost request, even one that the test has asked for. */
  expectFailedRequest(status: number | "ERR_FAILED"): void {
    this.expected.push(new RegExp(`^Failed to load resource: .*${status}`));
  }

  async ready(): Promise<void> {
    if (this.hasScripts) await this.page.locator("body[data-hydrated]").waitFor();
  }

  async open(address: string): Promise<void> {
    await this.page.goto(new URL(address, this.product.url).href);
    await this.ready();
  }

  /** Without the form, for a test of something else. */
  async enter(address: string): Promise<void> {
    const form = { command: "sign_in", email: this.product.email, password: this.product.password };
    await this.page.request.post(`${this.product.url}/sign-in`, { form, maxRedirects: 0 });
    await this.open(address);
  }

  async signIn(email: string, password: string): Promise<void> {
    await this.arriveAt("Sign in");
    await this.fill({ "E-mail": email, Password: password });
    await this.press("Sign in");
  }

  async arriveAt(title: string): Promise<void> {
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(title);
    await this.ready();
  }

  field(label: string): Locator {
    return this.page.getByLabel(new RegExp(`^${label}( \\(optional\\))?$`)).and(this.page.locator("input, select"));
  }

  async fill(values: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(values)) await this.field(label).fill(value);
  }

  async press(name: string, within: Page | Locator = this.page): Promise<void> {
    await within.getByRole("button", { name, exact: true }).click();
  }

  async follow(name: string, within: Page | Locator = this.page): Promise<void> {
    await within.getByRole("link", { name, exact: true }).click();
  }

  /** Leads to the file's preview. */
  async upload(file: { name: string; mimeType: string; buffer: Buffer }): Promise<void> {
    await this.field("File").setInputFiles(file);
    await this.press("Preview");
    await this.arriveAt(file.name);
  }

  async goTo(section: string): Promise<void> {
    await this.follow(section, this.page.getByRole("navigation", { name: "Main" }));
  }

  card(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  figure(label: string): Locator {
    return this.page.locator(".stat", { has: this.page.getByText(label, { exact: true }) }).locator(".stat-figure");
  }

  get notice(): Locator {
    return this.page.getByRole("alert");
  }

  get dialog(): Locator {
    return this.page.getByRole("dialog");
  }

  /** No serious accessibility finding, and no sideways scrolling. Axe is itself a script. */
  async inspect(): Promise<void> {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width, this.page.url()).toBeLessThanOrEqual(this.page.viewportSize()?.width ?? 0);
    if (!this.hasScripts) return;
    // Legacy mode scans in this page alone, and preloading would fetch the stylesheet against the page's policy.
    const axe = new AxeBuilder({ page: this.page }).options({ preload: false, resultTypes: ["violations"] });
    const { violations } = await axe.setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const findings = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect(findings, this.page.url()).toEqual([]);
  }
}

export const test = base.extend<{ books: keyof typeof BOOKS; product: SettleMate; app: Dashboard }>({
  books: ["small", { option: true }],
  product: async ({ books }, use) => {
    const product = await BOOKS[books]();
    await use(product);
    await product.stop();
  },
  app: async ({ page, product, javaScriptEnabled }, use) => {
    const app = new Dashboard(page, product, javaScriptEnabled);
    await use(app);
    expect(app.errors).toEqual([]);
    await page.goto("about:blank");
  },
});

/** Declares the same tests twice: with the WASM, and with no scripts at all. */
export function withAndWithoutWasm(declare: () => void): void {
  test.describe("with WASM", declare);
  test.describe("without WASM", () => {
    test.use({ javaScriptEnabled: false });
    declare();
  });
}
