//! The "Get started" checklist for a new owner. It is hidden once the business is collecting.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::user::Role;

use crate::components::{Card, FormLink, Glyph, Icon, Tone};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Progress {
    pub has_details: bool,
    pub has_pinch: bool,
    pub has_invoices: bool,
    pub can_send: bool,
    /// The autopilot is on, or there is an agent.
    pub is_collecting: bool,
}

fn step((index, (is_done, title, text, action)): (usize, (bool, &'static str, &'static str, AnyView))) -> AnyView {
    if is_done {
        return view! {
            <li class="flex items-center gap-3">
                <span class=Tone::Good.on("step-number")><Icon glyph=Glyph::Tick class="icon size-4" /></span>
                <p class="text-muted">{title}<span class="sr-only">": done"</span></p>
            </li>
        }
        .into_any();
    }
    view! {
        <li class="flex gap-3">
            <span class=Tone::Accent.on("step-number")>{index + 1}</span>
            <div class="min-w-0 flex-1 pt-1">
                <p class="font-medium">{title}</p>
                <p class="mt-0.5 mb-2.5 text-muted">{text}</p>
                {action}
            </div>
        </li>
    }
    .into_any()
}

pub fn checklist(progress: Progress) -> impl IntoView {
    let link = |href: &'static str, label: &'static str| {
        view! { <FormLink role=Role::Owner href=href label=label class="button button-small" /> }.into_any()
    };
    let steps = [
        (
            progress.has_details,
            "Add your business details",
            "Your name, and the time zone that decides when a day ends.",
            link("/settings", "Add details"),
        ),
        (
            progress.has_pinch,
            "Connect Pinch",
            "Pinch Payments makes the direct debits and pays you.",
            link("/settings?tab=pinch", "Connect Pinch"),
        ),
        (
            progress.has_invoices,
            "Bring in your invoices",
            "Link Xero, or import a file from MYOB, QuickBooks or a spreadsheet. Neither debits anyone.",
            view! {
                <div class="flex flex-wrap gap-2">
                    {link(crate::XERO_SETTINGS_PATH, "Link Xero")}
                    {link(crate::pages::import::PATH, "Import invoices")}
                </div>
            }
            .into_any(),
        ),
        (
            progress.can_send,
            "Connect your e-mail",
            "Reminders go from your own address. Texts and calls can come later.",
            link("/settings?tab=mail", "Connect e-mail"),
        ),
        (
            progress.is_collecting,
            "See what the autopilot would send",
            "It shows each reminder first, and contacts no one until you turn it on. An AI agent is optional.",
            link("/chasing", "Open the preview"),
        ),
    ];
    let (done, all) = (steps.iter().filter(|step| step.0).count(), steps.len());
    // Someone who collects only through an agent needs no e-mail.
    let is_finished = progress.has_details && progress.has_pinch && progress.has_invoices && progress.is_collecting;
    (!is_finished).then(|| {
        view! {
            <Card title="Get started" about=format!("{done} of {all} steps done")>
                <ol class="rows">{steps.into_iter().enumerate().map(step).collect_view()}</ol>
            </Card>
        }
    })
}
