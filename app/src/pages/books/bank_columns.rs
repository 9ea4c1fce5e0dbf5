//! The form that says what each column of a bank statement holds.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;

use crate::components::{Address, PageHeader, loaded};
use crate::format::BANK_PATH;
use crate::forms::names::NO_COLUMN;
use crate::forms::{Choice, Command, Form, Hidden, Select};
use crate::{Problem, Values};

/// Each part of a transaction, its label, and a hint.
const MAIN_PARTS: [(&str, &str, Option<&str>); 6] = [
    ("date", "Date", None),
    ("description", "Description", None),
    ("amount", "Amount", Some("If one column has money both in and out.")),
    (
        "direction",
        "Debit or credit mark",
        Some("If money out has no minus sign. With none, every such row is money in."),
    ),
    ("credit", "Money in", Some("If it has a column of its own.")),
    ("debit", "Money out", Some("If it has a column of its own.")),
];
const OTHER_PARTS: [(&str, &str, Option<&str>); 2] = [
    ("balance", "Balance", None),
    ("id", "Transaction id", Some("Only if the bank gives the same one in every export.")),
];

/// Loads a statement layout: its id, its file's name, its columns' names, and the column chosen for each part.
#[server(prefix = "/ui", endpoint = "bank-columns", input = Json)]
async fn load_columns(address: Address) -> Result<(String, String, Vec<String>, Values), Problem> {
    crate::server::signed_in(|caller| async move {
        let asked =
            caller.engine.books.statement_columns(&caller.actor).await?.into_iter().find(|it| it.id == address.id);
        let asked = asked.ok_or_else(|| settlemate_domain::Error::not_found("statement"))?;
        let chosen = asked.columns.chosen.into_iter().map(|(part, name)| (part.to_string(), name));
        Ok((asked.id, asked.file_name, asked.columns.names, Values(chosen.collect())))
    })
    .await
}

#[component]
pub fn StatementColumns() -> impl IntoView {
    loaded(load_columns, |(id, file_name, names, chosen)| {
        let select = move |(part, label, hint): (&'static str, &'static str, Option<&str>)| {
            let columns = names.iter().map(|name| Choice::new(name, name));
            let choices: Vec<Choice> = [Choice::new(NO_COLUMN, "No column")].into_iter().chain(columns).collect();
            let (value, hint) = (chosen.get(part).to_owned(), hint.map(str::to_owned));
            view! { <Select name=part label=label choices=choices value=value hint=hint /> }.into_any()
        };
        let about = format!("{file_name}. Your answer is remembered for every statement with these columns.");
        view! {
            <PageHeader title="Which column is which?" about=about back=(BANK_PATH.to_owned(), "Bank".to_owned()) />
            <div class="card max-w-2xl">
                <Form command=Command::ChooseStatementColumns button="Find payments" cancel=BANK_PATH>
                    <Hidden name="columnsId" value=id />
                    <div class="grid gap-5 sm:grid-cols-2">{MAIN_PARTS.into_iter().chain(OTHER_PARTS).map(select).collect_view()}</div>
                </Form>
            </div>
        }
        .into_any()
    })
}
