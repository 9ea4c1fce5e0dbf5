//! The Questions page: what the ledger could read two ways, for the owner to answer.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::ledger::{Question, QuestionLine};

use super::BooksTabs;
use crate::components::{Address, Card, Empty, PageHeader, Paged, Pager, loaded};
use crate::forms::{Command, Form, Questions};
use crate::{Problem, Values};

#[server(prefix = "/ui", endpoint = "questions", input = Json)]
async fn load_questions(address: Address) -> Result<(Values, Paged<QuestionLine>), Problem> {
    use settlemate_engine::books::questions::ListQuestions;
    crate::server::signed_in(|caller| async move {
        let query = address.values();
        // Page links drop the rest of the query, so that "All yes" or "All no" does not carry to the next page.
        let paging = crate::server::Paging::new(&Values::of(&[("page", query.get("page"))]), 100);
        Ok((query, paging.of(caller.call::<ListQuestions>(&paging.query(&[])).await?.into_lines())))
    })
    .await
}

#[component]
pub fn OpenQuestions() -> impl IntoView {
    loaded(load_questions, |(query, Paged { items, place })| {
        let questions = Question::group(&items);
        let form = if questions.is_empty() {
            let text = "One is asked when a file or a bank statement could be read two ways.";
            view! { <Empty title="No questions" text=text /> }.into_any()
        } else {
            view! { <Form command=Command::Answer button="Save answers"><Questions questions=questions query=query /></Form> }.into_any()
        };
        view! {
            <BooksTabs />
            <PageHeader title="Questions" about="SettleMate does not guess. Until you answer, it collects only what is certainly owed." />
            <Card title="To answer">{form}<Pager label="questions" place=place /></Card>
        }
        .into_any()
    })
}
