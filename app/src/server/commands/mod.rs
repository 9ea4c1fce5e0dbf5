//! Carrying out a form's command. Each is a call on the engine, which checks it, decides it and audits it.

mod agents;
mod bank;
mod books;
mod business;
mod calls;
mod chasing;
mod confirming;
mod customers;
mod import;
mod input;
mod invoices;
mod money;
mod outcome;
mod payments;
mod people;
mod questions;
mod wording;
mod xero;

use http::{HeaderMap, HeaderValue, header};
use input::Input;
pub use input::{File, billing_files, form_json, read_form};
use leptos::prelude::use_context;
use leptos_axum::ResponseOptions;
pub use outcome::form_key;
use settlemate_domain::{Error, ErrorCode};
use settlemate_engine::Result;
pub(super) use wording::sentence;

use super::{Site, anyone};
use crate::forms::{BACK, CONFIRMED, Command, Outcome, SECRET_FIELDS, Submission};
use crate::viewer::Viewer;
use crate::{Problem, Values};

/// The result of [`perform`].
pub struct Performed {
    pub submission: Submission,
    /// `Set-Cookie` values, if the command began or ended a session.
    pub cookies: Vec<HeaderValue>,
}

/// Carries out a form's command. An error means that the form was not this person's to send; any other refusal is an
/// outcome to show them.
pub async fn perform(site: &Site, headers: &HeaderMap, values: Values, files: Vec<File>) -> Result<Performed> {
    let Some(command) = Command::of(&values) else {
        site.caller(headers).await?;
        return Err(Error::new(ErrorCode::InvalidBody, "That is not one of SettleMate's forms.").into());
    };
    let mut kept = values.without(SECRET_FIELDS).without(&[CONFIRMED, BACK]);
    let mut cookies: Vec<HeaderValue> = Vec::new();
    let outcome = match dispatch(command, values, files, site, headers, &mut cookies).await {
        Ok(outcome) => outcome,
        Err(refusal) if refusal.is(ErrorCode::Forbidden) => return Err(refusal),
        Err(refusal) if refusal.is(ErrorCode::Unauthorized) && command != Command::SignIn => return Err(refusal),
        Err(refusal) => {
            money::renew_spent_key(&mut kept, &refusal);
            wording::refused(command, refusal)
        }
    };
    Ok(Performed { submission: Submission { values: kept, outcome }, cookies })
}

async fn dispatch(
    command: Command,
    values: Values,
    files: Vec<File>,
    site: &Site,
    headers: &HeaderMap,
    cookies: &mut Vec<HeaderValue>,
) -> Result<Outcome> {
    // An error if no one is signed in. Every command but the first two passes that error on.
    let input = site.caller(headers).await.map(|caller| Input::new(caller, values.clone(), files));
    match command {
        Command::SignIn => people::sign_in(site, headers, &values, cookies).await,
        Command::SetUp => people::set_up(site, &values, cookies).await,
        _ if !values.get(BACK).is_empty() => input.map(|_| Outcome::Withdrawn),
        Command::SignOut => people::sign_out(input?, site, headers, cookies).await,
        Command::ChangePassword => people::change_password(input?, site, cookies).await,
        Command::AddUser => people::add_user(input?).await,
        Command::RemoveUser => people::remove_user(input?).await,
        Command::SaveBusiness => business::save(input?).await,
        Command::CheckPinch => business::check_pinch(input?).await,
        Command::ConfirmLive => business::confirm_live(input?).await,
        Command::SaveXeroApp => xero::save_app(input?).await,
        Command::SaveXeroWebhook => xero::save_webhook(input?).await,
        Command::ChooseOrganisation => xero::choose_organisation(input?).await,
        Command::ConfirmLink => xero::confirm_link(input?).await,
        Command::SyncAccounts => xero::sync(input?).await,
        Command::DisconnectXero => xero::disconnect(input?).await,
        Command::AdvanceDays => business::advance_days(input?).await,
        Command::DismissAlert => business::dismiss_alert(input?).await,
        Command::Import => import::perform(input?).await,
        Command::ConfirmBooks => import::confirm_books(input?).await,
        Command::Answer => questions::answer(input?).await,
        Command::RecordPayment => payments::record(input?).await,
        Command::ReversePayment => payments::reverse(input?).await,
        Command::MovePayment => payments::move_to_invoices(input?).await,
        Command::ReturnOverpayment => payments::return_overpayment(input?).await,
        Command::Refund => payments::refund(input?).await,
        Command::SetAside => payments::set_aside(input?).await,
        Command::Resolve => books::resolve(input?).await,
        Command::ReconcileFiles => books::reconcile_files(input?).await,
        Command::RemoveReport => books::remove_report(input?).await,
        Command::AddStatement => bank::add_statement(input?).await,
        Command::ChooseStatementColumns => bank::choose_columns(input?).await,
        Command::ConfirmCredit => bank::confirm_credit(input?).await,
        Command::ConfirmLikelyCredits => bank::confirm_likely(input?).await,
        Command::IgnoreCredit => bank::ignore_credit(input?).await,
        Command::PullFromPinch => books::pull_from_pinch(input?).await,
        Command::ConfirmAccount => books::confirm_account(input?).await,
        Command::AddCustomer => customers::add(input?).await,
        Command::EditCustomer => customers::edit(input?).await,
        Command::MergeCustomers => customers::merge(input?).await,
        Command::ArchiveCustomer => customers::archive(input?).await,
        Command::HoldAccount => customers::hold(input?).await,
        Command::ReleaseAccount => customers::release(input?).await,
        Command::RaiseInvoice => invoices::raise(input?).await,
        Command::ChangeInvoice => invoices::change(input?).await,
        Command::VoidInvoice => invoices::void(input?).await,
        Command::RecordAuthority => customers::record_authority(input?).await,
        Command::WithdrawAuthority => customers::withdraw_authority(input?).await,
        Command::Charge => money::charge(input?).await,
        Command::CancelDebit => money::cancel_debit(input?).await,
        Command::StartPlan => money::start_plan(input?).await,
        Command::CancelPlan => money::cancel_plan(input?).await,
        Command::AddAgent => agents::add(input?, site).await,
        Command::EditAgent => agents::edit(input?).await,
        Command::PauseAgent => agents::pause(input?).await,
        Command::ScopeAgent => agents::scope(input?).await,
        Command::ReplaceKey => agents::replace_key(input?, site).await,
        Command::RemoveAgent => agents::remove(input?).await,
        Command::StopAgents => agents::stop_all(input?).await,
        Command::SwitchAutopilot => chasing::switch(input?).await,
        Command::SaveSteps => chasing::save_steps(input?).await,
        Command::SavePlanTerms => chasing::save_plan_terms(input?).await,
        Command::SaveTemplate | Command::ResetTemplate => chasing::save_template(input?).await,
        Command::SendLink => chasing::send_link(input?).await,
        Command::ChangeChase => chasing::change_chase(input?).await,
        Command::SaveChannels => chasing::save_channels(input?).await,
        Command::ExemptInvoice => chasing::exempt_invoice(input?).await,
        Command::Approve => chasing::approve(input?).await,
        Command::Deny => chasing::deny(input?).await,
        Command::PlaceCall => calls::place(input?).await,
        Command::Practise => calls::practise(input?).await,
        Command::ChooseCaller => calls::choose_caller(input?).await,
        Command::SetIdentityCheck => calls::set_identity_check(input?).await,
    }
}

/// The body of [`crate::forms::submit`]. The viewer is read again, since the command may have changed what the sidebar
/// and banners show.
pub async fn submit(values: Values) -> std::result::Result<(Submission, Option<Viewer>), Problem> {
    let response: Option<ResponseOptions> = use_context();
    anyone(|site, headers| async move {
        let Performed { submission, cookies } = Box::pin(perform(&site, &headers, values, Vec::new())).await?;
        if let Some(response) = response {
            cookies.into_iter().for_each(|cookie| response.append_header(header::SET_COOKIE, cookie));
        }
        Ok((submission, site.caller(&headers).await.ok().map(|caller| caller.viewer())))
    })
    .await
}
