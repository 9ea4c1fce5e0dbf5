import { debtor } from "./support/books.ts";
import { test } from "./support/dashboard.ts";

test("every page hydrates, fits its width and is accessible", async ({ app, page, product, isMobile }) => {
  const id = await debtor(product, `Very${"long".repeat(12)} Holdings and Sons Proprietary Limited`, 1_999_999_999);
  const customer = ["", "/edit", "/merge?search=a", "/invoice", "/authority", "/charge", "/plan", "/chasing"].map(
    (end) => `/customers/${id}${end}`,
  );
  const settings = ["", "pinch", "xero", "mail", "texts", "calls", "live", "people", "password"].map(
    (tab) => `/settings?tab=${tab}`,
  );
  const agents = ["/agents", "/agents/new", "/agents/demo-agent/manage"];
  const chasing = ["", "/approvals", "/messages", "/templates"].map((end) => `/chasing${end}`);
  const others = [
    "/",
    "/attention",
    "/customers",
    "/customers/new",
    "/audit",
    "/audit/check",
    "/books/questions",
    "/books/xero",
    "/calls",
    "/sign-in",
    "/sign-in/code",
    "/forgot",
    "/businesses",
  ];
  // Between them, the two sizes see every page in light and in dark.
  await page.emulateMedia({ colorScheme: isMobile ? "dark" : "light" });
  await app.enter("/");
  for (const address of [...others, ...customer, ...agents, ...chasing, ...settings]) {
    await app.open(address);
    await app.inspect();
  }
});
