//! Events and refusals in words, with each event's call, sound and time.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{
    Bidding, Cards, Cause, Event, Kind, Pattern, Public, Refusal, Settlement,
};

use super::faces::{held, kind_name, rank_names};
use super::{Sight, calls};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names, rank_name};

pub(super) fn bid_word(points: u8) -> String {
    tf!("{points}分", "Bid {points}")
}

pub(super) fn pass_word(public: &Public) -> Text {
    match (public.landlord, public.caller) {
        (None, None) => t("不叫", "Pass"),
        (None, Some(_)) => t("不抢", "Pass"),
        (Some(_), _) => t("不出", "Pass"),
    }
}

pub(super) fn factor_word(factor: u8) -> Text {
    match factor {
        1 => t("不加倍", "No double"),
        2 => t("加倍", "Double"),
        _ => t("超级加倍", "Quadruple"),
    }
}

pub(super) fn verdict(settlement: &Settlement) -> Text {
    if settlement.landlord_won() {
        t("地主获胜", "The landlord won")
    } else if settlement.scores.len() == 2 {
        t("农民获胜", "The peasant won")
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
        Event::HandDealt { .. }
        | Event::KittyLaid { .. }
        | Event::Sealed { .. }
        | Event::FactorKept { .. } => Beat::default(),
        Event::Dealt { .. } => {
            let line = match public.deals {
                0 | 1 => tf!("发牌", "The cards were dealt"),
                _ => tf!(
                    "没人叫，重新发牌",
                    "Nobody bid, so the cards were dealt again"
                ),
            };
            told(None, line, Sound::Deal, 850.0)
        }
        Event::Bid { seat, points } => {
            let line = tf!("{}叫 {points} 分", "{} bid {points}", names.of(seat));
            told(Some(seat), line, Sound::Call, 700.0).voiced(calls::of_bid(points).both())
        }
        Event::Called { seat } => {
            let line = tf!("{}叫地主", "{} called", names.of(seat));
            told(Some(seat), line, Sound::Call, 700.0).voiced(t("叫地主", "I call").both())
        }
        Event::Robbed { seat } => {
            let line = tf!("{}抢地主", "{} robbed", names.of(seat)) + &raised(view);
            told(Some(seat), line, Sound::Call, 700.0).voiced(t("抢地主", "I rob").both())
        }
        Event::Passed { seat } => {
            let line = match (public.landlord, public.caller) {
                (None, None) => tf!("{}不叫", "{} did not bid", names.of(seat)),
                (None, Some(_)) => tf!("{}不抢", "{} did not rob", names.of(seat)),
                (Some(_), _) => tf!("{}不出", "{} passed", names.of(seat)),
            };
            told(Some(seat), line, Sound::Select, 650.0).voiced(calls::of_pass(public).both())
        }
        Event::LandlordChosen { seat, bid, kitty } => {
            let (who, kitty) = (names.of(seat), rank_names(&held(kitty)));
            let line = match view.config.landlord_by() {
                Bidding::Rob => tf!(
                    "{who}当地主，底牌是 {kitty}",
                    "{who} became the landlord, and took {kitty}"
                ),
                _ => tf!(
                    "{who}以 {bid} 分当地主，底牌是 {kitty}",
                    "{who} became the landlord at {bid}, and took {kitty}"
                ),
            };
            told(Some(seat), line, Sound::Call, 950.0).shouted(t("地主", "Landlord"))
        }
        Event::WildDrawn { rank } => {
            let line = tf!("本局的癞子是 {}", "The wild rank is {}", rank_name(rank));
            Beat {
                remark: Some(line.clone()),
                ..told(None, line, Sound::Call, 950.0)
            }
        }
        Event::Doubled { ref factors } => {
            let each = Seat::all(public.size()).zip(factors);
            let each = each.map(|(seat, factor)| format!("{} ×{factor}", names.of(seat)));
            let each = Vec::from_iter(each).join(t("，", ", ").get());
            told(
                None,
                tf!("加倍：{each}", "Doubling: {each}"),
                Sound::Call,
                1200.0,
            )
        }
        Event::HandOpened { seat, .. } => {
            let line = tf!("{}明牌", "{} laid the hand open", names.of(seat)) + &raised(view);
            told(Some(seat), line, Sound::Call, 950.0).shouted(t("明牌", "Open hand"))
        }
        Event::Played {
            seat,
            cards,
            pattern,
            stands_for,
        } => {
            let meant = stands_for.map_or(cards, |ranks| Cards::DECK.pick(ranks.0));
            played(view, seat, meant, pattern, names)
        }
        Event::Settled { ref settlement } => settled(public, settlement, names),
    }
}

fn raised(view: &Sight) -> String {
    tf!(
        "，输赢变为 {} 分",
        ", and the stake became {}",
        view.public.stake(&view.config)
    )
}

fn played(view: &Sight, seat: Seat, cards: Cards, pattern: Pattern, names: &Names) -> Beat {
    let (who, kind) = (names.of(seat), kind_name(pattern.kind).get());
    let ranks = rank_names(&pattern.arrange(cards));
    let mut line = tf!("{who}出{kind}：{ranks}", "{who} played a {kind}: {ranks}");
    if pattern.kind.explodes() {
        line += &raised(view);
    }
    let (held, spare) = (view.public.seat(seat).held, view.public.spare(seat));
    let left = held.saturating_sub(spare);
    match (left, spare) {
        (1 | 2, 0) => line += &tf!("，只剩 {left} 张", ", with {left} left"),
        (1 | 2, _) => line += &tf!("，再出 {left} 张就赢", ", with {left} to go"),
        _ => {}
    }
    let call = calls::of_play(pattern);
    let beat = |sound, hold| told(Some(seat), line, sound, hold);
    let warning = [t("报单", "One left"), t("报双", "Two left")];
    match (pattern.kind, warning.get(usize::from(left).wrapping_sub(1))) {
        (Kind::Rocket, _) => beat(Sound::Rocket, 950.0).shouted(t("王炸", "Rocket!")),
        (kind, _) if kind.explodes() => beat(Sound::Blast, 950.0).shouted(t("炸弹", "Bomb!")),
        (_, Some(warning)) => Beat {
            bubble: Some(warning.get().to_owned()),
            ..beat(Sound::Call, 950.0).voiced(call)
        },
        _ => beat(Sound::Place, 800.0).said(call),
    }
}

fn settled(public: &Public, settlement: &Settlement, names: &Names) -> Beat {
    let (winner, spring) = (settlement.first_out, spring(settlement));
    let won =
        Seat::all(public.size()).any(|seat| names.is_own(seat) && public.same_side(seat, winner));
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
        Refusal::StillBidding => t("还没定地主，不能出牌", "The bidding is not over yet"),
        Refusal::BiddingOver => t("地主已经定了", "The bidding is over"),
        Refusal::BadBid => t("要叫得比别人高", "A bid must be higher than the last"),
        Refusal::MustBid => t(
            "一直没人叫，这次你必须叫",
            "Nobody has bid for too long, so you must",
        ),
        Refusal::NotAtThisTable => t("本桌没有这条规矩", "This table does not play that way"),
        Refusal::AlreadyCalled => t("已经有人叫了，只能抢", "Somebody has called: rob or pass"),
        Refusal::NobodyCalled => t("还没人叫，不能抢", "Nobody has called yet"),
        Refusal::StillDoubling => t("大家还在选加倍", "The doubling is not over yet"),
        Refusal::DoublingOver => t("加倍已经结束", "The doubling is over"),
        Refusal::BadFactor => t("只能选 1、2 或 4 倍", "A factor is 1, 2 or 4"),
        Refusal::CannotOpen => t(
            "只有地主出第一手牌前能明牌",
            "Only the landlord may, before the first lead",
        ),
        Refusal::BadReading => t("这几张牌不能这样出", "These cards cannot stand for that"),
        Refusal::SeveralReadings => t("请选癞子当什么出", "Choose what the wilds stand for"),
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
