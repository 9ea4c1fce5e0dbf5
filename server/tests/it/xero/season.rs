//! Ninety days of debits, bounces, refunds and bookkeeping, through outages, limits and kills.
//!
//! What each customer owes is kept here from what was billed and what the banks did, with nothing from SettleMate.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use settlemate_domain::calendar::add_days;
use settlemate_store::CommitPoint;

use super::office::{API, CLEARING, cents, lines};
use crate::support::{Agent, Effect, Fault, Value, World, json, setting, text};

on_both_databases!(the_books_agree_with_xero_after_ninety_days);

const DAYS: usize = 90;
const CUSTOMERS: usize = 5;
const ACTS_A_DAY: usize = 4;

struct Customer {
    payer: String,
    /// Their own payer at Pinch, and those of any customers who were merged into them.
    pinch_ids: Vec<String>,
    contact: String,
    /// Invoices, less credit notes and transfers, plus refunds that are owing again.
    billed: i64,
    /// Goodwill is given only to one whose invoices are never voided, which would undo it.
    gets_goodwill: bool,
}

struct Season<'a> {
    world: &'a mut World,
    agent: Agent,
    random: StdRng,
    customers: Vec<Customer>,
    refunded: Vec<String>,
    diary: Vec<String>,
}

/// `SETTLEMATE_TEST_SEED` chooses the season.
async fn the_books_agree_with_xero_after_ninety_days(world: &mut World) {
    let seed = setting("SETTLEMATE_TEST_SEED", 1);
    let mut season = Season::open(world, seed).await;
    for day in 0..DAYS {
        season.day().await;
        if day == DAYS / 2 {
            season.merge_last_two().await;
        }
    }
    // Long enough for every plan to end and be paid out.
    for _ in 0..5 {
        season.world.settle().await;
        season.answer().await;
    }
    season.world.bring_next_payout().await;
    let (world, diary) = (&season.world, season.diary.join("\n"));
    for (index, customer) in season.customers.iter().enumerate() {
        let owes = season.owes(index);
        let seen = (world.net_owing(&customer.payer).await, world.xero_owing(&customer.contact));
        assert_eq!(
            seen,
            (owes, owes),
            "customer {index}, here and in Xero:\n{diary}\n{}",
            world.get("accounting").await
        );
    }
    assert_eq!(
        world.simulator.xero_balance(CLEARING),
        Some(0),
        "{diary}\n{}\n{}",
        world.get("accounting").await,
        world.get("alerts").await
    );
    world.assert_agrees_with_xero().await;
    println!(
        "{} debits, {} acts, {:?} calls",
        world.simulator.payments().len(),
        season.diary.len(),
        world.simulator.xero_calls()
    );
}

impl<'a> Season<'a> {
    async fn open(world: &'a mut World, seed: u64) -> Self {
        let names = Vec::from_iter((0..CUSTOMERS).map(|index| format!("Trader{index}x")));
        let contacts = Vec::from_iter(names.iter().map(|name| world.xero_contact(name)));
        for (contact, name) in contacts.iter().zip(&names) {
            world.xero_pay(&world.xero_bill(contact, name, 50_000), 100);
        }
        world.simulator.configure(|it| it.xero_hides_changes = seed.is_multiple_of(2));
        world.link_xero().await;
        let mut customers = Vec::new();
        for (index, contact) in contacts.into_iter().enumerate() {
            let payer = world.payer_named(&names[index]).await;
            world.authorise(&payer, json!({})).await;
            let pinch_id = text(&world.get(&format!("payers/{payer}")).await["pinchPayerId"]).to_owned();
            customers.push(Customer {
                payer,
                pinch_ids: vec![pinch_id],
                contact,
                billed: 49_900,
                gets_goodwill: index == 0,
            });
        }
        let (agent, random) = (world.agent().await, StdRng::seed_from_u64(seed));
        Self { world, agent, random, customers, refunded: Vec::new(), diary: Vec::new() }
    }

    fn at_pinch(&self, index: usize, statuses: &[&str]) -> i64 {
        let theirs = self
            .world
            .simulator
            .payments()
            .into_iter()
            .filter(|it| self.customers[index].pinch_ids.contains(&it.payer_id));
        theirs.filter(|it| statuses.contains(&it.status.as_str())).map(|it| it.amount.0).sum()
    }

    fn owes(&self, index: usize) -> i64 {
        self.customers[index].billed - self.at_pinch(index, &["approved", "settled"])
    }

    fn note(&mut self, index: usize, what: String) {
        self.diary.push(format!("{:.16} customer {index}: {what}", self.world.engine.now().to_string()));
    }

    async fn day(&mut self) {
        for _ in 0..ACTS_A_DAY {
            let index = self.random.random_range(0..self.customers.len());
            match self.random.random_range(0..14) {
                0..=5 => self.keep_books(index),
                6 => self.take_back(index).await,
                7 | 8 => self.tinker(index).await,
                _ => self.debit(index).await,
            }
            self.world.wait_minutes(2).await;
        }
        self.weather().await;
        self.world.wait_minutes(6).await;
        self.world.wait_minutes(8 * 60).await;
        self.world.wait_minutes(2).await;
        self.world.simulator.clear_faults();
        self.world.simulator.configure(|it| it.xero_calls_per_minute = 60);
        self.world.poll_xero().await;
        self.answer().await;
        for index in 0..self.customers.len() {
            let (waiting, room) =
                (self.at_pinch(index, &["scheduled"]), self.owes(index) - self.at_pinch(index, &["processing"]));
            assert!(
                waiting <= room.max(0),
                "customer {index} has {waiting} waiting, and owes {room}:\n{}",
                self.diary.join("\n")
            );
        }
        self.world.wait_minutes(16 * 60 - 51).await;
    }

    /// Of the unclear receipts, only a transfer that was entered again as an overpayment is ours. A re-addressed invoice
    /// is another customer's. A refused write is tried again.
    async fn answer(&mut self) {
        let is_so = |line: &Value| {
            let says = |words: &str| text(&line["statement"]).contains(words);
            line["kind"] == "refused" || (says("the overpayment of") && says("is the transfer of"))
        };
        let answers = Vec::from_iter(self.world.question_lines().await.iter().map(is_so));
        self.diary.extend(self.world.question_lines().await.iter().map(|line| line["statement"].to_string()));
        self.world.answer(&answers).await;
    }

    async fn weather(&mut self) {
        let effects = [Effect::HangUp, Effect::HandleThenHangUp, Effect::HandleThenStatus(500), Effect::Status(503)];
        let effect = *effects.choose(&mut self.random).unwrap();
        match self.random.random_range(0..8) {
            0 => self.world.simulator.inject(Fault::get(API, Effect::Status(503)).times(1_000)),
            1 | 2 => ["PUT", "POST", "DELETE"]
                .into_iter()
                .for_each(|method| self.world.simulator.inject(Fault::new(method, API, effect))),
            3 => self.world.simulator.configure(|it| it.xero_calls_per_minute = 9),
            4 => self.world.simulator.inject(Fault::post("/xero/connect/token", effect)),
            5 | 6 => {
                let at = (
                    self.random.random_range(0..25),
                    *[CommitPoint::Before, CommitPoint::After].choose(&mut self.random).unwrap(),
                );
                self.world.skip(jiff::SignedDuration::from_hours(2)).await;
                let _ = self.world.crashing(Some(at), self.world.engine.run_due_jobs()).await;
                self.world.restart().await;
                self.agent = self.agent.at(&self.world.url);
            }
            _ => {}
        }
    }

    fn keep_books(&mut self, index: usize) {
        let (world, random, customer) = (&*self.world, &mut self.random, &self.customers[index]);
        let theirs = |list: &str| {
            Vec::from_iter(
                world.xero_all(list).into_iter().filter(|it| it["Contact"]["ContactID"] == *customer.contact),
            )
        };
        let (invoices, amount) = (theirs("Invoices"), random.random_range(1_000..90_000));
        let invoice =
            invoices.iter().rev().take(4).collect::<Vec<_>>().choose(random).map_or(Value::Null, |it| (*it).clone());
        let (id, path) = (
            invoice["InvoiceID"].as_str().unwrap_or_default(),
            format!("Invoices/{}", invoice["InvoiceID"].as_str().unwrap_or_default()),
        );
        let [due, total] = ["AmountDue", "Total"].map(|name| if invoice.is_null() { 0 } else { cents(&invoice[name]) });
        let can_change = total > 0 && !customer.gets_goodwill && cents(&invoice["AmountCredited"]) == 0;
        let (what, change) = match random.random_range(0..12) {
            0..=2 if due > 0 => ("transfer", -{
                world.xero_pay(id, due.min(amount));
                due.min(amount)
            }),
            3 => ("credit note", -{
                world.xero_credit(&customer.contact, amount / 10);
                amount / 10
            }),
            4 => ("overpayment", -{
                world.xero_receive("OVERPAYMENT", &customer.contact, amount / 10);
                amount / 10
            }),
            5 if due > 0 => {
                for (list, key) in [("CreditNotes", "CreditNoteID"), ("Overpayments", "OverpaymentID")] {
                    for credit in theirs(list) {
                        let part = cents(&credit["RemainingCredit"]).min(world.xero_due(id));
                        if part > 0 {
                            world.xero_allocate(&format!("{list}/{}", text(&credit[key])), id, part);
                        }
                    }
                }
                ("allocate credit", 0)
            }
            6 if can_change && due == total => {
                world.xero_edit(&path, json!({ "LineItems": lines(amount) }));
                ("new total", amount - total)
            }
            7 if can_change => {
                // Payments come off first. The bookkeeper enters their own again as overpayments, and leaves ours.
                for payment in world.xero_all("Payments").iter().filter(|it| it["Invoice"]["InvoiceID"] == id) {
                    world.xero_delete_payment(text(&payment["PaymentID"]));
                    if payment["Reference"].as_str().is_none_or(|it| !it.contains("pmt_")) {
                        world.xero_receive("OVERPAYMENT", &customer.contact, cents(&payment["Amount"]));
                    }
                }
                world.xero_edit(&path, json!({ "Status": "VOIDED" }));
                ("void", -total)
            }
            _ => {
                world.xero_bill(&customer.contact, &format!("INV-{}", self.diary.len()), amount);
                ("invoice", amount)
            }
        };
        self.customers[index].billed += change;
        self.note(index, format!("{what} {change} ({})", invoice["InvoiceNumber"]));
    }

    async fn tinker(&mut self, index: usize) {
        let (world, customer, serial) = (&*self.world, &self.customers[index], self.diary.len());
        let mut invoices = world.xero_all("Invoices");
        invoices.retain(|it| it["Contact"]["ContactID"] == *customer.contact && cents(&it["AmountDue"]) > 0);
        let Some(invoice) = invoices.choose(&mut self.random) else { return };
        let (id, due) = (text(&invoice["InvoiceID"]), cents(&invoice["AmountDue"]));
        let other = self.random.random_range(0..self.customers.len());
        let mut transfers = world.xero_all("Payments");
        transfers.retain(|it| it["Invoice"]["InvoiceID"] == id && it["Reference"] == "Wrong account");
        let (what, change) = match (self.random.random_range(0..5), transfers.first()) {
            (_, Some(mistake)) => {
                world.xero_delete_payment(text(&mistake["PaymentID"]));
                ("delete a mistaken payment", cents(&mistake["Amount"]))
            }
            (0, _) if due > 1 => {
                world.xero_pay_with(id, due / 2, json!({ "Reference": "Wrong account" }));
                ("mistaken payment", -(due / 2))
            }
            (1, _) => {
                world.record(&customer.payer, "transfer", due, &[]).await;
                world.xero_pay(id, due);
                ("transfer, entered in both", -due)
            }
            (2, _)
                if due == cents(&invoice["Total"])
                    && !customer.gets_goodwill
                    && text(&invoice["InvoiceNumber"]).starts_with("INV-") =>
            {
                world.xero_edit(
                    &format!("Invoices/{id}"),
                    json!({ "Contact": { "ContactID": self.customers[other].contact } }),
                );
                self.customers[other].billed += due;
                ("re-address", -due)
            }
            (3, _) => {
                let locked = add_days(world.engine.clock().today(), -3);
                world.simulator.configure(|it| it.xero_lock_date = Some(locked));
                world.poll_xero().await;
                world.simulator.configure(|it| it.xero_lock_date = None);
                ("lock for a while", 0)
            }
            _ => {
                world.xero_edit(
                    &format!("Contacts/{}", customer.contact),
                    json!({ "Name": format!("Trader{index}x{serial}") }),
                );
                ("rename", 0)
            }
        };
        self.customers[index].billed += change;
        self.note(index, format!("{what} {change} ({}, other {other})", invoice["InvoiceNumber"]));
    }

    async fn merge_last_two(&mut self) {
        let from = self.customers.pop().unwrap();
        for plan in self.world.get(&format!("payers/{}", from.payer)).await["plans"].as_array().unwrap() {
            self.agent.call("cancel_payment_plan", json!({ "subscriptionId": plan["planId"] })).await;
        }
        let into = self.customers.last_mut().unwrap();
        self.world.simulator.merge_xero_contacts(&from.contact, &into.contact).unwrap();
        into.billed += from.billed;
        into.pinch_ids.extend(from.pinch_ids);
        self.note(self.customers.len(), "merged".to_owned());
        self.world.poll_xero().await;
    }

    async fn debit(&mut self, index: usize) {
        let (payer, today) = (self.customers[index].payer.clone(), self.world.engine.clock().today());
        // What SettleMate last knew, which may be out of date.
        let (balance, collectable) = self.world.owing(&payer).await;
        let amount = *[balance, collectable, collectable / 3].choose(&mut self.random).unwrap();
        let description = if self.random.random_ratio(1, 8) { "Work #insufficient-funds" } else { "Work" };
        let more = json!({ "description": description, "agreedBy": "The customer", "idempotencyKey": self.diary.len().to_string() });
        let date = add_days(today, self.random.random_range(1..10)).to_string();
        let reply = match self.random.random_range(0..4) {
            0 => self.agent.schedule(&payer, amount, &date, more).await,
            1 => self.agent.plan(&payer, amount, crate::support::merged(more, json!({ "startDate": date }))).await,
            _ => self.agent.charge_with(&payer, amount, more).await,
        };
        self.note(index, format!("asked for {amount}: {} {}", reply["summary"], reply["reason"]));
        if reply["summary"].is_string() {
            let taking = self.at_pinch(index, &["scheduled", "processing"]);
            assert!(
                taking <= self.owes(index),
                "{taking} is being taken, and {} is owed:\n{}",
                self.owes(index),
                self.diary.join("\n")
            );
        }
    }

    /// A late bounce, or a refund.
    async fn take_back(&mut self, index: usize) {
        let mut settled = self.world.simulator.payments();
        settled.retain(|it| it.status == "settled" && self.customers[index].pinch_ids.contains(&it.payer_id));
        let Some(debit) = settled.choose(&mut self.random) else { return };
        let (amount, is_refunded) = (debit.amount.0 / 4, self.refunded.contains(&debit.id));
        let ours = self
            .world
            .engine
            .books
            .payment(&settlemate_engine::Actor::AdminKey, &debit.id.as_str().into())
            .await
            .unwrap();
        let is_goodwill = self.customers[index].gets_goodwill && ours.unallocated_cents.0 == 0;
        if (self.random.random() || is_refunded) && !self.customers[index].gets_goodwill {
            self.world.simulator.dishonour(&debit.id, "payment-stopped").await.unwrap();
            self.note(index, format!("{} bounces late", debit.amount));
        } else if !is_refunded {
            let refund = json!({ "amountCents": amount, "reason": "Asked", "reopen": !is_goodwill });
            if self.world.admin(reqwest::Method::POST, &format!("payments/{}/refund", ours.id), refund).await.status
                < 300
            {
                self.refunded.push(debit.id.clone());
                self.customers[index].billed += if is_goodwill { 0 } else { amount };
                self.note(index, format!("{amount} of {} is refunded, goodwill {is_goodwill}", debit.amount));
            }
        }
    }
}
