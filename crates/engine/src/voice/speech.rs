//! What the phone agent says to the customer: no ids, amounts and dates as a person says them, and a next step after
//! every refusal.

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;
use settlemate_domain::approval::ApprovalState;
use settlemate_domain::books::PaymentState;
use settlemate_domain::call::Flag;
use settlemate_domain::chase::Channel;
use settlemate_domain::refusal::Figures;
use settlemate_domain::speech::{amount, date, number};
use settlemate_domain::{Cents, Decline, DeclineReason, Error, ErrorCode, Refusal, Tool};

const ASK_THE_BUSINESS: &str = "Please contact the business directly, and they'll sort it out with you.";
const ANOTHER_WAY: &str = "Could you pay by bank transfer instead?";
const UNCONFIRMED: &str = "It can't be taken twice, so there's no need to try again. The business will check on it.";
const ASK_IDENTITY: &str = "Could you tell me your postcode, your e-mail address, or the invoice number?";

/// One field of a tool's result.
fn at<'a, T: Deserialize<'a>>(result: &'a Value, pointer: &str) -> Option<T> {
    T::deserialize(result.pointer(pointer)?).ok()
}

pub(super) fn result(tool: Tool, result: &Value, today: Date) -> String {
    let money = |pointer: &str| at::<Cents>(result, pointer).map(amount);
    let day = |pointer: &str| at::<Date>(result, pointer).map(|day| date(day, today));
    let said = || -> Option<String> {
        Some(match tool {
            Tool::ChargeNow | Tool::SchedulePayment | Tool::CreateInvoice | Tool::CheckPaymentStatus => {
                payment(at(result, "/status")?, &money("/amountCents")?, &day("/debitDate")?)
            }
            Tool::CreatePaymentPlan => plan(result, &day("/schedule/0/date")?)?,
            Tool::CancelPaymentPlan if result.get("status")? == "cancelling" => {
                "I've asked for that plan to be cancelled. It isn't confirmed yet, but it will be followed up."
                    .to_owned()
            }
            Tool::CancelPaymentPlan => {
                format!("That plan is cancelled, and {} won't be debited.", money("/cancelledCents")?)
            }
            Tool::RecordPromiseToPay => {
                format!("Thank you. I've noted that you'll pay {} by {}.", money("/amountCents")?, day("/date")?)
            }
            Tool::ListOverdue => overdue(at(result, "/totalOverdueCents")?),
            Tool::VerifyIdentity => {
                format!("Thank you, that's confirmed. {}", overdue(at(result, "/totalOverdueCents")?))
            }
            Tool::ExplainInvoice => match at::<Cents>(result, "/owedCents")? {
                Cents::ZERO => "Nothing is owing on that invoice.".to_owned(),
                owed => {
                    format!("That invoice was for {}, and {} is still owing.", money("/amountDueCents")?, amount(owed))
                }
            },
            Tool::FlagAccount => flagged(at(result, "/reason")?).to_owned(),
            Tool::GetAgentLimits => match money("/maxPerTransactionCents") {
                Some(most) => format!("I can take up to {most} in one payment."),
                None => format!("I can't take payments just now. {ASK_THE_BUSINESS}"),
            },
            Tool::SendPaymentLink => format!(
                "A link is on its way to you by {}. You can pay by card there, or set up a plan.",
                at::<Channel>(result, "/channel")?.noun()
            ),
            Tool::AddBankAccount if at(result, "/awaitsConfirmation")? => {
                "Thank you. That bank account is saved, and can be used once you've confirmed it from your link."
                    .to_owned()
            }
            Tool::AddBankAccount => "Thank you. That bank account is saved.".to_owned(),
            Tool::CreatePayer | Tool::FindPayer => return None,
        })
    };
    let replacing = |index: usize| {
        let (old, day) =
            (money(&format!("/replacedDebits/{index}/amountCents"))?, day(&format!("/replacedDebits/{index}/date"))?);
        Some(format!(" It replaces the debit of {old} that was set for {day}."))
    };
    let replaced: String = (0..).map_while(replacing).collect();
    let again = if result.get("duplicate").is_some() { "That's already been done. " } else { "" };
    format!("{again}{}{replaced}", said().unwrap_or_else(|| "That's done.".to_owned()))
}

fn overdue(total: Cents) -> String {
    if total.is_positive() {
        format!("There is {} overdue on your account. How would you like to pay?", amount(total))
    } else {
        "There's nothing overdue on your account.".to_owned()
    }
}

fn payment(state: PaymentState, amount: &str, day: &str) -> String {
    match state {
        PaymentState::Held | PaymentState::Unknown => {
            format!("I can't yet confirm the debit of {amount}. {UNCONFIRMED}")
        }
        PaymentState::Scheduled => {
            format!(
                "A direct debit of {amount} is set for {day}. It can take a few business days to show in your account."
            )
        }
        PaymentState::Processing => format!("The debit of {amount} is with your bank, and hasn't cleared yet."),
        PaymentState::Approved | PaymentState::Settled => format!("Your payment of {amount} has gone through."),
        PaymentState::Dishonoured => format!("Your bank didn't pay the debit of {amount}. Please check with them."),
        PaymentState::Cancelled => format!("The debit of {amount} was cancelled."),
    }
}

fn plan(result: &Value, start: &str) -> Option<String> {
    let (total, count): (Cents, u64) = (at(result, "/totalAmountCents")?, at(result, "/instalments")?);
    let each: Cents = at(result, "/schedule/0/amountCents")?;
    let last: Cents = at(result, &format!("/schedule/{}/amountCents", count.checked_sub(1)?))?;
    let last = if last == each { String::new() } else { format!(" The last one is {}.", amount(last)) };
    Some(match at::<&str>(result, "/status")? {
        "active" => format!(
            "Your plan is set up: {} {} payments of {}, starting {start}.{last} That's {} in all.",
            number(count),
            at::<&str>(result, "/frequency")?,
            amount(each),
            amount(total),
        ),
        "unknown" => format!("I can't yet confirm the plan for {}. {UNCONFIRMED}", amount(total)),
        _ => format!("The plan for {} is no longer running.", amount(total)),
    })
}

/// The line to say after `flag_account`. None shows that there is a debt, since the person may not be the customer.
fn flagged(flag: Flag) -> &'static str {
    match flag {
        Flag::Dispute | Flag::AlreadyPaid => {
            "Thank you for telling me. I've put this on hold, and the business will look into it."
        }
        Flag::Hardship => {
            "I'm sorry to hear that. I've put this on hold, and the business will be in touch to work something out."
        }
        Flag::WrongPerson => {
            "I'm sorry to have troubled you. I'll let the business know that this is the wrong number."
        }
        Flag::HasRepresentative => {
            "Understood. I've told the business, so that they can deal with your representative."
        }
        Flag::StopCalling => "Understood. I've stopped these calls, and told the business.",
    }
}

pub(super) fn refusal(refusal: &Refusal, tool: Option<Tool>) -> String {
    match refusal {
        Refusal::Declined(decline)
            if tool == Some(Tool::SendPaymentLink) && decline.reason == DeclineReason::AccountOnHold =>
        {
            format!("I can't send a link for your account just now. {ASK_THE_BUSINESS}")
        }
        Refusal::Declined(decline) => declined(decline),
        Refusal::Failed(error) => failed(error, tool),
    }
}

fn declined(decline: &Decline) -> String {
    let Figures { limit_cents, collectable_cents, .. } = *decline.figures;
    match (decline.reason, limit_cents, collectable_cents.filter(|cents| cents.is_positive())) {
        _ if decline.figures.approval_status == Some(ApprovalState::Pending) => {
            "That's more than I can arrange by myself, so I've asked the business. If they approve it, it will go ahead \
             as we agreed, so please don't pay it another way as well."
                .to_owned()
        }
        (DeclineReason::CodeNeeded, ..) => decline.message.clone(),
        (DeclineReason::IdentityNotVerified, ..) => {
            format!("Before I go on, I need to confirm who I'm speaking with. {ASK_IDENTITY}")
        }
        (DeclineReason::PayerOutOfScope, ..) => {
            "I can only help with your own account on this call. Is there anything on that?".to_owned()
        }
        (DeclineReason::ExceedsPerTransactionLimit, Some(limit), _) => {
            format!(
                "The most I can take in one payment is {}. Would you like to pay that much, or set up a plan?",
                amount(limit)
            )
        }
        (DeclineReason::ExceedsDailyLimit | DeclineReason::ExceedsMonthlyLimit, ..) => {
            format!("That's more than I'm able to arrange today. {ANOTHER_WAY}")
        }
        (DeclineReason::ExceedsBalance, _, Some(most)) => {
            format!("That's more than is left to pay, which is {}. Shall I arrange that instead?", amount(most))
        }
        (DeclineReason::ExceedsBalance, ..) => {
            "There's nothing more to arrange: it's all paid or already being collected. Is there anything else?"
                .to_owned()
        }
        (DeclineReason::NoAuthority, ..) => {
            format!("We don't have your authority for that direct debit. {ANOTHER_WAY}")
        }
        (DeclineReason::AccountOnHold, ..) => {
            format!("Your account is on hold, so I won't arrange anything today. {ASK_THE_BUSINESS}")
        }
        _ => format!("I'm not able to do that on this call. {ASK_THE_BUSINESS}"),
    }
}

fn failed(error: &Error, tool: Option<Tool>) -> String {
    let details = error.details.as_ref().unwrap_or(&Value::Null);
    let money = |pointer: &str| at::<Cents>(details, pointer).map(amount).unwrap_or_default();
    let is_about = |ending: &str| error.issues().iter().any(|issue| issue.field.to_lowercase().ends_with(ending));
    match error.code {
        ErrorCode::PlanTotalMismatch => {
            let (plan, overdue) = (money("/planTotalCents"), money("/overdueTotalCents"));
            format!("That plan comes to {plan}, but the amount overdue is {overdue}. Should the plan be for {overdue}?")
        }
        ErrorCode::IdentityMismatch => format!("I'm sorry, that doesn't match our records. {ASK_IDENTITY}"),
        ErrorCode::IdentityLocked => {
            format!("I'm sorry, I can't confirm your details, so I can't go on. {ASK_THE_BUSINESS}")
        }
        ErrorCode::InvalidArguments if tool == Some(Tool::VerifyIdentity) => ASK_IDENTITY.to_owned(),
        code if code == ErrorCode::InvalidStartDate || is_about("date") => {
            "I need a day from today up to sixty days ahead. Which day would suit you?".to_owned()
        }
        ErrorCode::InvalidArguments if is_about("instalments") => {
            "A plan can have two to six payments. How many would suit you?".to_owned()
        }
        ErrorCode::InvalidArguments => "Sorry, I didn't get that quite right. Could you tell me again?".to_owned(),
        ErrorCode::PlanAlreadyActive => {
            "You already have a payment plan. Would you like to keep it, or cancel it first?".to_owned()
        }
        ErrorCode::PossibleDuplicatePayment => {
            "That same payment has been arranged already, so I haven't arranged it again.".to_owned()
        }
        ErrorCode::PossibleDuplicateInvoice => {
            "There's already an invoice for that amount. Would you like to pay that one?".to_owned()
        }
        ErrorCode::DebitAlreadyProcessing => {
            "Your earlier debit has already gone to the bank, so it stands. Is there anything else?".to_owned()
        }
        ErrorCode::NoTargetPayer => format!("I can't help with an account from this number. {ASK_THE_BUSINESS}"),
        ErrorCode::PinchError | ErrorCode::OauthFailed | ErrorCode::NetworkError | ErrorCode::PlanCreationFailed => {
            format!("I couldn't set that up just now, and nothing will be debited for it. {ANOTHER_WAY}")
        }
        ErrorCode::Conflict | ErrorCode::SurfaceClosed if tool == Some(Tool::SendPaymentLink) => {
            format!("I can't send you a link that way. {ANOTHER_WAY}")
        }
        ErrorCode::InternalError => {
            format!("Something went wrong on my side, and I can't tell whether that went through. {ASK_THE_BUSINESS}")
        }
        _ => format!("I'm not able to do that on this call. {ASK_THE_BUSINESS}"),
    }
}
