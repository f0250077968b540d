//! The server as a process.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Client, Scratch};

/// `paizhuo serve` on a free loopback port, with a folder of its own.
pub(crate) struct Server {
    pub(crate) folder: TempDir,
    /// The site's root, with no slash at its end.
    pub(crate) url: String,
    pub(crate) flags: Vec<String>,
    pub(crate) variables: Vec<(&'static str, &'static str)>,
    /// Without it, the database is a file in the folder.
    pub(crate) postgres: Option<Arc<Scratch>>,
    root: super::client::Root,
    process: Option<Child>,
}

impl Server {
    pub(crate) fn start() -> Self {
        Self::with(&[])
    }

    /// Rate limits are off and sockets need no pings, unless a flag says otherwise.
    pub(crate) fn with(flags: &[&str]) -> Self {
        Self::stopped(flags).running()
    }

    /// On whichever database the tests are run with.
    pub(crate) fn stopped(flags: &[&str]) -> Self {
        let mut server = Self::on_file(flags);
        server.postgres = Scratch::if_asked().map(Arc::new);
        server
    }

    /// Started, for a test of what only SQLite has.
    pub(crate) fn start_on_file() -> Self {
        Self::on_file(&[]).running()
    }

    /// Stopped, and on SQLite.
    pub(crate) fn on_file(flags: &[&str]) -> Self {
        Self {
            postgres: None,
            folder: TempDir::new().unwrap(),
            url: String::new(),
            flags: flags.iter().map(ToString::to_string).collect(),
            variables: vec![
                ("PAIZHUO_RATE_LIMITS", "off"),
                ("PAIZHUO_LISTEN", "127.0.0.1:0"),
                ("PAIZHUO_SILENCE_SECONDS", "600"),
            ],
            root: Default::default(),
            process: None,
        }
    }

    pub(crate) fn running(mut self) -> Self {
        self.run();
        self
    }

    /// Each run has a new port, which the clients follow.
    pub(crate) fn run(&mut self) {
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.path("log"));
        let mut command = self.command();
        command.stdout(Stdio::piped()).stderr(log.unwrap());
        let process = self.process.insert(command.spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let url = line.rsplit(' ').next().unwrap();
        assert!(url.starts_with("http"), "the server did not start");
        self.url = url.trim_end_matches(['/', '\n']).to_owned();
        self.root.write().unwrap().clone_from(&self.url);
    }

    /// The one line that the server prints when it cannot start.
    pub(crate) fn refusal(&self) -> String {
        let output = self.command().output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), message.lines().count()),
            (Some(1), 1),
            "{message}"
        );
        message
    }

    /// As `kill -9` does.
    pub(crate) fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = process.kill();
            let _ = process.wait();
        }
    }

    pub(crate) fn restart(&mut self) {
        self.kill();
        self.run();
    }

    /// The flag stays for later runs.
    pub(crate) fn restart_with(&mut self, flag: &str) {
        self.flags.push(flag.to_owned());
        self.restart();
    }

    /// As its host would.
    pub(crate) fn stop(&mut self) -> ExitStatus {
        self.terminate();
        self.wait()
    }

    /// Sets a soft limit, such as `nofile`, which its new children inherit.
    #[cfg(target_os = "linux")]
    pub(crate) fn limit(&self, resource: &str, most: &str) {
        let mut prlimit = Command::new("prlimit");
        prlimit.args([
            format!("--pid={}", self.id()),
            format!("--{resource}={most}:"),
        ]);
        assert!(prlimit.status().unwrap().success());
    }

    pub(crate) fn id(&self) -> u32 {
        self.process.as_ref().unwrap().id()
    }

    pub(crate) fn terminate(&self) {
        super::signal(self.id(), "TERM");
    }

    pub(crate) fn wait(&mut self) -> ExitStatus {
        let status = super::wait_for("the server to end", || {
            self.process.as_mut().unwrap().try_wait().unwrap()
        });
        self.process = None;
        status
    }

    pub(crate) fn anonymous(&self) -> Client {
        Client::new(self.root.clone())
    }

    /// The same user, whose requests and sockets all come to this node.
    pub(crate) fn serving(&self, user: &Client) -> Client {
        user.pinned_to(self.root.clone())
    }

    pub(crate) fn guest(&self) -> Client {
        self.anonymous().sign_in("/api/users/guest", json!({}))
    }

    /// A guest whose requests and sockets all come to this node.
    pub(crate) fn local_guest(&self) -> Client {
        self.serving(&self.guest())
    }

    pub(crate) fn named(&self, nickname: &str) -> Client {
        self.anonymous()
            .sign_in("/api/users/guest", json!({"nickname": nickname}))
    }

    pub(crate) fn account(&self, username: &str) -> Client {
        let credentials = json!({"username": username, "password": "correct horse"});
        self.anonymous().sign_in("/api/users/register", credentials)
    }

    /// The account `root`, which is made an admin. Call it once.
    pub(crate) fn admin(&self) -> Client {
        let admin = self.account("root");
        self.operate(&["admin", "grant", "root"]);
        admin
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    /// What Prometheus reads, from a server with `--metrics-listen` and `--log-format=json`.
    pub(crate) fn metrics(&self) -> String {
        let address = |line| {
            serde_json::from_str::<serde_json::Value>(line).ok()?["metrics"]
                .as_str()
                .map(str::to_owned)
        };
        let url = self.log().lines().find_map(address).unwrap();
        let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
        let mut report = agent.get(url).call().unwrap();
        report.body_mut().read_to_string().unwrap()
    }

    #[track_caller]
    pub(crate) fn await_log(&self, words: &str) {
        super::wait_until(words, || self.log().contains(words));
    }

    /// Asserts that `paizhuo verify` accepts a record.
    #[track_caller]
    pub(crate) fn verify(&self, record: &Value) {
        fs::write(self.path("record.json"), record.to_string()).unwrap();
        self.operate(&["verify", "record.json"]);
    }

    pub(super) fn binary(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_paizhuo"));
        command.current_dir(&self.folder).env_clear();
        if let Some(database) = &self.postgres {
            command.env("PAIZHUO_DATABASE", &database.url);
        }
        command
    }

    fn command(&self) -> Command {
        let mut command = self.binary();
        command
            .arg("serve")
            .args(&self.flags)
            .envs(self.variables.clone());
        command
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("the server's log:\n{}", self.log());
        }
    }
}
