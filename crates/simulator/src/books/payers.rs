//! Payers and their bank accounts.

use jiff::Timestamp;
use serde::{Deserialize, Serialize, Serializer};

use super::Books;
use super::table::new_id;
use crate::refusal::{Refusal, given, required};

const SAVED_DIGITS: usize = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Payer {
    pub id: String,
    pub first_name: String,
    pub last_name: Option<String>,
    pub email: String,
    pub mobile: Option<String>,
    #[serde(default)]
    pub details: Details,
    pub sources: Vec<Source>,
    #[serde(default)]
    pub agreements: Vec<Agreement>,
    #[serde(default)]
    pub is_deleted: bool,
}

/// What Pinch keeps and gives back without looking at it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Details {
    company_name: Option<String>,
    street_address: Option<String>,
    suburb: Option<String>,
    postcode: Option<String>,
    state: Option<String>,
    metadata: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Agreement {
    pub id: String,
    pub confirmed_at: Timestamp,
    /// Or made, and not yet authorised.
    pub is_cancelled: bool,
}

impl Payer {
    pub fn is_authorised(&self) -> bool {
        self.agreements.iter().any(|agreement| !agreement.is_cancelled)
    }

    pub fn cancel_agreements(&mut self) {
        self.agreements.iter_mut().for_each(|agreement| agreement.is_cancelled = true);
    }

    /// An account comes with an agreement, confirmed by nobody.
    fn add_source(&mut self, source: Source, now: Timestamp) {
        self.sources.push(source);
        if !self.is_authorised() {
            self.agreements.push(Agreement { id: new_id("agr"), confirmed_at: now, is_cancelled: false });
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Source {
    pub id: String,
    pub account_name: String,
    #[serde(serialize_with = "last_digits")]
    pub bsb: String,
    #[serde(serialize_with = "last_digits")]
    pub account_number: String,
}

/// Someone may type a real account into the demo, so the state file gets zeros for all but the last digits.
fn last_digits<S: Serializer>(number: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let kept = number.get(number.len().saturating_sub(SAVED_DIGITS)..).unwrap_or_default();
    serializer.collect_str(&format_args!("{kept:0>width$}", width = number.len()))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PayerRequest {
    id: Option<String>,
    first_name: Option<String>,
    last_name: Option<String>,
    email_address: Option<String>,
    mobile_number: Option<String>,
    #[serde(flatten)]
    details: Details,
    source: Option<SourceRequest>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceRequest {
    source_type: Option<String>,
    bank_account_name: Option<String>,
    token: Option<String>,
    publishable_key: Option<String>,
    #[serde(alias = "bankAccountRouting")]
    bank_account_bsb: Option<String>,
    bank_account_number: Option<String>,
}

impl Books {
    /// Gives the payer, and whether it is new.
    pub fn save_payer(&mut self, request: PayerRequest) -> Result<(Payer, bool), Refusal> {
        let known = given(request.id).map(|id| self.payer(&id).cloned()).transpose()?;
        let is_new = known.is_none();
        let (id, sources, agreements) =
            known.map_or_else(|| (new_id("pyr"), Vec::new(), Vec::new()), |it| (it.id, it.sources, it.agreements));
        let mut payer = Payer {
            id,
            first_name: required("FirstName", request.first_name)?,
            last_name: given(request.last_name),
            email: email(required("EmailAddress", request.email_address)?)?,
            mobile: given(request.mobile_number).map(mobile).transpose()?,
            details: request.details,
            sources,
            agreements,
            is_deleted: false,
        };
        if let Some(request) = request.source {
            payer.add_source(source(request)?, self.now);
        }
        self.payers.put(payer.id.clone(), payer.clone());
        self.raise(if is_new { "payer-created" } else { "payer-updated" }, vec![payer.id.clone()]);
        Ok((payer, is_new))
    }

    pub fn add_source(&mut self, payer_id: &str, request: SourceRequest) -> Result<Source, Refusal> {
        let source = match &request.token {
            Some(token) => self.account_tokens.remove(token).ok_or_else(|| Refusal::not_found("a token", token))?,
            None => source(request)?,
        };
        let payer = self.payers.edit(payer_id);
        let payer = payer.ok_or_else(|| Refusal::new("", format!("Payer with id: {payer_id} not found")))?;
        payer.add_source(source.clone(), self.now);
        Ok(source)
    }

    /// Any publishable key will do.
    pub fn tokenise(&mut self, request: SourceRequest) -> Result<String, Refusal> {
        if !request.publishable_key.as_ref().is_some_and(|key| key.starts_with("pk_")) {
            return Err(Refusal::new("", "Invalid publishable key"));
        }
        let token = new_id("tkn");
        self.account_tokens.insert(token.clone(), source(request)?);
        Ok(token)
    }

    pub fn delete_payer(&mut self, id: &str) -> Result<(), Refusal> {
        self.payer(id)?;
        self.payers.edit(id).into_iter().for_each(|payer| payer.is_deleted = true);
        Ok(())
    }

    pub fn delete_source(&mut self, payer_id: &str, source_id: &str) -> Result<(), Refusal> {
        self.choose_source(payer_id, Some(source_id.to_owned()))?;
        self.payers.edit(payer_id).into_iter().for_each(|payer| payer.sources.retain(|source| source.id != source_id));
        Ok(())
    }

    /// Gives its id. It is of no effect until it is authorised.
    pub fn make_agreement(&mut self, payer_id: &str) -> Result<String, Refusal> {
        let agreement = Agreement { id: new_id("agr"), confirmed_at: self.now, is_cancelled: true };
        let payer = self.payers.edit(payer_id).ok_or_else(|| Refusal::not_found("a payer", payer_id))?;
        Ok(payer.agreements.push_mut(agreement).id.clone())
    }

    pub fn set_agreement(&mut self, id: &str, is_active: bool) -> Result<(), Refusal> {
        let payer = self.payers.iter().rev().find(|payer| payer.agreements.iter().any(|it| it.id == id));
        let payer_id = payer.ok_or_else(|| Refusal::not_found("an agreement", id))?.id.clone();
        for agreement in self.payers.edit(&payer_id).into_iter().flat_map(|payer| &mut payer.agreements) {
            agreement.is_cancelled = if agreement.id == id { !is_active } else { agreement.is_cancelled };
        }
        Ok(())
    }

    /// Whether Pinch still has the account behind a payment, and an agreement to debit it.
    pub(super) fn may_debit(&self, payment: &super::Payment) -> bool {
        let has_it = |payer: &Payer| payer.sources.iter().any(|source| source.id == payment.source_id);
        self.payers.get(&payment.payer_id).is_some_and(|payer| payer.is_authorised() && has_it(payer))
    }

    pub fn payer(&self, id: &str) -> Result<&Payer, Refusal> {
        self.payers
            .get(id)
            .filter(|payer| !payer.is_deleted)
            .ok_or_else(|| Refusal::new("PayerId", format!("Can't find payer with Id: {id}")))
    }

    /// The id of the source that is named, or else of the payer's first.
    pub(super) fn choose_source(&self, payer_id: &str, source_id: Option<String>) -> Result<String, Refusal> {
        let mut sources = self.payer(payer_id)?.sources.iter();
        let source = match given(source_id) {
            Some(id) => sources.find(|source| source.id == id).ok_or_else(|| Refusal::not_found("a source", &id)),
            None => sources.next().ok_or_else(|| Refusal::new("SourceId", "The payer has no payment source.")),
        };
        source.map(|source| source.id.clone())
    }
}

fn email(address: String) -> Result<String, Refusal> {
    if email_address::EmailAddress::is_valid(&address) {
        return Ok(address);
    }
    Err(Refusal::new("EmailAddress", "'Email Address' is not a valid email address.").attempted(&address))
}

fn mobile(number: String) -> Result<String, Refusal> {
    let digits = number.replace(' ', "");
    if digits.len() == 10 && digits.starts_with("04") && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(digits);
    }
    Err(Refusal::new("MobileNumber", "The mobile number must be Australian, with no country code.").attempted(&number))
}

fn source(request: SourceRequest) -> Result<Source, Refusal> {
    if required("SourceType", request.source_type)? != "bank-account" {
        return Err(Refusal::new("SourceType", "The simulator takes only bank accounts."));
    }
    let digits = |property, value, lengths: std::ops::RangeInclusive<usize>, message| {
        let typed = required(property, value)?;
        let digits: String = typed.chars().filter(char::is_ascii_digit).collect();
        if lengths.contains(&digits.len()) {
            Ok(digits)
        } else {
            Err(Refusal::new(property, message).attempted(&typed))
        }
    };
    Ok(Source {
        id: new_id("src"),
        account_name: required("BankAccountName", request.bank_account_name)?,
        bsb: digits("BankAccountBsb", request.bank_account_bsb, 6..=6, "A BSB has 6 digits.")?,
        account_number: digits(
            "BankAccountNumber",
            request.bank_account_number,
            3..=9,
            "An account number has 3 to 9 digits.",
        )?,
    })
}
