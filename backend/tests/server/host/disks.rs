//! A disk that is nearly full, and a second disk. `/dev/shm` is one whose free space holds still.

use std::fs;
use std::os::unix::fs::symlink;

use tempfile::TempDir;

use super::scheduled;
use crate::harness::{Server, wait_until};

const MEGABYTE: usize = 1 << 20;
/// What backups leave free beyond the reserve.
const HEADROOM_MB: i64 = 32;
const OLD_MB: usize = 16;

fn other_disk() -> TempDir {
    TempDir::new_in("/dev/shm").unwrap()
}

/// A stopped server with old backups, and so many megabytes to spare for new ones.
fn tight(old: usize, spare_mb: i64) -> (Server, Vec<String>, TempDir) {
    let (mut server, disk) = (Server::on_file(&[]), other_disk());
    symlink(&disk, server.path("data")).unwrap();
    fs::create_dir(server.path("data/backups")).unwrap();
    for day in 1..=old {
        let name = format!("data/backups/scheduled-2020010{day}-000000.db");
        fs::write(server.path(&name), vec![1; OLD_MB * MEGABYTE]).unwrap();
    }
    let free = rustix::fs::statvfs(disk.path()).unwrap();
    let free_mb = (free.f_bavail * free.f_frsize / MEGABYTE as u64).cast_signed();
    let reserve = free_mb - HEADROOM_MB - spare_mb;
    server.flags.push(format!("--disk-reserve-mb={reserve}"));
    let old = scheduled(&server, "data/backups");
    (server, old, disk)
}

/// One test, since each part takes room from the same disk.
#[test]
fn backups_make_room_and_give_way_but_none_goes_for_nothing() {
    let left = |server: &Server, old: &[String]| {
        let kept = scheduled(server, "data/backups");
        Vec::from_iter(old.iter().map(|name| kept.contains(name)))
    };
    {
        let (mut server, old, disk) = tight(3, -6);
        server.run();
        server.await_log("backed up");
        assert_eq!(left(&server, &old), [false, true, true]);
        fs::write(disk.path().join("filler"), vec![1; OLD_MB * MEGABYTE]).unwrap();
        wait_until("room for play", || {
            left(&server, &old) == [false, false, true]
        });
    }
    {
        let (mut server, old, _disk) = tight(1, -6);
        server.run();
        server.await_log("backed up");
        assert_eq!(left(&server, &old), [false]);
    }
    let (mut server, old, _disk) = tight(2, -1000);
    server.run();
    server.await_log("has no room");
    assert_eq!(server.names_in("data/backups"), old);
}

#[test]
fn a_restore_keeps_what_it_replaces_on_another_disk() {
    let (mut server, disk) = (Server::on_file(&[]), other_disk());
    fs::create_dir(server.path("data")).unwrap();
    symlink(&disk, server.path("data/backups")).unwrap();
    server.run();
    let early = server.guest();
    server.operate(&["backup", "data/backups/copy.db"]);
    let late = server.guest();
    server.kill();
    server.operate(&["restore", "data/backups/copy.db", "--replace"]);
    server.run();
    early.me().ok();
    late.me().is("401 unauthenticated");

    server.kill();
    let replaced = format!("data/backups/{}", server.names_in("data/backups")[1]);
    server.operate(&["restore", &replaced, "--data", "again"]);
    server.restart_with("--data=again");
    late.me().ok();
}
