//! Templates, and the messages that are made from them.

use jiff::civil::{Date, date};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Channel, MessageKind};
use crate::business::Business;
use crate::calendar::long_date;
use crate::decision::OpenInvoice;
use crate::refusal::Issue;
use crate::words::{counted, one_line};
use crate::{Cents, Error};

pub const LONGEST_SMS: usize = 300;
const MOST_LISTED_INVOICES: usize = 20;
const LONGEST_NAME: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Template {
    pub subject: String,
    pub email: String,
    /// Empty for a kind that goes only by e-mail.
    #[serde(default)]
    pub sms: String,
}

/// A template, and how it reads with sample facts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TemplateRow {
    pub kind: MessageKind,
    #[serde(flatten)]
    pub template: Template,
    pub is_edited: bool,
    pub email_preview: Draft,
    pub sms_preview: Option<String>,
}

/// Who a message is from, which no template can leave out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sender {
    pub name: String,
    pub abn: Option<String>,
    pub phone: Option<String>,
    pub email: Option<String>,
    pub debit_user_id: Option<String>,
}

/// What fills a template's placeholders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub name: String,
    pub amount: Cents,
    pub date: Date,
    /// Several lines: the invoices, a plan's instalments or an authority's terms.
    pub details: String,
    pub link: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Draft {
    pub subject: String,
    pub body: String,
}

/// Trims a name to one short line, so that it can start neither a header nor a paragraph of its own.
fn short(name: &str) -> String {
    one_line(name).chars().take(LONGEST_NAME).collect()
}

/// Lists invoices for a message's `{details}`, one to a line, with the address of any `copy` on the next.
pub fn invoice_lines(invoices: &[OpenInvoice], copy: impl Fn(&OpenInvoice) -> Option<String>) -> String {
    let line = |invoice: &OpenInvoice| {
        let copy = copy(invoice).map(|address| format!("\nCopy: {address}")).unwrap_or_default();
        format!(
            "Invoice {}, due {}: {}{copy}",
            short(&invoice.number),
            long_date(invoice.due_date),
            invoice.collectable
        )
    };
    let more = invoices.len().checked_sub(MOST_LISTED_INVOICES).filter(|more| *more > 0);
    let listed = invoices.iter().take(MOST_LISTED_INVOICES).map(line);
    listed.chain(more.map(|more| format!("and {}", counted(more, "more invoice")))).collect::<Vec<String>>().join("\n")
}

impl Sender {
    /// The business as a sender. `None` if it has no name: it cannot say who it is, and so sends nothing.
    pub fn of(business: &Business) -> Option<Self> {
        let Business { name, abn, phone, email, debit_user_id, .. } = business.clone();
        Some(Self { name: short(&name?), abn, phone, email, debit_user_id })
    }

    /// The business as a sender, or a placeholder if it has no name yet.
    pub fn for_preview(business: &Business) -> Self {
        Self::of(business).unwrap_or(Self {
            name: "Your business".to_owned(),
            abn: None,
            phone: None,
            email: None,
            debit_user_id: None,
        })
    }

    pub(crate) fn with_abn(&self) -> String {
        self.abn.as_ref().map_or_else(|| self.name.clone(), |abn| format!("{} (ABN {abn})", self.name))
    }

    pub fn signature(&self) -> Vec<String> {
        [Some(self.with_abn()), self.phone.clone(), self.email.clone()].into_iter().flatten().collect()
    }
}

/// Each piece of plain text, and the placeholder that follows it. An unclosed brace is plain text.
fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    text.split_inclusive('}').map(|piece| match piece.strip_suffix('}').and_then(|piece| piece.rsplit_once('{')) {
        Some((before, name)) => (before, Some(name)),
        None => (piece, None),
    })
}

impl Template {
    /// The placeholders that an e-mail may use. A subject or a text message has no `details`, and a subject no `link`.
    pub fn placeholders(kind: MessageKind) -> &'static [&'static str] {
        match kind {
            MessageKind::AuthorityRequested | MessageKind::AuthorityConfirmed | MessageKind::AuthorityCancelled => {
                &["name", "business", "date", "details", "link"]
            }
            _ => &["name", "business", "amount", "date", "details", "link"],
        }
    }

    /// The placeholders that a message of this kind must have.
    fn needs(kind: MessageKind) -> &'static [&'static str] {
        match kind {
            MessageKind::RetryNotice => &["amount", "date", "link"],
            _ if kind.is_chasing() => &["link"],
            MessageKind::Receipt => &["amount"],
            MessageKind::AuthorityRequested => &["details", "link"],
            _ => &["details"],
        }
    }

    /// Refuses a template that uses a placeholder which is not allowed, or lacks one that is needed.
    pub fn check(&self, kind: MessageKind) -> Result<(), Error> {
        let problem = |text: &str, restriction: &[&str], needed: &[&str]| {
            let used: Vec<&str> = pieces(text).filter_map(|(_, name)| name).collect();
            let is_known = |name: &&str| Self::placeholders(kind).contains(name) && !restriction.contains(name);
            let unknown = used.iter().find(|name| !is_known(name)).map(|name| format!("cannot hold {{{name}}}"));
            unknown.or_else(|| needed.iter().find(|name| !used.contains(name)).map(|name| format!("needs {{{name}}}")))
        };
        let problems = [
            ("subject", problem(&self.subject, &["details", "link"], &[])),
            ("email", problem(&self.email, &[], Self::needs(kind))),
            ("sms", problem(&self.sms, &["details"], Self::needs(kind)).filter(|_| kind.is_chasing())),
        ];
        let issue = |(field, problem): (&str, Option<String>)| Some(Issue { field: field.into(), problem: problem? });
        let issues: Vec<Issue> = problems.into_iter().filter_map(issue).collect();
        if issues.is_empty() { Ok(()) } else { Err(Error::invalid(&issues)) }
    }

    /// Fills in the template for one channel. It makes one pass, so a placeholder in a customer's name stays as it is.
    pub fn draft(&self, channel: Channel, sender: &Sender, facts: &Facts) -> Draft {
        let value = |name: &str| match name {
            "name" => short(&facts.name),
            "business" => sender.name.clone(),
            "amount" => facts.amount.to_string(),
            "date" => long_date(facts.date),
            "details" => facts.details.clone(),
            "link" => facts.link.clone(),
            _ => String::new(),
        };
        let fill = |text: &str| -> String {
            pieces(text).map(|(plain, name)| plain.to_owned() + &name.map(value).unwrap_or_default()).collect()
        };
        if channel == Channel::Sms {
            let body = format!("{}: {} Reply STOP to opt out.", sender.name, one_line(&fill(&self.sms)));
            return Draft { subject: String::new(), body };
        }
        let body = format!("{}\n\n{}\n", fill(&self.email).trim_end(), sender.signature().join("\n"));
        Draft { subject: one_line(&fill(&self.subject)), body }
    }

    /// The template, with previews made from sample facts.
    pub fn previewed(self, kind: MessageKind, sender: &Sender) -> TemplateRow {
        let details = match kind {
            MessageKind::Receipt => "Invoice 1042: $450.00\nInvoice 1057: $120.00",
            MessageKind::PlanConfirmed => "$285.00 on 8 March 2027\n$285.00 on 15 March 2027",
            MessageKind::AuthorityRequested | MessageKind::AuthorityConfirmed | MessageKind::AuthorityCancelled => {
                "Account: Sam Sample, •••••678"
            }
            _ => "Invoice 1042, due 15 February 2027: $450.00\nInvoice 1057, due 24 February 2027: $120.00",
        };
        let facts = Facts {
            name: "Sam Sample".to_owned(),
            amount: Cents(57_000),
            date: date(2027, 3, 8),
            details: details.to_owned(),
            link: "https://example.com/pay/…".to_owned(),
        };
        TemplateRow {
            kind,
            is_edited: self != Self::standard(kind),
            email_preview: self.draft(Channel::Email, sender, &facts),
            sms_preview: kind.is_chasing().then(|| self.draft(Channel::Sms, sender, &facts).body),
            template: self,
        }
    }
}
