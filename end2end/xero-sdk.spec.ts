// Xero's own SDK plays the bookkeeper against the simulator, and SettleMate follows.

import { expect, test } from "@playwright/test";
import { AccountingApi, BankTransaction, CreditNote, Invoice, LineAmountTypes, type LineItem } from "xero-node";
import { SettleMate } from "./support/settlemate.ts";

type Status = { state: string; differenceCount: number; waitingCustomers: number };
type Payers = { payers: { name: string; balanceCents: number }[] };

const BANK = { code: "090" };

function lineItems(dollars: number): LineItem[] {
  return [{ description: "Work", quantity: 1, unitAmount: dollars, accountCode: "200" }];
}

async function signIn(simulator: string): Promise<AccountingApi> {
  const body = new URLSearchParams({ grant_type: "client_credentials", client_id: "sdk", client_secret: "secret" });
  const reply = await fetch(`${simulator}/xero/connect/token`, { method: "POST", body });
  const api = new AccountingApi(`${simulator}/api.xro/2.0`);
  api.accessToken = ((await reply.json()) as { access_token: string }).access_token;
  return api;
}

test("what Xero's SDK enters arrives to the cent", async () => {
  const server = new SettleMate();
  try {
    const simulator = await server.launch("simulator", {});
    const api = await signIn(simulator);
    const made = await api.createContacts("", {
      contacts: [{ name: "Harbour Cafe", emailAddress: "cafe@example.com" }],
    });
    const contact = { contactID: made.body.contacts?.[0].contactID };
    const sale = { contact, lineAmountTypes: LineAmountTypes.Exclusive };
    const bill = {
      ...sale,
      type: Invoice.TypeEnum.ACCREC,
      status: Invoice.StatusEnum.AUTHORISED,
      dueDate: "2026-12-01",
    };
    const raised = await api.createInvoices("", {
      invoices: [1000, 200, 30].map((it) => ({ ...bill, lineItems: lineItems(it) })),
    });
    const [first, second, third] = (raised.body.invoices ?? []).map(({ invoiceID }) => ({
      invoiceID: invoiceID ?? "",
    }));
    const app = { XERO_CLIENT_ID: "settlemate", XERO_CLIENT_SECRET: "secret", XERO_CUSTOM_CONNECTION: "true" };
    server.url = await server.launch("serve", {
      ...app,
      SETTLEMATE_SIMULATOR_URL: simulator,
      ADMIN_KEY: server.adminKey,
    });
    const owing = async (): Promise<number[]> => {
      const status = await server.admin<Status>("POST", "accounting/sync", {});
      expect(status).toMatchObject({ state: "linked", differenceCount: 0, waitingCustomers: 0 });
      return (await server.admin<Payers>("GET", "payers")).payers.map((payer) => payer.balanceCents);
    };
    expect(await owing()).toEqual([135_300]);

    const paid = await api.createPayment("", { invoice: first, account: BANK, amount: 400.01 });
    await api.createPayment("", { invoice: first, account: BANK, amount: 50 });
    await api.deletePayment("", paid.body.payments?.[0].paymentID ?? "", { status: "DELETED" });
    await api.updateInvoice("", third.invoiceID, { invoices: [{ status: Invoice.StatusEnum.VOIDED }] });
    const note = { ...sale, type: CreditNote.TypeEnum.ACCRECCREDIT, status: CreditNote.StatusEnum.AUTHORISED };
    const credited = await api.createCreditNotes("", { creditNotes: [{ ...note, lineItems: lineItems(20) }] });
    const allocation = { invoice: second, amount: 12, date: new Date().toISOString().slice(0, 10) };
    await api.createCreditNoteAllocation("", credited.body.creditNotes?.[0].creditNoteID ?? "", {
      allocations: [allocation],
    });
    const overpaid = { contact, bankAccount: BANK, lineAmountTypes: LineAmountTypes.NoTax, lineItems: lineItems(0.07) };
    await api.createBankTransactions("", {
      bankTransactions: [{ ...overpaid, type: BankTransaction.TypeEnum.RECEIVEOVERPAYMENT }],
    });
    await expect(api.createPayment("", { invoice: second, account: BANK, amount: 209 })).rejects.toContain(
      "exceeds the amount",
    );

    expect(await owing()).toEqual([110_000 - 5_000 + 22_000 - 2_200 - 7]);
    const read = (await api.getInvoice("", first.invoiceID)).body.invoices?.[0];
    expect(read).toMatchObject({ amountDue: 1050, status: "AUTHORISED", payments: [{ amount: 50 }] });
    expect(read?.dueDate).toEqual(new Date("2026-12-01"));
  } finally {
    await server.stop();
  }
});
