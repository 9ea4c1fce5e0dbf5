//! The check of the audit log's hash chain. It can take a while, so no other page waits for it.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use leptos::task::spawn_local;
use settlemate_domain::audit::ChainVerdict;

use crate::Problem;
use crate::components::{Address, Callout, Glyph, Icon, PageHeader, Snippet, Tone, loaded};
use crate::format::number;

#[server(prefix = "/ui", endpoint = "audit-check", input = Json)]
async fn load_verdict(#[server(rename = "address")] _address: Address) -> Result<ChainVerdict, Problem> {
    crate::server::signed_in(|caller| async move { caller.engine.books.audit_chain_status(&caller.actor).await }).await
}

/// A link to the check, which shows its verdict once that has been fetched.
#[component]
pub fn ChainStatus() -> impl IntoView {
    let look = RwSignal::new((Tone::Plain, "Check the log"));
    Effect::new(move || {
        look.set((Tone::Plain, "Checking the log"));
        spawn_local(async move {
            look.try_set(match load_verdict(Address::default()).await {
                Ok(ChainVerdict::Intact { .. }) => (Tone::Good, "Log verified"),
                Ok(ChainVerdict::Broken { .. }) => (Tone::Bad, "The log has been altered"),
                Err(_) => (Tone::Warning, "Could not check the log"),
            });
        });
    });
    view! {
        <a class=move || look.get().0.on("button text-(--tone-text)") href="/audit/check">
            <Icon glyph=Glyph::Shield class="icon size-4" />
            {move || look.get().1}
        </a>
    }
}

#[component]
pub fn Check() -> impl IntoView {
    loaded(load_verdict, |verdict| {
        let verdict = match verdict {
            ChainVerdict::Intact { entries, head } => view! {
                <Callout tone=Tone::Good text=format!("The log verifies: {}, none altered.", entry_count(entries)) />
                <div class="card">
                    <Snippet label="The latest fingerprint" text=head />
                    <p class="mt-3 text-muted">
                        "Keep a copy somewhere else. "
                        "Even someone who rewrote the whole log could not make it hold this again."
                    </p>
                </div>
            }
            .into_any(),
            ChainVerdict::Broken { seq, problem } => {
                let text = format!("The log does not verify at entry {}: {problem}", number(seq));
                view! {
                    <Callout tone=Tone::Bad text=text />
                    <p>
                        "Something outside SettleMate has changed its database. "
                        "Stop your agents, and compare it with a backup."
                    </p>
                }
                .into_any()
            }
        };
        view! {
            <PageHeader
                title="Check the log"
                about="Each entry's fingerprint depends on the one before, so changing or removing any entry shows."
                back=("/audit".to_owned(), "Audit log".to_owned())
            />
            <div class="stack max-w-xl">{verdict}</div>
        }
        .into_any()
    })
}

pub(super) fn entry_count(count: i64) -> String {
    if count == 1 { "1 entry".to_owned() } else { format!("{} entries", number(count)) }
}
