//! `payers` and `authorities`.

use axum::Json;
use settlemate_domain::books::{Authority, Customer};
use settlemate_domain::replies;
use settlemate_domain::report::{CustomerAccount, CustomerRow};
use settlemate_engine::inputs;

use super::{Call, Created, Paging, Reply, Routes, paged};

pub fn routes() -> Routes {
    Routes::new("Customers")
        .list("/payers", "List customers", inputs::CUSTOMER_FILTERS, list)
        .post("/payers", "Add a customer", inputs::CREATE_CUSTOMER, create)
        .get("/payers/{payerId}", "Show a customer's account", &[], show)
        .patch(
            "/payers/{payerId}",
            "Change a customer, archive them, or put them on hold",
            inputs::UPDATE_CUSTOMER,
            update,
        )
        .post("/payers/{payerId}/merge", "Merge a customer into another", inputs::MERGE_CUSTOMERS, merge)
        .post("/payers/{payerId}/authorities", "Record an authority to debit", inputs::RECORD_AUTHORITY, authorise)
        .post("/authorities/{authorityId}/withdraw", "Withdraw an authority", inputs::WITHDRAW_AUTHORITY, withdraw)
}

replies! {
    struct Customers { payers: Vec<CustomerRow>, #[serde(flatten)] paging: Paging }
    struct AddedCustomer {
        #[serde(flatten)]
        customer: Customer,
        /// Others with the same name, e-mail address or phone number, who may be the same customer.
        similar_payer_ids: Vec<String>,
    }
}

async fn list(call: Call) -> Reply<Json<Customers>> {
    let (payers, paging) = paged(call.engine.customers(&call.actor, &call.arguments).await?);
    Ok(Json(Customers { payers, paging }))
}

async fn create(call: Call) -> Reply<Created<Json<AddedCustomer>>> {
    let customer = call.engine.create_customer(&call.actor, &call.arguments).await?;
    let similar = call.engine.similar_customers(&call.actor, &customer).await?;
    Ok(Created(Json(AddedCustomer {
        customer,
        similar_payer_ids: similar.into_iter().map(|other| other.id).collect(),
    })))
}

async fn merge(call: Call) -> Reply<Json<Customer>> {
    Ok(Json(call.engine.merge_customers(&call.actor, &call.arguments).await?))
}

async fn show(call: Call) -> Reply<Json<CustomerAccount>> {
    Ok(Json(call.engine.customer(&call.actor, call.text("payerId")).await?))
}

async fn update(call: Call) -> Reply<Json<Customer>> {
    Ok(Json(call.engine.update_customer(&call.actor, &call.arguments).await?))
}

async fn authorise(call: Call) -> Reply<Created<Json<Authority>>> {
    Ok(Created(Json(call.engine.record_authority(&call.actor, &call.arguments).await?)))
}

async fn withdraw(call: Call) -> Reply<Json<Authority>> {
    Ok(Json(call.engine.withdraw_authority(&call.actor, &call.arguments).await?))
}
