//! Carrying out a form's command. Each is a call on the engine, which checks it, decides it and audits it.

mod agents;
mod bank;
mod books;
mod business;
mod calls;
mod chasing;
mod confirming;
mod customers;
mod hosting;
mod import;
mod input;
mod invoices;
mod money;
mod outcome;
mod payments;
mod people;
mod questions;
mod signing_in;
mod wording;
mod xero;

use std::pin::Pin;

use http::{HeaderMap, HeaderValue, header};
use input::Input;
pub use input::{File, billing_files, form_json, read_form};
use leptos::prelude::use_context;
use leptos_axum::ResponseOptions;
pub use outcome::form_key;
use settlemate_domain::{Error, ErrorCode};
use settlemate_engine::Result;
use settlemate_engine::connections::pinch::ConnectPinch;
use settlemate_engine::connections::setting_up::TestConnection;
use settlemate_engine::connections::{ConnectCalls, ConnectMail, ConnectTexts};
use signing_in::Entrance;
pub(super) use wording::sentence;

use super::{Site, anyone};
use crate::forms::{BACK, CONFIRMED, Command, IN_BUSINESS, Outcome, SECRET_FIELDS, Submission};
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
    // An error if no one is signed in. Every command but the first six passes that error on.
    let input = site.caller(headers).await.and_then(|caller| {
        let message = "This page is for another business than the one now open, so nothing was done. Switch back, and \
                       send it again.";
        let is_here = ["", &*caller.me.business_id].contains(&values.get(IN_BUSINESS)) || command == Command::SignOut;
        is_here.then(|| Input::new(caller, values.clone(), files)).ok_or_else(|| Error::conflict(message).into())
    });
    let entrance = Entrance { site, headers, values: &values, cookies };
    let work = match command {
        Command::SignIn => on(Ok(entrance), Entrance::sign_in),
        Command::ShowCode => on(Ok(entrance), Entrance::show_code),
        Command::SetUp => on(Ok(entrance), Entrance::set_up),
        Command::Join => on(Ok(entrance), Entrance::join),
        Command::AskForReset => on(Ok(entrance), Entrance::ask_for_reset),
        Command::ResetPassword => on(Ok(entrance), Entrance::reset_password),
        _ if !values.get(BACK).is_empty() => on(input, async |_| Ok(Outcome::Withdrawn)),
        Command::SignOut => on(input, |input| entrance.sign_out(input)),
        Command::ChangePassword => on(input, |input| entrance.change_password(input)),
        Command::EndSessions => on(input, signing_in::end_sessions),
        Command::BeginAuthenticator => on(input, signing_in::begin_authenticator),
        Command::ConfirmAuthenticator => on(input, signing_in::confirm_authenticator),
        Command::NewRecoveryCodes => on(input, signing_in::new_recovery_codes),
        Command::RemoveAuthenticator => on(input, signing_in::remove_authenticator),
        Command::Invite => on(input, people::invite),
        Command::WithdrawInvitation => on(input, people::withdraw_invitation),
        Command::ChangeRole => on(input, people::change_role),
        Command::RemoveUser => on(input, people::remove_user),
        Command::SaveBusiness => on(input, business::save),
        Command::AddBusiness => on(input, hosting::add_business),
        Command::RemoveBusiness => on(input, hosting::remove_business),
        Command::ConnectPinch => on(input, hosting::connect::<ConnectPinch>),
        Command::ConnectMail => on(input, hosting::connect::<ConnectMail>),
        Command::ConnectTexts => on(input, hosting::connect::<ConnectTexts>),
        Command::ConnectCalls => on(input, hosting::connect::<ConnectCalls>),
        Command::TestConnection => on(input, hosting::connect::<TestConnection>),
        Command::Disconnect => on(input, hosting::disconnect),
        Command::GoLive => on(input, hosting::go_live),
        Command::ConfirmLive => on(input, business::confirm_live),
        Command::SaveXeroApp => on(input, xero::save_app),
        Command::SaveXeroWebhook => on(input, xero::save_webhook),
        Command::ChooseOrganisation => on(input, xero::choose_organisation),
        Command::ConfirmLink => on(input, xero::confirm_link),
        Command::SyncAccounts => on(input, xero::sync),
        Command::DisconnectXero => on(input, xero::disconnect),
        Command::AdvanceDays => on(input, business::advance_days),
        Command::DismissAlert => on(input, business::dismiss_alert),
        Command::Import => on(input, import::perform),
        Command::ConfirmBooks => on(input, import::confirm_books),
        Command::Answer => on(input, questions::answer),
        Command::RecordPayment => on(input, payments::record),
        Command::ReversePayment => on(input, payments::reverse),
        Command::MovePayment => on(input, payments::move_to_invoices),
        Command::ReturnOverpayment => on(input, payments::return_overpayment),
        Command::Refund => on(input, payments::refund),
        Command::SetAside => on(input, payments::set_aside),
        Command::Resolve => on(input, books::resolve),
        Command::ReconcileFiles => on(input, books::reconcile_files),
        Command::RemoveReport => on(input, books::remove_report),
        Command::AddStatement => on(input, bank::add_statement),
        Command::ChooseStatementColumns => on(input, bank::choose_columns),
        Command::ConfirmCredit => on(input, bank::confirm_credit),
        Command::ConfirmLikelyCredits => on(input, bank::confirm_likely),
        Command::IgnoreCredit => on(input, bank::ignore_credit),
        Command::PullFromPinch => on(input, books::pull_from_pinch),
        Command::ConfirmAccount => on(input, books::confirm_account),
        Command::AddCustomer => on(input, customers::add),
        Command::EditCustomer => on(input, customers::edit),
        Command::MergeCustomers => on(input, customers::merge),
        Command::ArchiveCustomer => on(input, customers::archive),
        Command::HoldAccount => on(input, customers::hold),
        Command::ReleaseAccount => on(input, customers::release),
        Command::RaiseInvoice => on(input, invoices::raise),
        Command::ChangeInvoice => on(input, invoices::change),
        Command::VoidInvoice => on(input, invoices::void),
        Command::RecordAuthority => on(input, customers::record_authority),
        Command::WithdrawAuthority => on(input, customers::withdraw_authority),
        Command::Charge => on(input, money::charge),
        Command::CancelDebit => on(input, money::cancel_debit),
        Command::StartPlan => on(input, money::start_plan),
        Command::CancelPlan => on(input, money::cancel_plan),
        Command::AddAgent => on(input, |input| agents::add(input, site)),
        Command::EditAgent => on(input, agents::edit),
        Command::PauseAgent => on(input, agents::pause),
        Command::ScopeAgent => on(input, agents::scope),
        Command::ReplaceKey => on(input, |input| agents::replace_key(input, site)),
        Command::RemoveAgent => on(input, agents::remove),
        Command::StopAgents => on(input, agents::stop_all),
        Command::SwitchAutopilot => on(input, chasing::switch),
        Command::SaveSteps => on(input, chasing::save_steps),
        Command::SavePlanTerms => on(input, chasing::save_plan_terms),
        Command::SaveTemplate | Command::ResetTemplate => on(input, chasing::save_template),
        Command::SendLink => on(input, chasing::send_link),
        Command::ChangeChase => on(input, chasing::change_chase),
        Command::SaveChannels => on(input, chasing::save_channels),
        Command::ExemptInvoice => on(input, chasing::exempt_invoice),
        Command::Approve => on(input, chasing::approve),
        Command::Deny => on(input, chasing::deny),
        Command::PlaceCall => on(input, calls::place),
        Command::Practise => on(input, calls::practise),
        Command::ChooseCaller => on(input, calls::choose_caller),
        Command::SetIdentityCheck => on(input, calls::set_identity_check),
    };
    work.await
}

/// Boxes a command's work. Otherwise [`dispatch`] needs room on the stack for every command's at once.
fn on<'a, T: Send + 'a, Work: Future<Output = Result<Outcome>> + Send>(
    input: Result<T>,
    work: impl FnOnce(T) -> Work + Send + 'a,
) -> Pin<Box<dyn Future<Output = Result<Outcome>> + Send + 'a>> {
    Box::pin(async move { work(input?).await })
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
