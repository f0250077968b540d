//! The hosts to which notices may go. A browser names its own, so any other would let a user aim the server.

use url::Url;

use crate::base::errors::{Answer, bad_request};
use crate::base::input;

/// Those of Chrome, Firefox, Safari and Edge.
const KNOWN: &str = "https://fcm.googleapis.com,https://updates.push.services.mozilla.com,https://*.push.apple.com,https://*.notify.windows.com";
const LONGEST_ENDPOINT: usize = 2048;

#[derive(clap::Parser)]
pub(crate) struct PushServices {
    /// The push services to which notices may be sent, or none
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = KNOWN, value_parser = service)]
    push_services: Vec<Service>,
}

/// Its host may begin with `*.`. `None` stands for no service.
#[derive(Clone)]
struct Service(Option<Url>);

fn service(given: &str) -> Result<Service, &'static str> {
    match input::folded(given).as_str() {
        "none" => Ok(Service(None)),
        text => match Url::parse(text) {
            Ok(url) if matches!(url.scheme(), "http" | "https") && url.path() == "/" => {
                Ok(Service(Some(url)))
            }
            _ => Err("expected an origin such as https://push.example.org, or none"),
        },
    }
}

impl PushServices {
    pub(super) fn checked(&self, endpoint: &str) -> Answer<Url> {
        let is_known = |url: &Url| {
            let mut services = self.push_services.iter().flat_map(|it| &it.0);
            url.username().is_empty()
                && url.password().is_none()
                && services.any(|it| serves(it, url))
        };
        let url = Some(endpoint)
            .filter(|it| it.len() <= LONGEST_ENDPOINT)
            .and_then(|it| Url::parse(it).ok());
        let unknown = || {
            bad_request(
                "endpoint",
                "it is not at a push service that this server knows",
            )
            .because("push_service_unknown")
        };
        url.filter(is_known).ok_or_else(unknown)
    }
}

fn serves(service: &Url, url: &Url) -> bool {
    let same_host = match (service.host_str(), url.host_str()) {
        (Some(own), Some(host)) => own
            .strip_prefix('*')
            .map_or(own == host, |ending| host.ends_with(ending)),
        _ => false,
    };
    same_host && (service.scheme(), service.port()) == (url.scheme(), url.port())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn only_the_known_services_are_taken() {
        let services = PushServices::parse_from(["paizhuo"]);
        for known in [
            "https://fcm.googleapis.com/fcm/send/x",
            "https://web.push.apple.com/x",
            "https://wns2-x.notify.windows.com/w/?token=x",
        ] {
            assert!(services.checked(known).is_ok(), "{known}");
        }
        for other in [
            "http://fcm.googleapis.com/x",
            "https://fcm.googleapis.com:8443/x",
            "https://fcm.googleapis.com.example.org/x",
            "https://fcm.googleapis.com@example.org/x",
            "https://user@fcm.googleapis.com/x",
            "https://notpush.apple.com/x",
            "https://example.org/.push.apple.com",
            "https://127.0.0.1/x",
            "fcm.googleapis.com",
        ] {
            assert!(services.checked(other).is_err(), "{other}");
        }
    }
}
