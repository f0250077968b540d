//! Whether and when backups are made.

use std::fs::{self, File};
use std::time::UNIX_EPOCH;

use jiff::{SignedDuration, Timestamp};

use super::scheduled;
use crate::harness::Server;

#[test]
fn backups_are_made_unasked_but_not_at_each_start_and_can_be_switched_off() {
    let mut off = Server::on_file(&["--backup-hours=off"]).running();
    let mut server = Server::start_on_file();
    server.await_log("backed up");
    let first = scheduled(&server, "data/backups");
    server.restart();
    for server in [&mut server, &mut off] {
        server.account("mei");
        server.stop();
    }
    assert_eq!(server.names_in("data/backups"), first);
    assert!(!off.path("data/backups").exists());
}

#[test]
fn a_clock_that_was_wrong_neither_stops_backups_nor_makes_the_wrong_one_go() {
    const YEAR: i64 = 365 * 24;
    for hours in [[YEAR, -48, -YEAR], [-YEAR, -48, YEAR]] {
        let mut server = Server::on_file(&["--backup-hours=24", "--backup-keep=3"]);
        fs::create_dir_all(server.path("data/backups")).unwrap();
        let plant = |(hours, number): (i64, u8)| {
            let time = Timestamp::now() + SignedDuration::from_hours(hours);
            let name = format!("scheduled-{}-{number}.db", time.strftime("%Y%m%d-%H%M%S"));
            let file = File::create(server.path("data/backups").join(&name)).unwrap();
            let since_1970 = time.as_duration().unsigned_abs();
            file.set_modified(UNIX_EPOCH + since_1970).unwrap();
            name
        };
        let old: Vec<_> = hours.into_iter().zip(1..).map(plant).collect();
        server.run();
        server.await_log("-4.db");
        let kept = scheduled(&server, "data/backups");
        assert_eq!(
            Vec::from_iter(old.iter().map(|it| kept.contains(it))),
            [false, true, true]
        );
    }
}
