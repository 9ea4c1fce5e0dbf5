//! The audit log's hash chain: each entry's hash covers its own columns and the hash before it.

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::audit::ChainVerdict;
use settlemate_domain::id::CustomerId;
use sha2::{Digest, Sha256};

use crate::db::{row_struct, sql};
use crate::{BusinessSnapshot, Db, Result};

const VERIFY_CHUNK: i64 = 1000;

row_struct! {
    /// One row of the log, exactly as stored.
    pub(crate) struct ChainEntry in "audit" {
        pub seq: i64,
        pub ts: Timestamp,
        pub day: Date,
        pub agent_id: String,
        pub actor_name: Option<String>,
        pub tool: String,
        pub params: String,
        pub outcome: String,
        pub reason: Option<String>,
        pub amount_cents: Cents,
        pub result_id: Option<String>,
        pub customer_id: Option<CustomerId>,
        pub hash: String,
    }
}

impl ChainEntry {
    /// SHA-256 of a compact JSON array: the previous hash, then the columns in their order.
    pub fn hash_after(&self, previous: &str) -> String {
        let columns = (
            previous,
            self.seq,
            self.ts.as_millisecond(),
            self.day,
            &self.agent_id,
            &self.actor_name,
            &self.tool,
            &self.params,
            &self.outcome,
            &self.reason,
            self.amount_cents,
            &self.result_id,
            &self.customer_id,
        );
        hex::encode(Sha256::digest(serde_json::to_vec(&columns).unwrap_or_default()))
    }
}

impl Db {
    /// Checks the chain from the entry after `checked` up to `snapshot`. Pass `(0, "")` to check all of it.
    pub async fn verify_chain(&mut self, snapshot: &BusinessSnapshot, checked: (i64, &str)) -> Result<ChainVerdict> {
        let broken = |seq: i64, problem: &str| Ok(ChainVerdict::Broken { seq, problem: problem.to_owned() });
        let (mut seq, mut hash) = (checked.0, checked.1.to_owned());
        while seq < snapshot.audit_seq {
            let last = snapshot.audit_seq.min(seq + VERIFY_CHUNK);
            let entries: Vec<ChainEntry> =
                self.all(sql!("SELECT * FROM audit WHERE seq > $1 AND seq <= $2 ORDER BY seq", seq, last)).await?;
            for entry in entries {
                if entry.seq != seq + 1 {
                    break;
                }
                if entry.hash != entry.hash_after(&hash) {
                    return broken(entry.seq, "has been changed since it was written");
                }
                (seq, hash) = (entry.seq, entry.hash);
            }
            if seq < last {
                return broken(seq + 1, "is missing");
            }
        }
        if hash != snapshot.audit_hash {
            return broken(seq, "is not the entry that the chain ends with");
        }
        let outside = "SELECT seq FROM audit WHERE seq < 1
            UNION ALL SELECT seq FROM audit WHERE seq > (SELECT audit_seq FROM business) LIMIT 1";
        match self.optional(sql!(outside)).await? {
            Some(seq) => broken(seq, "was added outside the chain"),
            None => Ok(ChainVerdict::Intact { entries: seq, head: hash }),
        }
    }

    /// Identifies the books: every backup of them has the same, once anything has been audited.
    pub async fn first_audit_hash(&mut self) -> Result<Option<String>> {
        self.optional(sql!("SELECT hash FROM audit WHERE seq = 1")).await
    }

    pub async fn chain_contains(&mut self, hash: &str) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM audit WHERE hash = $1", hash)).await
    }
}
