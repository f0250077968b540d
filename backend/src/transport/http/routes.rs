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

/// The handlers of one path, each of which has a `#[utoipa::path]`.
macro_rules! routes {
    ($($handler:ident),+) => {
        pastey::paste! {
            $crate::transport::http::routes::Routes::described(|| utoipa_axum::routes!($($handler),+))
                $(.handler::<[<__path_ $handler>], _>($handler))+
        }
    };
}
pub(super) use routes;

pub(super) struct Routes {
    router: Router<Wired>,
    descriptions: Vec<Description>,
}

impl Routes {
    pub(super) fn new() -> Self {
        Self {
            router: Router::new(),
            descriptions: Vec::new(),
        }
    }

    pub(super) fn described(description: Description) -> Self {
        Self {
            router: Router::new(),
            descriptions: vec![description],
        }
    }

    pub(super) fn handler<P: utoipa::Path, T: 'static>(
        self,
        handler: impl Handler<T, Wired>,
    ) -> Self {
        let filter = P::methods()
            .into_iter()
            .map(filter)
            .reduce(MethodFilter::or);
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
        let add = |all: OpenApiRouter<_>, description: Description| all.routes(description());
        let all = self
            .descriptions
            .into_iter()
            .fold(OpenApiRouter::with_openapi(document), add);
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
