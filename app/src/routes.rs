//! Which page is at which address.

use leptos::prelude::*;
use leptos_meta::{Title, provide_meta_context};
use leptos_router::components::{Outlet, ParentRoute, Route, Router, Routes};
use leptos_router::path;

use crate::app_state::AppState;
use crate::components::{Frame, ModeBanner};
use crate::format::escaped;
use crate::forms::Prompt;
use crate::pages::{agents, audit, books, businesses, calls, chasing, customers, entrance, import, overview, settings};

/// The browser tab's title. It is escaped on the server, where `leptos_meta` writes it as it is, because a title can be
/// a customer's name.
fn tab_title(page: String) -> String {
    let page = if cfg!(feature = "ssr") { escaped(&page) } else { page };
    format!("{page} · SettleMate")
}

/// The dashboard's root component.
#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    // Styles and tests use this attribute to tell that the page has hydrated.
    Effect::new(|| drop(document().body().map(|body| body.set_attribute("data-hydrated", ""))));
    view! {
        <Title formatter=tab_title />
        <Router>
            <Pages />
        </Router>
    }
}

#[component]
fn Pages() -> impl IntoView {
    AppState::provide();
    view! {
        <ModeBanner />
        <Routes fallback=entrance::NotFound>
            <Route path=path!("/sign-in") view=entrance::SignIn />
            <Route path=path!("/setup") view=entrance::SetUp />
            <Route path=path!("/sign-in/code") view=entrance::ShowCode />
            <Route path=path!("/forgot") view=entrance::Forgot />
            <Route path=path!("/reset") view=entrance::Reset />
            <Route path=path!("/join") view=entrance::Join />
            <ParentRoute path=path!("") view=|| view! { <Frame><Outlet /></Frame> }>
                <Route path=path!("") view=overview::Overview />
                <Route path=path!("/attention") view=overview::Attention />
                <Route path=path!("/customers") view=customers::List />
                <Route path=path!("/customers/new") view=customers::Add />
                <Route path=path!("/customers/:id") view=customers::Account />
                <Route path=path!("/customers/:id/edit") view=customers::Edit />
                <Route path=path!("/customers/:id/invoice") view=customers::RaiseInvoice />
                <Route path=path!("/customers/:id/authority") view=customers::RecordAuthority />
                <Route path=path!("/customers/:id/record") view=customers::RecordPayment />
                <Route path=path!("/payments/:id") view=customers::RefundOrReverse />
                <Route path=path!("/payments/:id/move") view=customers::MovePayment />
                <Route path=path!("/payments/:id/return") view=customers::ReturnOverpayment />
                <Route path=path!("/invoices/:id") view=customers::ChangeInvoice />
                <Route path=path!("/customers/:id/merge") view=customers::Merge />
                <Route path=path!("/customers/:id/charge") view=customers::Charge />
                <Route path=path!("/customers/:id/plan") view=customers::StartPlan />
                <Route path=path!("/customers/:id/chasing") view=chasing::CustomerChasing />
                <Route path=path!("/chasing") view=chasing::Autopilot />
                <Route path=path!("/chasing/approvals") view=chasing::Approvals />
                <Route path=path!("/chasing/messages") view=chasing::Messages />
                <Route path=path!("/chasing/templates") view=chasing::Templates />
                <Route path=path!("/calls") view=calls::List />
                <Route path=path!("/calls/:id") view=calls::Detail />
                <Route path=path!("/books") view=books::Reconciliation />
                <Route path=path!("/books/resolve/:id") view=books::Resolve />
                <Route path=path!("/books/questions") view=books::OpenQuestions />
                <Route path=path!("/books/files") view=books::CheckFiles />
                <Route path=path!("/books/payouts") view=books::Payouts />
                <Route path=path!("/books/payouts/:id") view=books::PayoutPage />
                <Route path=path!("/books/bank") view=books::Bank />
                <Route path=path!("/books/invoices") view=books::Invoices />
                <Route path=path!("/books/aged") view=books::AgedReceivables />
                <Route path=path!("/books/bank/columns/:id") view=books::StatementColumns />
                <Route path=path!("/books/bank/:id") view=books::AssignCredit />
                <Route path=path!("/books/xero") view=books::Xero />
                <Route path=path!("/books/import") view=import::Start />
                <Route path=path!("/books/import/:id") view=import::Preview />
                <Route path=path!("/agents") view=agents::List />
                <Route path=path!("/agents/new") view=agents::Add />
                // Not `/agents/:id`, since an agent may be called `new`.
                <Route path=path!("/agents/:id/manage") view=agents::Manage />
                <Route path=path!("/audit") view=audit::Timeline />
                <Route path=path!("/audit/check") view=audit::Check />
                <Route path=path!("/businesses") view=businesses::Businesses />
                <Route path=path!("/settings") view=settings::Settings />
            </ParentRoute>
        </Routes>
        <Prompt />
    }
}
