//! What goes wrong outside SettleMate: Pinch's replies, its webhooks and the banks.

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use settlemate_simulator::{PaymentRecord, Reattempts, Settings};

use super::acts::Act;
use super::model::is_collected;
use super::run::Run;
use crate::support::*;

/// Until the run lets the request through.
const HELD_UP_MS: u64 = 3_600_000;
const ROUTES: [(&str, &str); 11] = [
    ("POST", "payments"),
    ("POST", "payments"),
    ("POST", "payments"),
    ("POST", "subscriptions"),
    ("POST", "plans"),
    ("POST", "refunds"),
    ("POST", ""),
    ("DELETE", ""),
    ("GET", "pay"),
    ("GET", "sub"),
    ("GET", ""),
];
const EFFECTS: [(&str, Effect); 9] = [
    ("503", Effect::Status(503)),
    ("429", Effect::Status(429)),
    ("400", Effect::Status(400)),
    ("request lost", Effect::HangUp),
    ("reply lost", Effect::HandleThenHangUp),
    ("done, then 504", Effect::HandleThenStatus(504)),
    ("504, then done minutes later", Effect::HandleLate(HELD_UP_MS)),
    ("request late", Effect::Delay(10)),
    ("reply late", Effect::DelayReply(10)),
];

/// Takes Pinch's webhooks, so that the run can lose, delay, repeat and reorder them.
#[derive(Clone, Default)]
pub struct Relay(Arc<Mutex<Vec<Bytes>>>);

impl Relay {
    pub async fn listen(&self, world: &World) {
        let ((listener, url), relay) = (crate::support::listen().await, self.clone());
        world.pinch.register_webhook(&format!("{url}/")).await.unwrap();
        let keep = async move |body: Bytes| relay.0.lock().unwrap().push(body);
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(keep)).into_future());
    }
}

/// What differs between merchants, or is not known of Pinch.
pub fn vary(settings: &mut Settings, random: &mut StdRng) {
    settings.deleted_reads_cancelled = random.random();
    settings.paid_out_reads_transferred = random.random();
    settings.bad_token_is_forbidden = random.random();
    settings.reattempts = random.random_bool(0.5).then_some(Reattempts { after_days: 3, maximum: 2 });
}

impl Run {
    pub fn spoil_requests(&self, random: &mut StdRng) {
        for _ in 0..random.random_range(0..5) {
            let ((method, path), (_, effect)) = (ROUTES.choose(random).unwrap(), EFFECTS.choose(random).unwrap());
            self.world.simulator.inject(Fault::new(method, path, *effect).times(random.random_range(1..4)));
        }
        if random.random_ratio(1, 20) {
            self.count("Faults", "tokens revoked");
            self.world.simulator.revoke_tokens();
        }
        if random.random_ratio(1, 30) {
            self.count("Faults", "outage");
            for method in ["GET", "POST", "DELETE"] {
                self.world.simulator.inject(Fault::new(method, "", Effect::Status(503)).always());
            }
        }
    }

    /// Counts those that met a request, and not those that were only waiting for one.
    pub fn count_spoiled_requests(&self) {
        for (name, effect) in EFFECTS {
            self.counts.borrow_mut().add("Faults", name, self.world.simulator.fault_count(effect));
        }
    }

    pub fn webhooks(&self, random: &mut StdRng) -> Vec<Act> {
        let mut waiting = self.relay.0.lock().unwrap();
        let mut due: Vec<Act> = Vec::new();
        for body in std::mem::take(&mut *waiting) {
            let (fault, is_sent, is_kept) = match random.random_range(0..10) {
                0..=1 => (Some("webhook dropped"), false, false),
                2..=3 => (Some("webhook held back a round"), false, true),
                4 => (Some("webhook repeated"), true, true),
                _ => (None, true, false),
            };
            fault.inspect(|fault| self.count("Faults", fault));
            due.extend(is_sent.then(|| Act::Webhook(body.clone())));
            waiting.extend(is_kept.then_some(body));
        }
        due.shuffle(random);
        due
    }

    /// The banks go back on something that seemed to be done.
    pub async fn reverse_something(&self, random: &mut StdRng, at_pinch: &[PaymentRecord]) {
        let simulator = &self.world.simulator;
        let collected: Vec<&PaymentRecord> = at_pinch.iter().filter(|payment| is_collected(payment)).collect();
        let code = *["insufficient-funds", "blocked-by-bank"].choose(random).unwrap();
        if let Some(payment) = collected.choose(random).filter(|_| random.random())
            && simulator.dishonour(&payment.id, code).await.is_ok()
        {
            self.count("Faults", "late dishonour");
        }
        if let Some(refund) = simulator.refunds().last().filter(|_| random.random_ratio(1, 4))
            && simulator.fail_refund(&refund.id).await.is_ok()
        {
            self.count("Faults", "refund failed");
        }
    }
}
