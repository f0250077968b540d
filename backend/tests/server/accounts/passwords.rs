//! A password that the server fails to check is not a wrong one.

use crate::harness::Server;

#[cfg(target_os = "linux")]
#[test]
fn with_no_memory_for_the_hash_a_log_in_is_a_logged_503() {
    use rlimit::{INFINITY, Resource, prlimit};

    let mut server = Server::start();
    let user = server.account("mei");
    let log_in = || user.log_in("mei", "correct horse");
    server.restart();
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    let held = status.lines().find_map(|line| line.strip_prefix("VmData:"));
    let held: u64 = held.unwrap().trim_end_matches("kB").trim().parse().unwrap();
    let cap = |bytes| {
        let process = server.id().try_into().unwrap();
        prlimit(process, Resource::DATA, Some((bytes, INFINITY)), None).unwrap();
    };
    // Room for a few more threads, but not for Argon2's 19 MiB.
    cap((held << 10) + (18 << 20));
    log_in().is("503 unavailable busy");
    assert!(server.log().contains("out of memory"));
    cap(INFINITY);
    log_in().ok();
}

#[test]
fn a_damaged_hash_is_a_logged_503() {
    let server = Server::start();
    let user = server.account("mei");
    let log_in = || user.log_in("mei", "correct horse");
    server.sql("UPDATE users SET password_hash = substr(password_hash, 1, 40)");
    log_in().is("503 unavailable busy");
    assert!(server.log().contains("the stored hash"));
}
