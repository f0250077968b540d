//! A site's address for results, on loopback, which checks them with the Standard Webhooks library.

use std::net::TcpListener;

use serde_json::Value;
use standardwebhooks::Webhook;

use crate::harness::{Caught, Server, wait_for};

pub(crate) struct Receiver {
    listener: TcpListener,
    pub(super) secret: String,
}

/// A request that has had no answer. Until it is dropped, its sender waits.
pub(crate) struct Posted {
    pub(crate) id: String,
    pub(crate) body: Value,
    caught: Caught,
}

impl Receiver {
    pub(crate) fn hooked(server: &Server, site: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!(
            "http://{}/results?key=hidden",
            listener.local_addr().unwrap()
        );
        let printed = server.operate(&["site", "hook", site, &url]);
        let secret = printed.lines().last().unwrap().to_owned();
        assert!(secret.starts_with("whsec_"));
        Self { listener, secret }
    }

    pub(crate) fn next(&self) -> Posted {
        wait_for("a result", || self.waiting())
    }

    pub(super) fn waiting(&self) -> Option<Posted> {
        let caught = Caught::at(&self.listener)?;
        assert_eq!(caught.path, "/results?key=hidden");
        Webhook::new(&self.secret)
            .unwrap()
            .verify(&caught.body, &caught.headers)
            .unwrap();
        Some(Posted {
            id: caught.headers["webhook-id"].to_str().unwrap().to_owned(),
            body: serde_json::from_slice(&caught.body).unwrap(),
            caught,
        })
    }
}

impl Posted {
    pub(crate) fn answer(&self, head: &str) {
        self.caught.answer(head);
    }
}
