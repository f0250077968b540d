//! The server under load: this binary as a child process, and the calls to it.

use std::net::{Ipv4Addr, TcpListener};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use futures_util::future::try_join_all;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::task::spawn_blocking;
use ureq::Agent;

use super::driver::{MOST_REQUESTS, Plan};

const PATIENCE: Duration = Duration::from_secs(60);

/// It is killed when this is dropped.
pub(super) struct Server {
    _process: Child,
    pub(super) api: Api,
    pub(super) start_up: Duration,
    metrics: String,
}

pub(super) struct Reading {
    pub(super) cpu_seconds: f64,
    pub(super) resident_bytes: Option<f64>,
}

#[derive(Clone)]
pub(super) struct Api {
    agent: Agent,
    root: String,
}

impl Server {
    pub(super) async fn start(plan: &Plan) -> anyhow::Result<Self> {
        let metrics = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?
            .local_addr()?
            .to_string();
        let began = Instant::now();
        let mut process = Command::new(std::env::current_exe()?)
            .arg(if plan.rule == super::peer_game::ID {
                "serve-bench"
            } else {
                "serve"
            })
            .args(["--listen", "127.0.0.1:0"])
            .args(["--metrics-listen", &metrics])
            .args(["--rate-limits", "off", "--log-level", "warn", "--data"])
            .arg(&plan.data)
            // A variable could point it at a real database.
            .env_clear()
            .envs(plan.database.iter().map(|url| ("PAIZHUO_DATABASE", url)))
            .envs(plan.nats.iter().map(|url| ("PAIZHUO_NATS", url)))
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .context("cannot start the server")?;
        let mut line = String::new();
        if let Some(output) = process.stdout.take() {
            BufReader::new(output).read_line(&mut line).await?;
        }
        let root = line
            .split_whitespace()
            .last()
            .context("the server did not start")?;
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .max_idle_connections(MOST_REQUESTS)
            .max_idle_connections_per_host(MOST_REQUESTS)
            .timeout_global(Some(PATIENCE));
        Ok(Self {
            _process: process,
            api: Api {
                agent: config.build().into(),
                root: root.to_owned(),
            },
            start_up: began.elapsed(),
            metrics: format!("http://{metrics}/metrics"),
        })
    }

    async fn reading(&self) -> anyhow::Result<Reading> {
        let (agent, url) = (self.api.agent.clone(), self.metrics.clone());
        let text =
            spawn_blocking(move || agent.get(url).call()?.body_mut().read_to_string()).await??;
        let value = |name: &str| {
            text.lines()
                .find_map(|line| line.strip_prefix(name)?.trim().parse().ok())
        };
        Ok(Reading {
            cpu_seconds: value("paizhuo_cpu_seconds_total")
                .context("the server does not tell its CPU time")?,
            resident_bytes: value("paizhuo_resident_bytes"),
        })
    }
}

impl Reading {
    /// The sums over these servers.
    pub(super) async fn of(servers: &[Server]) -> anyhow::Result<Self> {
        let readings = try_join_all(servers.iter().map(Server::reading)).await?;
        Ok(Self {
            cpu_seconds: readings.iter().map(|each| each.cpu_seconds).sum(),
            resident_bytes: readings.iter().map(|each| each.resident_bytes).sum(),
        })
    }
}

impl Api {
    /// `path` is below `api/`.
    pub(super) async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        token: Option<&str>,
        body: Value,
    ) -> anyhow::Result<T> {
        let mut request = self.agent.post(format!("{}api/{path}", self.root));
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let text = spawn_blocking(move || {
            let mut answer = request.send(body.to_string())?;
            let text = answer.body_mut().read_to_string()?;
            ensure!(answer.status().is_success(), "{text}");
            Ok(text)
        });
        Ok(serde_json::from_str(&text.await??)?)
    }
}
