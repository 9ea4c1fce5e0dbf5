//! The only way to add a route. It takes the route's fields and reads its reply's type, which is all that the OpenAPI
//! document needs, and the handler is given no argument that was not declared.

use axum::extract::State;
use axum::http::Method;
use axum::routing::{MethodFilter, on};
use axum::{Extension, Router};
use settlemate_domain::fields::{Field, Kind, required};
use settlemate_domain::page::{CURSOR, LIMIT};
use settlemate_engine::Engine;

use super::answers::Answer;
use super::call::TakesFiles;
use super::{Call, Reply};
use crate::http::openapi::Operation;

pub trait Handler: Clone + Send + Sync + 'static {
    type Answer: Answer;

    fn handle(&self, call: Call) -> impl Future<Output = Reply<Self::Answer>> + Send;
}

impl<F, Work, A> Handler for F
where
    F: Fn(Call) -> Work + Clone + Send + Sync + 'static,
    Work: Future<Output = Reply<A>> + Send,
    A: Answer,
{
    type Answer = A;

    fn handle(&self, call: Call) -> impl Future<Output = Reply<A>> + Send {
        self(call)
    }
}

/// One section of the reference.
pub struct Routes {
    section: &'static str,
    pub(super) router: Router<Engine>,
    pub(super) operations: Vec<Operation>,
}

impl Routes {
    pub fn new(section: &'static str) -> Self {
        Self { section, router: Router::new(), operations: Vec::new() }
    }

    pub fn get(self, path: &'static str, summary: &'static str, fields: &[Field], handler: impl Handler) -> Self {
        self.add((Method::GET, MethodFilter::GET), path, summary, fields, handler)
    }

    /// A `GET` that also takes `limit` and `cursor`.
    pub fn list(self, path: &'static str, summary: &'static str, filters: &[Field], handler: impl Handler) -> Self {
        self.get(path, summary, &[filters, &[LIMIT, CURSOR]].concat(), handler)
    }

    pub fn post(self, path: &'static str, summary: &'static str, fields: &[Field], handler: impl Handler) -> Self {
        self.add((Method::POST, MethodFilter::POST), path, summary, fields, handler)
    }

    pub fn patch(self, path: &'static str, summary: &'static str, fields: &[Field], handler: impl Handler) -> Self {
        self.add((Method::PATCH, MethodFilter::PATCH), path, summary, fields, handler)
    }

    /// A `POST` of files, each with its name and whether it is needed.
    pub fn upload(
        mut self,
        path: &'static str,
        summary: &'static str,
        files: &'static [(&str, bool)],
        handler: impl Handler,
    ) -> Self {
        let alone = Self::new(self.section).post(path, summary, &[], handler);
        self.router = self.router.merge(alone.router.route_layer(Extension(TakesFiles)));
        self.operations.extend(alone.operations.into_iter().map(|operation| Operation { files, ..operation }));
        self
    }

    /// A parameter of the path that `fields` leaves out is an id.
    fn add<H: Handler>(
        mut self,
        (method, filter): (Method, MethodFilter),
        path: &'static str,
        summary: &'static str,
        fields: &[Field],
        handler: H,
    ) -> Self {
        let in_path = path.split('/').filter_map(|segment| segment.strip_circumfix('{', '}'));
        let ids = in_path.filter(|name| fields.iter().all(|field| field.name != *name));
        let fields: Vec<Field> = ids.map(|name| required(name, Kind::Id)).chain(fields.iter().copied()).collect();
        let names: Vec<&str> = fields.iter().map(|field| field.name).collect();
        let serve = async move |_: State<Engine>, mut call: Call| {
            call.arguments.retain(|name, _| names.contains(&name.as_str()));
            handler.handle(call).await
        };
        self.router = self.router.route(path, on(filter, serve));
        let (section, path) = (self.section, format!("/admin{path}"));
        let operation = Operation { fields, ..Operation::new::<H::Answer>(section, method, &path, summary) };
        self.operations.push(operation.opened_by("adminKey"));
        self
    }
}
