//! The default template for each kind of message. A subject or a text message can show on a locked phone, so none of
//! those mentions a debt, except the retry notice, which has to name its debit.

use super::{MessageKind, Template};

const WAYS_TO_PAY: &str = "You can pay, or see your other options, here:\n{link}\n\n\
    If you have paid, if something is wrong, or if money is tight, you can tell us on that page. \
    You can also choose there how we contact you.";
const YOUR_PAGE: &str = "You can see your account, or cancel a direct debit, here:\n{link}";
const CHECK_IN: &str = "Hi {name}, please take a look at your account with us: {link}";

impl Template {
    pub fn standard(kind: MessageKind) -> Self {
        let account = "Your account with {business}";
        let (subject, news, sms) = match kind {
            MessageKind::Reminder => (account, "Our records show {amount} overdue:\n\n{details}", CHECK_IN),
            MessageKind::PaymentLink => (
                account,
                "Here is the link to your account. There is {amount} to pay:\n\n{details}",
                "Hi {name}, here is the link to your account: {link}",
            ),
            MessageKind::BrokenPromise => (
                account,
                "You told us that you would pay {amount} by {date}, and we have not seen all of it yet. \
                 This is still overdue:\n\n{details}",
                CHECK_IN,
            ),
            MessageKind::BrokenPlan => (
                account,
                "Your bank did not pay the instalment of {amount} that was set for {date}. \
                 This is now overdue:\n\n{details}",
                CHECK_IN,
            ),
            MessageKind::Bounced => (
                account,
                "Your bank did not pay the debit of {amount} that was set for {date}. \
                 This is still overdue:\n\n{details}",
                CHECK_IN,
            ),
            MessageKind::RetryNotice => (
                account,
                "Your bank did not pay our debit of {amount}. We will try it again on {date}, or just after, \
                 unless you pay another way or cancel the direct debit first.",
                "Hi {name}, we will try your debit of {amount} again on {date}. To change that: {link}",
            ),
            MessageKind::Receipt => {
                ("Your receipt from {business}", "Thank you. We have received {amount}, for:\n\n{details}", "")
            }
            MessageKind::PlanConfirmed => (
                "Your arrangement with {business}",
                "Your plan to pay {amount} is set up. These are its debits:\n\n{details}",
                "",
            ),
            MessageKind::DebitChanged => (
                "A change to your direct debit to {business}",
                "We have changed what we will debit from your account. If that does not suit you, please tell us \
                 before {date}.\n\n{details}",
                "",
            ),
            MessageKind::AuthorityRequested => (
                "Please confirm your direct debit to {business}",
                "We have been given this bank account for your invoices. Nothing will be debited from it unless you \
                 confirm it on your page. If it is not yours, you can say so there.\n\n{details}",
                "",
            ),
            MessageKind::Code => {
                let words = "Your code is {details}. Give it only on a call with us that you are on now.".to_owned();
                return Self { subject: "Your code from {business}".to_owned(), email: words.clone(), sms: words };
            }
            MessageKind::AuthorityConfirmed => (
                "Your direct debit request to {business}",
                "This confirms the direct debit request that you gave us on {date}. Please keep it.\n\n{details}",
                "",
            ),
            MessageKind::AuthorityCancelled | MessageKind::Morning => (
                "Your direct debit request is cancelled",
                "Your direct debit request was cancelled on {date}. A debit that had already gone to the bank may \
                 still be taken.\n\n{details}",
                "",
            ),
        };
        let ending = if kind.is_chasing() { WAYS_TO_PAY } else { YOUR_PAGE };
        Self {
            subject: subject.to_owned(),
            email: format!("Hello {{name}},\n\n{news}\n\n{ending}"),
            sms: sms.to_owned(),
        }
    }
}
