//! Charging a customer, and what that form shares with the one for a plan.

use leptos::prelude::*;
use settlemate_domain::Cents;
use settlemate_domain::books::{Authority, InvoiceRow};

use super::subject::{Subject, form_page, load_subject};
use crate::components::{Callout, OwnerLink, Tone, loaded};
use crate::format::{account_label, customer_path, number, typed_dollars};
use crate::forms::{Choice, Command, Entry, Field, Form, Hidden, ONCE, Select};

impl Subject {
    fn standing_authorities(&self) -> impl Iterator<Item = &Authority> {
        let stands = |it: &&Authority| it.terms.is_none() && it.is_in_force(self.today);
        self.account.authorities.iter().filter(stands)
    }

    /// Why there is no use in filling in the form. The engine would refuse it just the same.
    pub fn obstacle(&self) -> Option<AnyView> {
        let customer = &self.account.customer;
        let (text, page, label) = if customer.pause_reason().is_some() {
            ("This account is on hold, so nothing can be collected.", "", "See the hold")
        } else if !customer.balance_cents.is_positive() {
            ("This customer owes nothing.", "/invoice", "Raise an invoice")
        } else if self.standing_authorities().next().is_none() {
            ("This customer has not given an authority to debit them.", "/authority", "Record an authority")
        } else {
            return None;
        };
        Some(self.warning(text, page, label))
    }

    pub fn warning(&self, text: &'static str, page: &str, label: &'static str) -> AnyView {
        let href = customer_path(&self.account.customer.id) + page;
        view! {
            <Callout tone=Tone::Warning text=text>
                <OwnerLink href=href label=label class="button button-small" />
            </Callout>
        }
        .into_any()
    }

    /// Only what is overdue is suggested, so that accepting the form as it stands never debits anything early.
    pub fn suggested_amount(&self) -> String {
        typed_dollars(Some(self.account.overdue_cents))
    }

    pub fn amount_hint(&self) -> String {
        let (overdue, collectable): (Cents, Cents) =
            (self.account.overdue_cents, self.account.customer.collectable_cents);
        format!("{overdue} is overdue, of {collectable} left to collect.")
    }

    pub fn invoice_field(&self) -> impl IntoView + use<> {
        let invoice = |it: &InvoiceRow| Choice::new(&it.invoice_id, format!("{} · {}", it.number, it.balance_cents));
        let invoices =
            [Choice::new("", "Oldest first")].into_iter().chain(self.unpaid.items.iter().map(invoice)).collect();
        let more = self.unpaid.next_cursor.as_ref().map(|_| {
            format!("These are the oldest {} of {} unpaid.", self.unpaid.items.len(), number(self.unpaid.count))
        });
        view! { <Select name="invoiceIds" label="Invoice to pay" choices=invoices hint=more /> }
    }

    /// Which invoice, which account and what for.
    pub fn debit_fields(&self) -> impl IntoView + use<> {
        let accounts =
            self.standing_authorities().map(|it| Choice::new(&it.pinch_source_id, account_label(it))).collect();
        view! {
            <Hidden name="payerId" value=self.account.customer.id.clone() />
            <Hidden name=ONCE value=self.once.clone() />
            {self.invoice_field()}
            <Select name="sourceId" label="Account to debit" choices=accounts />
            <Field name="description" label="Description" value="Invoice payment" hint="The customer can see this." />
        }
    }
}

#[component]
pub fn Charge() -> impl IntoView {
    loaded(load_subject, |subject| {
        let customer = subject.account.customer.clone();
        let body = subject.obstacle().unwrap_or_else(|| {
            view! {
                <div class="card">
                    <Form command=Command::Charge button="Review the debit" cancel=customer_path(&customer.id)>
                        <Field
                            name="amount"
                            label="Amount"
                            entry=Entry::Dollars
                            value=subject.suggested_amount()
                            hint=subject.amount_hint()
                        />
                        {subject.debit_fields()}
                    </Form>
                </div>
            }
            .into_any()
        });
        form_page("Charge", "One direct debit, today. You confirm it before it is sent.", &customer, body)
    })
}
