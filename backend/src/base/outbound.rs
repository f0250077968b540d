//! The requests that the server itself makes.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use ureq::Agent;
use ureq::http::{Request, StatusCode};
use ureq::tls::{Certificate, TlsConfig};

pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// It follows no redirect, so a request goes only to the host that was checked.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = roots.iter().map(|it| Certificate::from_der(it).to_owned());
    #[expect(
        deprecated,
        reason = "it is the provider that the clients of PostgreSQL and NATS bring"
    )]
    let ciphers = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(roots.into())
        .unversioned_rustls_crypto_provider(Arc::new(ciphers));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .max_redirects(0)
        .http_status_as_error(false)
        .user_agent("Paizhuo")
        .timeout_global(Some(PATIENCE));
    config.build().into()
});

/// It blocks. The answer's body is not read.
pub(crate) fn send(request: Request<Vec<u8>>) -> Result<StatusCode, ureq::Error> {
    Ok(AGENT.run(request)?.status())
}
