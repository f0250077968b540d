//! A host whose clock is wrong for a while, and one that really was off. libfaketime moves the clock.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::growth::Profiles;
use crate::harness::{Client, Game, Server, Socket};
use crate::sites::Site;

const CODES: &str = "/api/admin/codes";
const LITTER: &str = "SELECT id FROM users WHERE seen_at = 1";
const DAY_MS: u64 = 86_400_000;
/// Has a sweep, which deletes what has expired, come every 0.2 s.
const QUICK_SWEEPS: &str = "--table-keep-days=0.0000023";

/// A process that is killed leaves libfaketime's semaphore behind, named by its id, and `faketime`
/// fails when it gets that id. So it is asked until it has another.
fn library() -> &'static str {
    let mut faketime = Command::new("faketime");
    faketime.args(["-m", "-f", "+0", "printenv", "LD_PRELOAD"]);
    let mut answers = (0..100).map(|_| faketime.output().expect("faketime is installed"));
    let answer = answers.find(|answer| answer.status.success());
    let path = answer.expect("faketime runs").stdout;
    String::from_utf8(path).unwrap().leak().trim()
}

/// Started, on a clock that is right so far, and at about noon.
fn server(flags: &[&str]) -> Server {
    let hour = jiff::Timestamp::now().as_second() / 3600 % 24;
    let zone = format!("--time-zone=Etc/GMT{:+}", hour - 12);
    let mut server = Server::stopped(&[&[zone.as_str()], flags].concat());
    server.variables.extend([
        ("LD_PRELOAD", library()),
        ("FAKETIME_TIMESTAMP_FILE", "clock"),
        ("FAKETIME_NO_CACHE", "1"),
        ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
    ]);
    set_clock(&server, 0);
    server.run();
    server
}

/// To so many days from the true time.
fn set_clock(server: &Server, days: i32) {
    fs::write(server.path("next-clock"), format!("{days:+}d")).unwrap();
    fs::rename(server.path("next-clock"), server.path("clock")).unwrap();
}

fn restart_at(server: &mut Server, days: i32) {
    server.kill();
    set_clock(server, days);
    server.run();
}

/// Restarts as if the server had run on for a week, up to the clock of `days`.
fn restart_a_week_on(server: &mut Server, days: i32) {
    server.kill();
    server.sql(&format!(
        "UPDATE clock SET uptime = uptime + {}",
        7 * DAY_MS
    ));
    restart_at(server, days);
}

/// Leaves a guest who was last seen decades ago, whose going shows that the pruning has run.
fn leave_litter(server: &Server) {
    let dead = server.guest();
    let id = dead.id_text();
    server.sql(&format!("UPDATE users SET seen_at = 1 WHERE id = '{id}'"));
}

fn await_sweep(server: &Server) {
    let dead = server.guest();
    let id = dead.id_text();
    let expire = format!("UPDATE tokens SET expires_at = 1 WHERE user_id = '{id}'");
    server.sql(&expire);
    let litter = "SELECT hash FROM tokens WHERE expires_at = 1";
    server.await_rows(litter, 0);
}

fn in_days(days: u64) -> u64 {
    jiff::Timestamp::now().as_millisecond() as u64 + days * DAY_MS
}

fn make_code(admin: &Client, text: &str) -> Value {
    let code =
        json!({"code": text, "reward": {"gold": 1}, "most_uses": 9, "expires_at": in_days(30)});
    admin.post(CODES, code).ok()
}

#[test]
fn a_start_a_year_ahead_deletes_no_guest_round_or_table() {
    let mut server = server(&["--round-keep-days=30", "--table-idle-seconds=0.2"]);
    let game = Game::started(&server, 1, json!({"rounds": 0}));
    let record = game.finish();
    let round = game.round();
    game.ready();
    let (present, absent) = (server.guest(), server.guest());
    server.await_rows("SELECT id FROM tables WHERE awake", 0);
    leave_litter(&server);

    restart_at(&mut server, 365);
    server.await_rows(LITTER, 0);
    present.me().ok();
    assert!(server.log().contains("the clock is ahead"));

    restart_at(&mut server, 0);
    for guest in [&present, &absent] {
        guest.me().ok();
    }
    assert_eq!(game.people[0].record(&round).ok(), record);
    game.finish();
}

#[test]
fn a_leap_signs_nobody_out_and_codes_and_invites_outlast_it() {
    let mut server = server(&[QUICK_SWEEPS]);
    let (admin, guest) = (server.admin(), server.guest());
    let site = Site::issued(&server, "blog");
    server.flags.push("--access=invite".to_owned());
    let invite = admin.post("/api/admin/invites", json!({"days": 7})).ok();
    make_code(&admin, "SPRING");
    let transfer = guest.post("/api/users/transfer", json!({})).ok();

    set_clock(&server, 365);
    await_sweep(&server);
    guest.me().ok();
    let accept = json!({"code": transfer["code"]});
    let elsewhere = server.anonymous();
    elsewhere.post("/api/users/transfer/accept", accept).ok();
    site.user(&server, json!({}));

    set_clock(&server, 0);
    let redeem = json!({"code": "SPRING"});
    guest.post("/api/profile/redeem", redeem).ok();
    server.restart();
    let door = format!(
        "/api/users/guest?invite={}",
        invite["code"].as_str().unwrap()
    );
    server.anonymous().sign_in(&door, json!({}));

    // A host that really was off lets nobody in by an invite that ran out meanwhile.
    restart_at(&mut server, 30);
    let late = server.anonymous().post(&door, json!({}));
    late.is("403 forbidden invite_invalid");
}

#[test]
fn what_is_made_while_the_clock_is_behind_outlasts_its_correction() {
    let mut server = server(&[]);
    let (admin, regular) = (server.admin(), server.guest());
    let site = Site::issued(&server, "blog");
    assert_eq!(regular.check_in(), "applied");
    let today = regular.today();

    restart_at(&mut server, -365);
    let newcomer = server.guest();
    assert_eq!(regular.today(), today);
    assert_eq!(regular.check_in(), "already_done");
    site.user(&server, json!({}));
    leave_litter(&server);

    restart_at(&mut server, 0);
    server.await_rows(LITTER, 0);
    newcomer.me().ok();
    admin.me().ok();
}

#[test]
fn rewards_and_figures_are_right_again_once_the_clock_is() {
    let server = server(&[]);
    let (admin, user) = (server.admin(), server.guest());
    let code = make_code(&admin, "RECALLED");
    assert_eq!(user.check_in(), "applied");

    set_clock(&server, 365);
    assert_eq!(user.check_in(), "applied");
    server.guest();
    let withdraw = format!("{CODES}/{}/withdraw", code["id"].as_str().unwrap());
    admin.post(&withdraw, json!({})).ok();

    set_clock(&server, 0);
    assert_eq!(user.check_in(), "already_done");
    let redeemed = user.post("/api/profile/redeem", json!({"code": "RECALLED"}));
    redeemed.is("422 illegal_action code_expired");
    let figures = admin.get("/api/admin/figures").ok();
    assert!(figures.to_string().contains(r#""new_users_in_day":2"#));

    set_clock(&server, 1);
    assert_eq!(user.check_in(), "applied");
    let stamina_at = user.profile()["stamina"]["at"].as_u64().unwrap();
    assert!(stamina_at <= in_days(1));
}

#[test]
fn a_leap_does_not_end_a_wait_for_a_quick_match() {
    let server = server(&["--bots-offer-seconds=3600"]);
    let queue = || Socket::queued(&server.guest(), "four-color");
    let mut first = queue();
    first.until("queued");
    set_clock(&server, 365);
    let _second = queue();
    let news = first.find(|news| news["waiting"] == 2);
    assert_eq!(news["bots_offered"], false);
}

#[test]
fn a_host_that_really_was_off_has_the_date_at_once_and_prunes_a_week_later() {
    let mut server = server(&[]);
    let (back, gone) = (server.guest(), server.guest());
    let site = Site::issued(&server, "blog");
    let first_day = back.today().as_u64().unwrap();

    restart_at(&mut server, 200);
    assert_eq!(back.today(), first_day + 200);
    assert_eq!(back.check_in(), "applied");
    site.user(&server, json!({"exp": in_days(200) / 1000 + 300}));
    let seen = format!("SELECT id FROM users WHERE seen_at > {}", in_days(199));
    server.await_rows(&seen, 2);

    restart_a_week_on(&mut server, 207);
    server.await_log("guests=1 ");
    gone.me().is("401 unauthenticated");
    back.me().ok();
}

#[test]
fn a_database_with_no_count_of_its_own_starts_from_its_latest_date() {
    let mut server = server(&[]);
    let guest = server.guest();
    leave_litter(&server);
    server.kill();
    server.sql("DELETE FROM clock");
    restart_at(&mut server, 365);
    server.await_rows(LITTER, 0);
    guest.me().ok();
}
