//! What a host may do to a server's files, and the set-ups that they put around it.

mod damaged;
mod deployed;
#[cfg(target_os = "linux")]
mod disks;
mod lost;
mod postgres;
mod schedule;

use crate::harness::Server;

const DATABASE: &str = "data/paizhuo.db";

/// The finished scheduled backups, by name.
fn scheduled(server: &Server, folder: &str) -> Vec<String> {
    let mut names = server.names_in(folder);
    names.retain(|name| name.starts_with("scheduled-") && name.ends_with(".db"));
    names
}

fn repository_file(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
