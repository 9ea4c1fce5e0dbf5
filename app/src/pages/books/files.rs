//! The Check files page, which reconciles uploaded files without touching the books.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::books::ListedReport;
use settlemate_domain::words::counted;

use super::BooksTabs;
use crate::components::{
    Address, Callout, Card, Download, Facts, FilesReport, Ledger, PageHeader, Pager, Row, Tone, loaded, rows_or,
};
use crate::format::{dotted, number, short_date};
use crate::forms::{ActionButton, Command, FileField, UploadForm};
use crate::{FILES_REPORT_PATH, Problem, Values};

const ENDINGS: &str = ".json,.jsonl,.ndjson,.csv,.tsv";

#[server(prefix = "/ui", endpoint = "files", input = Json)]
async fn load_files(address: Address) -> Result<(Values, Option<FilesReport>, Vec<ListedReport>), Problem> {
    crate::server::signed_in(|caller| async move {
        let query = address.values();
        let report = caller.engine.books.kept_report(&caller.actor, query.get("report")).await?;
        let report = report.map(|report| crate::server::files_report(&report, &query));
        Ok((query.without(&["page"]), report, caller.engine.books.kept_reports(&caller.actor).await?))
    })
    .await
}

fn report(query: &Values, FilesReport { filters, totals, lines }: FilesReport) -> AnyView {
    let filter = |(value, label): (String, String)| {
        let (href, is_here) = (query.with("status", &value).link("/books/files"), value == query.get("status"));
        view! { <a href=href data-noscroll aria-current=is_here.then_some("true")>{label}</a> }
    };
    let filters = filters.into_iter().map(filter).collect_view();
    let href = query.without(&["status"]).link(FILES_REPORT_PATH);
    let download = view! { <Download href=href label="Report as JSON" /> }.into_any();
    view! {
        <Card title="Summary" aside=download><div class="max-w-md"><Facts facts=totals /></div></Card>
        <section class="card min-w-0" aria-label="Report">
            <div class="mb-4"><nav class="tabs" aria-label="Status">{filters}</nav></div>
            <Ledger lines=lines.items />
            <Pager label="the report" place=lines.place />
        </section>
    }
    .into_any()
}

fn listed(report: ListedReport) -> impl IntoView {
    let title = report.file_names.unwrap_or_else(|| "An earlier report".to_owned());
    let note = dotted([
        report.made_on.map(short_date),
        report.made_by,
        report.invoices.map(|count| counted(count, "invoice")),
        report.escalations.map(|count| format!("{} for a person", number(count))),
    ]);
    let (href, this) =
        (Values::of(&[("report", &report.id)]).link("/books/files"), Values::of(&[("reportId", &report.id)]));
    view! {
        <Row title=title.clone() href=href note=note>
            <ActionButton command=Command::RemoveReport values=this label="Remove" about=title />
        </Row>
    }
}

#[component]
pub fn CheckFiles() -> impl IntoView {
    loaded(load_files, |(query, found, kept)| {
        let kept = (!kept.is_empty()).then(|| {
            let about = "A transfer that one of these has credited is not counted again for another invoice.";
            view! { <Card title="Kept reports" about=about>{rows_or("None", kept.into_iter().map(listed))}</Card> }
        });
        let gone = (found.is_none() && !query.get("report").is_empty()).then(
            || view! { <Callout tone=Tone::Warning text="That report is no longer kept. Upload the files again." /> },
        );
        let report = found.map(|found| report(&query, found));
        view! {
            <BooksTabs />
            <PageHeader title="Check files" about="Reconcile billing from another system. Nothing goes into your books." />
            <div class="stack">
                {gone}
                {report}
                <Card title="Files" about="JSON, JSON Lines or CSV, in any asset.">
                    <UploadForm command=Command::ReconcileFiles button="Reconcile">
                        <div class="grid gap-5 lg:grid-cols-3">
                            <FileField name="invoices" label="Invoices" accept=ENDINGS hint="With invoice_id and amount_due." />
                            <FileField name="payments" label="Payments" accept=ENDINGS hint="With invoice_id and amount." />
                            <FileField name="service_calls" label="Service calls" accept=ENDINGS optional=true hint="With invoice_id and status." />
                        </div>
                    </UploadForm>
                </Card>
                {kept}
            </div>
        }
        .into_any()
    })
}
