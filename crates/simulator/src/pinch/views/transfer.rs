//! A transfer, its items, and its summary by kind of item.

use serde::Serialize;
use serde_json::{Value, json};
use settlemate_domain::Cents;

use super::dates;
use crate::model::pinch::{Item, ItemKind, Transfer};

#[derive(Serialize)]
struct Group<'a> {
    name: &'a str,
    count: usize,
    gross: Cents,
    fees: Cents,
    total: Cents,
}

impl<'a> Group<'a> {
    fn of(name: &'a str, items: impl IntoIterator<Item = &'a Item>) -> Self {
        let add = |(count, gross, fees), item: &Item| (count + 1, gross + item.gross, fees + item.fees);
        let (count, gross, fees) = items.into_iter().fold((0, Cents::ZERO, Cents::ZERO), add);
        Self { name, count, gross, fees, total: gross - fees }
    }
}

pub fn transfer(transfer: &Transfer) -> Value {
    let of_kind = |name, kind: ItemKind| Group::of(name, transfer.items.iter().filter(|item| item.kind == kind));
    let (count, fees) = (transfer.fee.is_positive().into(), transfer.fee);
    let mut groups = vec![
        of_kind("Settlements", ItemKind::Settlement),
        of_kind("Dishonours", ItemKind::Dishonour),
        Group::of("Application Fees", []),
        Group { name: "Transfer Fee", count, gross: Cents::ZERO, fees, total: -fees },
    ];
    groups.extend(Some(of_kind("Refunds", ItemKind::Refund)).filter(|group| group.count > 0));
    groups.extend(transfer.items.iter().filter_map(|item| match &item.kind {
        ItemKind::Other(name) => Some(Group::of(name, [item])),
        _ => None,
    }));
    let amount = groups.iter().map(|group| group.total).sum::<Cents>() + transfer.error;
    json!({
        "id": transfer.id,
        "transferDate": dates::zoneless_day(transfer.date),
        "amount": amount,
        "currency": "AUD",
        "reference": transfer.id,
        "status": if amount < Cents::ZERO { "negative-balance" } else { "complete" },
        "totalFees": groups.iter().map(|group| group.fees).sum::<Cents>(),
        "summary": groups,
    })
}

/// A list leaves out the fees and the summary.
pub fn listed_transfer(listed: &Transfer) -> Value {
    let mut view = transfer(listed);
    if let Some(fields) = view.as_object_mut() {
        fields.retain(|name, _| name != "totalFees" && name != "summary");
    }
    view
}

pub fn transfer_item(transfer: &Transfer, item: &Item) -> Value {
    json!({
        "id": item.id,
        "type": item.kind,
        "gross": item.gross,
        "fees": item.fees,
        "total": item.gross - item.fees,
        "currency": "AUD",
        "transactionDate": dates::zoneless_day(transfer.date),
    })
}
