//! Says what a host can do about a certificate that is refused. The clients of PostgreSQL and NATS
//! hand on rustls's errors only as text.

use std::fmt::Display;

pub(crate) const VERSION_1: &str = "a certificate is X.509 version 1, which has no subjectAltName and cannot be used; \
    sign it again with `openssl x509 -req … -extfile <(echo subjectAltName=DNS:HOST)`";

pub(crate) fn is_version_1(error: &dyn Display) -> bool {
    error.to_string().contains("UnsupportedCertVersion")
}

pub(crate) fn explained(error: &dyn Display) -> String {
    match error.to_string() {
        _ if is_version_1(error) => VERSION_1.to_owned(),
        cause if cause.contains("UnknownIssuer") => {
            "its certificate is from an unknown CA; name that CA's certificate in SSL_CERT_FILE"
                .to_owned()
        }
        cause => cause,
    }
}
