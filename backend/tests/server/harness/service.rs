//! A PostgreSQL, a PgBouncer or a NATS server for one test, which may stop and start it.

use std::fs::{self, File};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU32, Ordering};

use tempfile::TempDir;

use super::{signal, wait_until};

/// As it is, and as a URL has it.
pub(crate) const PASSWORD: [&str; 2] = ["hunter@2", "hunter%402"];

pub(crate) struct Service {
    kind: &'static str,
    pub(crate) port: u16,
    arguments: Vec<String>,
    folder: TempDir,
    process: Option<Child>,
}

impl Service {
    /// `kind` is `postgres` or `nats`.
    pub(crate) fn start(kind: &'static str) -> Self {
        Self::with(kind, &[])
    }

    /// With the arguments that `scripts/service` takes after the port.
    pub(crate) fn with(kind: &'static str, arguments: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        // For root, PostgreSQL runs as another user.
        fs::set_permissions(&folder, PermissionsExt::from_mode(0o711)).unwrap();
        let mut service = Self {
            kind,
            port: free_port(),
            arguments: Vec::new(),
            folder,
            process: None,
        };
        service.restart_with(arguments);
        service
    }

    pub(crate) fn restart_with(&mut self, arguments: &[&str]) {
        self.crash();
        self.arguments = arguments.iter().map(ToString::to_string).collect();
        self.run();
    }

    /// Copies a file to where only the service's user can read it, and returns that path.
    pub(crate) fn give(&self, file: &str) -> String {
        let own = self.folder.path().join(self.kind);
        let copy = own.join(Path::new(file).file_name().unwrap());
        fs::copy(file, &copy).unwrap();
        fs::set_permissions(&copy, PermissionsExt::from_mode(0o600)).unwrap();
        chown(&copy, Some(own.metadata().unwrap().uid()), None).unwrap();
        copy.display().to_string()
    }

    pub(crate) fn url(&self) -> String {
        let (scheme, name) = match self.kind {
            "nats" => ("nats", ""),
            _ => ("postgres", "/postgres"),
        };
        format!(
            "{scheme}://paizhuo:{}@127.0.0.1:{}{name}",
            PASSWORD[1], self.port
        )
    }

    pub(crate) fn run(&mut self) {
        let log = self.folder.path().join("log");
        let output = File::create(&log).unwrap();
        let process = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/service"))
            .arg(self.kind)
            .arg(self.folder.path().join(self.kind))
            .arg(self.port.to_string())
            // The machine stays up, so this loses nothing.
            .args((self.kind == "postgres").then_some("--fsync=off"))
            .args(&self.arguments)
            .env("SERVICE_PASSWORD", PASSWORD[0])
            .stdout(output.try_clone().unwrap())
            .stderr(output)
            .spawn();
        let process = self.process.insert(process.unwrap());
        wait_until("a service to start", || {
            let ended = process.try_wait().unwrap();
            let said = fs::read_to_string(&log).unwrap();
            assert!(ended.is_none(), "{said}");
            let ready = [
                "ready to accept connections",
                "Server is ready",
                "process up",
            ];
            ready.iter().any(|words| said.contains(words))
        });
    }

    /// At once, as in a crash. PostgreSQL must then recover from its log.
    pub(crate) fn crash(&mut self) {
        if let Some(mut process) = self.process.take()
            && process.try_wait().unwrap().is_none()
        {
            let name = match self.kind {
                "postgres" => "QUIT",
                _ => "KILL",
            };
            signal(process.id(), name);
            process.wait().unwrap();
        }
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.crash();
    }
}

/// From below the range that the system hands out, so that nothing takes it during a restart.
fn free_port() -> u16 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let next =
        || 20_000 + (std::process::id() % 100 * 100 + NEXT.fetch_add(1, Ordering::Relaxed)) as u16;
    let mut ports = std::iter::repeat_with(next);
    ports
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .unwrap()
}
