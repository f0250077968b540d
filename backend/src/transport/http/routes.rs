//! Routes whose OpenAPI description is made only when it is asked for. Making it at the start, as
//! `OpenApiRouter` does, would leave megabytes of its code and of freed memory resident.

mod responses;

use axum::Router;
use axum::handler::Handler;
use axum::routing::{MethodFilter, MethodRouter, on};
use utoipa::openapi::{HttpMethod, OpenApi};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

use super::Wired;

type Description = fn() -> UtoipaMethodRouter<Wired>;

/// Routes to these handlers, each of which has a `#[utoipa::path]`.
macro_rules! routes {
    ($($handler:ident),+ $(,)?) => {
        pastey::paste! {
            $crate::transport::http::routes::Routes::default()
                $(.handler::<[<__path_ $handler>], _>($handler, || utoipa_axum::routes!($handler)))+
        }
    };
}
pub(super) use routes;

#[derive(Default)]
pub(super) struct Routes {
    router: Router<Wired>,
    descriptions: Vec<Description>,
}

impl Routes {
    pub(super) fn handler<P: utoipa::Path, T: 'static>(
        mut self,
        handler: impl Handler<T, Wired>,
        description: Description,
    ) -> Self {
        self.descriptions.push(description);
        let methods = P::methods().into_iter().map(filter);
        let filter = methods.reduce(MethodFilter::or);
        self.route(&P::path(), on(filter.unwrap_or(MethodFilter::GET), handler))
    }

    /// One that the description leaves out.
    pub(super) fn route(mut self, path: &str, methods: MethodRouter<Wired>) -> Self {
        self.router = self.router.route(path, methods);
        self
    }

    pub(super) fn routes(mut self, more: Self) -> Self {
        self.router = self.router.merge(more.router);
        self.descriptions.extend(more.descriptions);
        self
    }

    pub(super) fn into_router(self) -> Router<Wired> {
        self.router
    }

    pub(super) fn describe(self, document: OpenApi) -> OpenApi {
        let mut all = OpenApiRouter::with_openapi(document);
        for description in self.descriptions {
            all = all.routes(description());
        }
        let mut document = all.into_openapi();
        responses::describe(&mut document);
        document
    }
}

fn filter(method: HttpMethod) -> MethodFilter {
    match method {
        HttpMethod::Post => MethodFilter::POST,
        HttpMethod::Put => MethodFilter::PUT,
        HttpMethod::Patch => MethodFilter::PATCH,
        HttpMethod::Delete => MethodFilter::DELETE,
        _ => MethodFilter::GET,
    }
}
