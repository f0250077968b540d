//! Events and refusals in words, with each event's call, sound and time.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{
    Cards, Cause, Event, Kind, Pattern, Public, Refusal, SEATS, Settlement,
};

use super::faces::{held, kind_name, rank_names};
use super::{Sight, calls};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names};

pub(super) fn bid_word(points: u8) -> String {
    tf!("{points}分", "Bid {points}")
}

pub(super) fn pass_word(public: &Public) -> Text {
    match public.landlord {
        None => t("不叫", "Pass"),
        Some(_) => t("不出", "Pass"),
    }
}

pub(super) fn verdict(settlement: &Settlement) -> Text {
    if settlement.landlord_won() {
        t("地主获胜", "The landlord won")
    } else {
        t("农民获胜", "The peasants won")
    }
}

/// What is called out, if the round ended in a spring.
pub(super) fn spring(settlement: &Settlement) -> Option<Text> {
    settlement
        .factors
        .iter()
        .find_map(|factor| match factor.cause {
            Cause::Spring => Some(t("春天", "Spring!")),
            Cause::CounterSpring => Some(t("反春", "Spring!")),
            _ => None,
        })
}

fn told(seat: Option<Seat>, line: String, sound: Sound, hold: f64) -> Beat {
    Beat {
        seat,
        line: Some(line),
        sound: Some(sound),
        hold,
        ..Beat::default()
    }
}

pub(super) fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
    let public = &view.public;
    match *event {
        Event::HandDealt { .. } | Event::KittyLaid { .. } => Beat::default(),
        Event::Dealt { .. } => {
            let line = match public.deals {
                0 | 1 => tf!("发牌", "The cards were dealt"),
                _ => tf!(
                    "没人叫分，重新发牌",
                    "Nobody bid, so the cards were dealt again"
                ),
            };
            told(None, line, Sound::Deal, 850.0)
        }
        Event::Bid { seat, points } => {
            let line = tf!("{}叫 {points} 分", "{} bid {points}", names.of(seat));
            told(Some(seat), line, Sound::Call, 700.0).voiced(calls::of_bid(points).both())
        }
        Event::Passed { seat } => {
            let line = match public.landlord {
                None => tf!("{}不叫", "{} did not bid", names.of(seat)),
                Some(_) => tf!("{}不出", "{} passed", names.of(seat)),
            };
            let call = calls::of_pass(public.landlord.is_none());
            told(Some(seat), line, Sound::Select, 650.0).voiced(call.both())
        }
        Event::LandlordChosen { seat, bid, kitty } => {
            let (who, kitty) = (names.of(seat), rank_names(&held(kitty)));
            let line = tf!(
                "{who}以 {bid} 分当地主，底牌是 {kitty}",
                "{who} became the landlord at {bid}, and took {kitty}"
            );
            told(Some(seat), line, Sound::Call, 950.0).shouted(t("地主", "Landlord"))
        }
        Event::Played {
            seat,
            cards,
            pattern,
        } => played(view, seat, cards, pattern, names),
        Event::Settled { ref settlement } => settled(public, settlement, names),
    }
}

fn played(view: &Sight, seat: Seat, cards: Cards, pattern: Pattern, names: &Names) -> Beat {
    let (who, kind) = (names.of(seat), kind_name(pattern.kind).get());
    let ranks = rank_names(&pattern.arrange(cards));
    let mut line = tf!("{who}出{kind}：{ranks}", "{who} played a {kind}: {ranks}");
    if pattern.kind.explodes() {
        line += &tf!(
            "，输赢变为 {} 分",
            ", and the stake became {}",
            view.public.stake(&view.config)
        );
    }
    let left = view.public.seat(seat).held;
    if let 1 | 2 = left {
        line += &tf!("，只剩 {left} 张", ", with {left} left");
    }
    let call = calls::of_play(pattern.kind, cards);
    let beat = |sound, hold| told(Some(seat), line, sound, hold);
    let warning = [t("报单", "One left"), t("报双", "Two left")];
    match (pattern.kind, warning.get(usize::from(left).wrapping_sub(1))) {
        (Kind::Rocket, _) => beat(Sound::Rocket, 950.0).shouted(t("王炸", "Rocket!")),
        (Kind::Bomb, _) => beat(Sound::Blast, 950.0).shouted(t("炸弹", "Bomb!")),
        (_, Some(warning)) => Beat {
            bubble: Some(warning.get().to_owned()),
            ..beat(Sound::Call, 950.0).voiced(call)
        },
        _ => beat(Sound::Place, 800.0).said(call),
    }
}

fn settled(public: &Public, settlement: &Settlement, names: &Names) -> Beat {
    let (winner, spring) = (settlement.first_out, spring(settlement));
    let won = Seat::all(SEATS).any(|seat| names.is_own(seat) && public.same_side(seat, winner));
    let mut line = tf!(
        "{}，输赢 {} 分",
        "{}, at a stake of {}",
        verdict(settlement).get(),
        settlement.stake
    );
    if let Some(spring) = spring {
        line += &tf!("（{}）", ". {}", spring.get());
    }
    let sound = if won { Sound::Win } else { Sound::End };
    // Long enough to see the hands that are laid open.
    let beat = told(Some(winner), line, sound, 1400.0);
    match spring {
        Some(spring) => beat.shouted(spring),
        None => beat,
    }
}

pub(super) fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::StillBidding => t("还在叫分，不能出牌", "The bidding is not over yet"),
        Refusal::BiddingOver => t("叫分已经结束", "The bidding is over"),
        Refusal::BadBid => t("要叫得比别人高", "A bid must be higher than the last"),
        Refusal::MustBid => t(
            "一直没人叫，这次你必须叫分",
            "Nobody has bid for too long, so you must",
        ),
        Refusal::MustLead => t(
            "轮到你先出，不能不出",
            "You have the lead, so you must play",
        ),
        Refusal::CardsNotHeld => t("你手里没有这些牌", "Those cards are not in your hand"),
        Refusal::NotAPlay => t("这几张牌不成牌型", "These cards do not make a play"),
        Refusal::WrongType => t(
            "牌型和张数要一样，或者出炸弹",
            "Match the type and length, or bomb",
        ),
        Refusal::TooLow => t("不够大，压不过", "That is not high enough"),
    }
}
