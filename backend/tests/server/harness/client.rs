//! One user of the HTTP API.

use std::sync::{Arc, RwLock};

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

use super::{PATIENCE, RULE, string};

pub(crate) const TABLES: &str = "/api/collections/tables/records";
pub(crate) const ACTION: &str = "/api/game/action";

pub(super) type Root = Arc<RwLock<String>>;

#[derive(Clone)]
pub(crate) struct Client {
    root: Root,
    /// Its sockets go to `root` too, wherever the gate sends them.
    pinned: bool,
    agent: Agent,
    pub(crate) token: String,
    pub(crate) id: Value,
}

#[derive(Debug)]
#[must_use]
pub(crate) struct Answer {
    pub(crate) status: u16,
    headers: HeaderMap,
    pub(crate) text: String,
}

impl Answer {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        Some(self.headers.get(name)?.to_str().unwrap())
    }

    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    /// Asserts an error, written as `"STATUS CODE"` or `"STATUS CODE REASON"`, and returns its message.
    #[track_caller]
    pub(crate) fn is(self, expected: &str) -> String {
        let body: Value = serde_json::from_str(&self.text).unwrap_or_default();
        let field = |name| body["error"][name].as_str().unwrap_or_default();
        let found = format!("{} {} {} ", self.status, field("code"), field("reason"));
        assert!(
            found.starts_with(&format!("{expected} ")),
            "expected {expected}, got {self:?}"
        );
        assert_ne!(field("message"), "");
        field("message").to_owned()
    }
}

impl Client {
    pub(super) fn new(root: Root) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .timeout_global(Some(PATIENCE));
        Self {
            root,
            pinned: false,
            agent: config.build().into(),
            token: String::new(),
            id: Value::Null,
        }
    }

    pub(super) fn pinned_to(&self, root: Root) -> Self {
        Self {
            root,
            pinned: true,
            ..self.clone()
        }
    }

    /// Where to open the socket for an answer of the gate.
    pub(super) fn socket_url(&self, gate: &Value) -> String {
        match self.pinned {
            true => self.root.read().unwrap().replace("http", "ws") + "/api/socket",
            false => gate["url"].as_str().unwrap().to_owned(),
        }
    }

    /// The user that a route answers with.
    #[track_caller]
    pub(crate) fn sign_in(&self, path: &str, body: Value) -> Self {
        let answer = self.post(path, body).ok();
        Self {
            token: answer["token"].as_str().unwrap().to_owned(),
            id: answer["user"]["id"].clone(),
            ..self.clone()
        }
    }

    /// `None` if the server could not be reached.
    pub(crate) fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Option<Answer> {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.root.read().unwrap()));
        if !self.token.is_empty() {
            request = request.header("authorization", format!("Bearer {}", self.token));
        }
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let mut response = match body {
            [] if matches!(method, "GET" | "OPTIONS") => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body).unwrap()),
        }
        .ok()?;
        Some(Answer {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            text: response.body_mut().read_to_string().ok()?,
        })
    }

    pub(crate) fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Answer {
        self.try_send(method, path, &[], body.as_ref())
            .expect("an answer")
    }

    /// A request with headers of its own, and no body.
    pub(crate) fn fetch(&self, method: &str, path: &str, headers: &[(&str, &str)]) -> Answer {
        self.try_send(method, path, headers, b"").unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, body.to_string())
    }

    pub(crate) fn patch(&self, path: &str, body: Value) -> Answer {
        self.send("PATCH", path, body.to_string())
    }

    pub(crate) fn delete(&self, path: &str) -> Answer {
        self.send("DELETE", path, "")
    }

    pub(crate) fn me(&self) -> Answer {
        self.get("/api/users/me")
    }

    pub(crate) fn id_text(&self) -> &str {
        self.id.as_str().unwrap()
    }

    pub(crate) fn log_in(&self, username: &str, password: &str) -> Answer {
        let credentials = json!({"username": username, "password": password});
        self.post("/api/users/login", credentials)
    }

    /// Opens a table with no clocks and no pauses, unless `settings` say otherwise.
    #[track_caller]
    pub(crate) fn open(&self, settings: Value) -> String {
        let usual = json!({"rule_id": RULE, "turn_seconds": 0, "pace": "instant"});
        string(&self.post(TABLES, super::with(&usual, settings)).ok()["id"])
    }

    /// Asks something of a table, such as `join` or `ready`.
    pub(crate) fn ask(&self, table: &str, what: &str, body: Value) -> Answer {
        self.post(&format!("/api/tables/{table}/{what}"), body)
    }

    /// The same with no body, where it must succeed.
    #[track_caller]
    pub(crate) fn tell(&self, table: &str, what: &str) -> Value {
        self.send("POST", &format!("/api/tables/{table}/{what}"), "")
            .ok()
    }

    pub(crate) fn configure(&self, table: &str, settings: Value) -> Answer {
        self.patch(&format!("{TABLES}/{table}"), settings)
    }

    #[track_caller]
    pub(crate) fn table(&self, table: &str) -> Value {
        self.get(&format!("{TABLES}/{table}")).ok()
    }

    #[track_caller]
    pub(crate) fn state(&self, table: &str) -> Value {
        self.get(&format!("/api/game/state/{table}")).ok()
    }

    pub(crate) fn record(&self, round: &Value) -> Answer {
        self.get(&format!("/api/rounds/{}/record", round.as_str().unwrap()))
    }

    /// The ids of a list's items.
    #[track_caller]
    pub(crate) fn ids(&self, path: &str) -> Value {
        super::each(&self.get(path).ok()["items"], "id")
    }
}
