//! Each of the nine rules lets the last allowed write through, and refuses the next.

use super::super::guard::Write;
use super::*;

fn old() -> Profile {
    Profile {
        version: 5,
        changed_at: NOON.now - 25 * MINUTE,
        gold: 100,
        levels: [(KNIFE.to_owned(), 1)].into(),
        stamina: Stamina {
            amount: 10,
            at: NOON.now - 25 * MINUTE,
        },
        lifetime: Progress {
            sign_ins: 3,
            ..Progress::default()
        },
        ..Profile::default()
    }
}

fn write(audited: bool, edit: &dyn Fn(&mut Profile)) -> Result<(), Breach> {
    let mut new = Profile {
        version: 6,
        ..old()
    };
    edit(&mut new);
    let write = Write {
        terms: Some(&terms()),
        moment: NOON,
        stamina_given: 0,
        audited,
    };
    write.check(&old(), &new)
}

#[track_caller]
fn allows(edit: impl Fn(&mut Profile)) {
    assert_eq!(write(false, &edit), Ok(()));
}

/// A grant is refused too, unless the rule is one of the two caps.
#[track_caller]
fn refuses(breach: Breach, edit: impl Fn(&mut Profile)) {
    assert_eq!(write(false, &edit), Err(breach));
    let is_cap = matches!(breach, Breach::GoldCap | Breach::ShardCap);
    assert_eq!(write(true, &edit).err(), (!is_cap).then_some(breach));
}

fn shards(counts: &[(&str, u32)]) -> impl Fn(&mut Profile) {
    move |new| new.shards = counts.iter().map(|(key, n)| ((*key).into(), *n)).collect()
}

fn level(key: &str, level: u8) -> impl Fn(&mut Profile) {
    move |new| _ = new.levels.insert(key.to_owned(), level)
}

fn stamina(amount: u32, minutes_ago: u64) -> impl Fn(&mut Profile) {
    let at = NOON.now - minutes_ago * MINUTE;
    move |new| new.stamina = Stamina { amount, at }
}

#[test]
fn gold_gained_is_capped() {
    allows(|new| new.gold += 5000);
    refuses(Breach::GoldCap, |new| new.gold += 5001);
}

#[test]
fn shards_gained_are_capped_by_kind() {
    allows(shards(&[(CHIEF, 20), (KNIFE, 25), (BOW, 25)]));
    refuses(Breach::ShardCap, shards(&[(CHIEF, 21)]));
    refuses(Breach::ShardCap, shards(&[(KNIFE, 25), (BOW, 26)]));
    refuses(Breach::ShardCap, shards(&[("duel.unheard_of", 1)]));
}

#[test]
fn no_level_falls() {
    allows(level(KNIFE, 1));
    refuses(Breach::LevelFalls, level(KNIFE, 0));
}

#[test]
fn no_level_rises_by_more_than_one() {
    for (key, next) in [(KNIFE, 2), (CHIEF, 1), (BOW, 0)] {
        allows(level(key, next));
        refuses(Breach::LevelLeaps, level(key, next + 1));
    }
}

#[test]
fn unlocks_only_grow() {
    allows(level(BOW, 0));
    refuses(Breach::UnlockLost, |new| new.levels.clear());
}

#[test]
fn stamina_from_time_is_no_more_than_time_allows() {
    allows(stamina(12, 5));
    refuses(Breach::StaminaTooFast, stamina(13, 0));
    // The same minutes would pay again later.
    refuses(Breach::StaminaTooFast, stamina(12, 25));
    refuses(Breach::StaminaTooFast, stamina(10, 26));
}

#[test]
fn no_timestamp_is_in_the_future() {
    allows(|new| (new.changed_at, new.stamina.at, new.today.day) = (NOON.now, NOON.now, TODAY));
    refuses(Breach::FutureTime, |new| new.changed_at = NOON.now + 1);
    refuses(Breach::FutureTime, |new| new.stamina.at = NOON.now + 1);
    refuses(Breach::FutureTime, |new| new.today.day = Day(TODAY.0 + 1));
}

#[test]
fn the_sign_in_total_never_falls() {
    allows(|new| new.lifetime.sign_ins = 3);
    refuses(Breach::SignInsFall, |new| new.lifetime.sign_ins = 2);
}

#[test]
fn the_version_rises() {
    allows(|new| new.version = 6);
    refuses(Breach::StaleVersion, |new| new.version = 5);
}

#[test]
fn the_reducer_itself_is_held_to_the_rules() {
    let fortune = Reward {
        gold: 5001,
        ..Reward::default()
    };
    let mut player = Player::new();
    let refused = player.apply(Cause::Code(&fortune));
    assert_eq!(refused, Err(Denial::Breach(Breach::GoldCap)));
    assert_eq!(player.apply(Cause::Grant(&fortune)).unwrap().gold, 5001);
}
