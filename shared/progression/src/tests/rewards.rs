//! What each operation and round gives, takes and is denied.

use paizhuo_engine::Json;
use serde_json::json;

use super::*;

fn raise(gear: &str, level: u8) -> Operation {
    let gear = gear.to_owned();
    Operation::Raise { gear, level }
}

fn task(day: Day, goal: &str) -> Operation {
    let goal = goal.to_owned();
    Operation::ClaimTask { day, goal }
}

#[test]
fn signing_in_walks_the_cycle_once_a_day_across_gaps() {
    let mut player = Player::new();
    let gold = [1, 1, 5, 1, 1, 1, 1, 1].map(|gap| {
        let day = player.moment.day;
        let change = player.ask(Operation::SignIn { day }).unwrap();
        let again = player.ask(Operation::SignIn { day });
        assert_eq!(again, Err(Denial::AlreadyDone));
        player.sleep(gap);
        assert_eq!(player.ask(Operation::SignIn { day }), Err(Denial::DayOver));
        change.gold
    });
    assert_eq!(gold, [150, 0, 80, 0, 120, 0, 250, 150]);
}

#[test]
fn a_clock_that_is_set_back_neither_repeats_a_day_nor_stops_rewards() {
    let mut player = Player::new();
    player.sleep(1);
    let day = player.moment.day;
    player.ask(Operation::SignIn { day }).unwrap();
    player.play(Company::Bots, Finish::Won);
    player.moment = NOON;
    let again = player.ask(Operation::SignIn { day: TODAY });
    assert_eq!(again, Err(Denial::AlreadyDone));
    assert_eq!(player.play(Company::Bots, Finish::Won).change.gold, 20);
}

#[test]
fn a_clock_that_was_a_year_ahead_holds_up_no_day_and_no_stamina() {
    let sign_in = |player: &mut Player| {
        let day = player.moment.day;
        player.ask(Operation::SignIn { day }).map(drop)
    };
    let mut player = Player::new();
    sign_in(&mut player).unwrap();
    player.sleep(365);
    sign_in(&mut player).unwrap();
    while player.play(Company::Bots, Finish::Lost).unpaid.is_none() {}
    let ahead = player.moment;

    // As between two nodes, of which one is wrong.
    for moment in [NOON, ahead, NOON] {
        player.moment = moment;
        player.play(Company::People, Finish::Lost);
        assert_eq!(sign_in(&mut player), Err(Denial::AlreadyDone));
    }
    assert_eq!(player.play(Company::Bots, Finish::Lost).unpaid, None);
    player.sleep(1);
    sign_in(&mut player).unwrap();
}

#[test]
fn tasks_count_their_own_wins_and_start_again_while_milestones_do_not() {
    let mut player = Player::new();
    let milestone = || Operation::ClaimMilestone {
        goal: "rounds:1".to_owned(),
    };
    for _ in 0..2 {
        let day = player.moment.day;
        player.play(Company::Bots, Finish::Lost);
        player.play(Company::People, Finish::Won);
        assert_eq!(player.ask(task(day, "bot_wins:1")), Err(Denial::NotReached));
        assert_eq!(player.ask(task(day, "bot_wins:2")), Err(Denial::NotOffered));
        assert_eq!(player.ask(task(day, "people_wins:1")).unwrap().gold, 40);
        let again = player.ask(task(day, "people_wins:1"));
        assert_eq!(again, Err(Denial::AlreadyDone));
        player.sleep(1);
    }
    assert_eq!(player.ask(milestone()).unwrap().gold, 50);
    player.sleep(1);
    assert_eq!(player.ask(milestone()), Err(Denial::AlreadyDone));
}

#[test]
fn an_offer_is_bought_once_a_day_at_the_price_that_was_seen() {
    let mut player = Player::new();
    let offers = player.terms.offers(TODAY);
    assert_eq!(offers.len(), 6);
    let Offer { price, goods } = offers[0].clone();
    let buy = |day, price| Operation::Buy {
        day,
        offer: 0,
        price,
    };
    assert_eq!(player.ask(buy(TODAY, price)), Err(Denial::NotEnoughGold));
    player.grant(json!({"gold": 500}));
    assert_eq!(player.ask(buy(TODAY, price - 1)), Err(Denial::NotOffered));
    player.ask(buy(TODAY, price)).unwrap();
    assert_eq!(player.profile.gold, 500 - price);
    assert_eq!(player.profile.shards, goods.shards);
    assert_eq!(player.ask(buy(TODAY, price)), Err(Denial::AlreadyDone));
    player.sleep(1);
    let day = player.moment.day;
    player.ask(buy(day, terms().offers(day)[0].price)).unwrap();
    assert!((1..7).any(|days| terms().offers(Day(TODAY.0 + days)) != offers));
}

#[test]
fn a_server_without_gear_sells_no_shards() {
    let offers = Terms::new(Economy::standard(), []).offers(TODAY);
    let stamina: Vec<_> = offers.iter().map(|offer| offer.goods.stamina).collect();
    assert_eq!(stamina, [10]);
}

#[test]
fn gear_is_unlocked_and_then_raised_one_level_at_a_time_to_its_top() {
    let mut player = Player::new();
    assert_eq!(player.profile.level(&terms(), BOW), None);
    assert_eq!(player.ask(raise(BOW, 0)), Err(Denial::NotEnoughShards));
    player.grant(json!({"shards": {BOW: 14}}));
    assert_eq!(player.ask(raise(BOW, 0)), Err(Denial::NotEnoughGold));
    player.grant(json!({"gold": 1000}));
    for level in 0..=2 {
        assert_eq!(player.ask(raise(BOW, level + 1)), Err(Denial::NotReached));
        player.ask(raise(BOW, level)).unwrap();
        assert_eq!(player.ask(raise(BOW, level)), Err(Denial::AlreadyDone));
    }
    assert_eq!(player.ask(raise(BOW, 3)), Err(Denial::AlreadyDone));
    assert_eq!(player.profile.gold, 1000 - 80 - 40 - 90);
    assert_eq!(player.profile.shards_of(BOW), 1);
    for _ in 0..10 {
        player.grant(json!({"piece_shards": 1}));
    }
    assert_eq!(player.profile.shards_of(KNIFE), 10);
}

#[test]
fn without_stamina_only_rounds_against_people_pay_until_time_brings_it_back() {
    let mut player = Player::new();
    for _ in 0..15 {
        assert_eq!(player.play(Company::Bots, Finish::Lost).change.stamina, -2);
    }
    player.moment.now += 19 * MINUTE;
    let unpaid = player.play(Company::Bots, Finish::Won);
    assert_eq!(unpaid.unpaid, Some(Unpaid::NoStamina));
    assert_eq!(unpaid.change, Change::default());
    assert_eq!(player.play(Company::People, Finish::Won).change.points, 30);
    player.moment.now += MINUTE;
    assert_eq!(player.play(Company::Bots, Finish::Won).change.points, 20);
    player.sleep(9);
    player.grant(json!({"stamina": 5}));
    assert_eq!(player.profile.stamina.amount, 35);
}

#[test]
fn offline_rounds_stop_paying_at_the_daily_cap() {
    let mut player = Player::new();
    for _ in 0..2 {
        for _ in 0..10 {
            assert_eq!(player.play(Company::Offline, Finish::Won).change.points, 15);
        }
        let unpaid = player.play(Company::Offline, Finish::Won).unpaid;
        assert_eq!(unpaid, Some(Unpaid::OfflineCap));
        player.sleep(1);
    }
}

#[test]
fn a_surrender_pays_only_the_winner_and_only_after_some_play() {
    let mut player = Player::new();
    let hasty = Played {
        actions: 11,
        ..played(Company::People, Finish::WonBySurrender)
    };
    assert_eq!(player.apply(Cause::Round(&hasty)), Ok(Change::default()));
    player.play(Company::People, Finish::Surrendered);
    assert_eq!(player.profile.gold, 0);
    player.play(Company::People, Finish::WonBySurrender);
    assert_eq!(player.profile.gold, 40);
}

#[test]
fn the_sponsor_pays_a_few_times_a_day_once_the_host_has_one() {
    let mut player = Player::new();
    let view = |view| Operation::ViewSponsor { day: TODAY, view };
    assert_eq!(player.ask(view(1)), Err(Denial::NotOffered));
    player.terms.economy.sponsor.on = true;
    for number in 1..=3 {
        assert_eq!(player.ask(view(number)).unwrap().gold, 30);
        assert_eq!(player.ask(view(number)), Err(Denial::AlreadyDone));
    }
    assert_eq!(player.ask(view(4)), Err(Denial::NotOffered));
}

#[test]
fn with_progression_off_only_saving_is_allowed() {
    let after = |operation| Profile::default().after(Cause::Operation(&operation), None, NOON);
    let refused = after(Operation::SignIn { day: TODAY });
    assert_eq!(refused, Err(Denial::ProgressionOff));
    let save = Operation::Save {
        key: "prefs".to_owned(),
        value: Json::null(),
        at: 0,
    };
    assert_eq!(after(save).unwrap().profile.version, 1);
}

#[test]
fn a_full_purse_notes_only_what_it_took() {
    let mut player = Player::new();
    player.profile.gold = u32::MAX - 7;
    assert_eq!(player.play(Company::People, Finish::Won).change.gold, 7);
}

#[test]
fn a_calendar_turns_at_the_hosts_midnight() {
    let day_ends = NOON.now + 60 * MINUTE;
    let calendar = Calendar {
        now: NOON.now,
        day: TODAY,
        day_ends,
    };
    let days = [0, day_ends - 1, day_ends, day_ends + 24 * 60 * MINUTE];
    assert_eq!(
        days.map(|now| calendar.at(now).day.0 - TODAY.0),
        [0, 0, 1, 2]
    );
}
