//! Events and refusals in words, with each event's call, sound and time.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::guandan::{Event, Gift, Kind, Play, Refusal, partner};

use super::Sight;
use super::faces::{card_names, kind_name, place_name, reading_name};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names, rank_sign, shedding};

/// A seat and its partner.
pub(super) fn pair(seat: Seat, names: &Names) -> String {
    let (one, other) = match names.is_own(partner(seat)) {
        true => (partner(seat), seat),
        false => (seat, partner(seat)),
    };
    tf!("{}和{}", "{} and {}", names.of(one), names.of(other))
}

/// How the round ended, once it has.
pub(super) fn verdict(view: &Sight, names: &Names) -> Option<String> {
    let end = view.public.settlement.as_deref()?;
    let (winners, goal) = (
        pair(end.first(), names),
        rank_sign(view.config.house_rules.goal),
    );
    Some(match end.ladder {
        Some(ladder) if ladder.winner.is_some() => {
            tf!("{winners}过 {goal} 了", "{winners} won the match at {goal}")
        }
        _ if end.places.len() == 2 => tf!("{winners}双下对手", "A one-two for {winners}"),
        _ => tf!("{winners}赢了这一局", "{winners} won the round"),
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
    let level = view.public.level;
    let handed = |gifts: &[Gift], verb: Text| {
        let line = |gift: &Gift| {
            let (from, to) = (names.of(gift.from), names.of(gift.to));
            let (verb, card) = (verb.get(), card_names(&[gift.card], level));
            tf!(
                "{from}{verb}{card}给{to}",
                "{from} {verb} the {card} to {to}"
            )
        };
        let line = Vec::from_iter(gifts.iter().map(line)).join(t("；", ". ").get());
        told(
            gifts.first().map(|gift| gift.from),
            line,
            Sound::Flip,
            1500.0,
        )
    };
    match event {
        Event::HandDealt { .. } | Event::Sealed { .. } | Event::Answered { .. } => Beat::default(),
        Event::TributeDue { .. } | Event::Opened { .. } => Beat::default(),
        Event::Dealt { .. } => {
            let line = tf!(
                "发牌，本局打 {}",
                "The cards were dealt, at level {}",
                rank_sign(level)
            );
            told(None, line, Sound::Deal, 900.0)
        }
        &Event::CardShown { seat, card } => {
            let (who, card) = (names.of(seat), card_names(&[card], level));
            let line = tf!(
                "{who}拿到{card}，先出",
                "{who} held the {card}, and so the lead"
            );
            told(Some(seat), line, Sound::Flip, 1100.0)
        }
        Event::Resisted { holders } => {
            let mut who = Vec::from_iter(holders.iter().map(|seat| names.of(*seat)));
            who.dedup();
            let who = who.join(t("和", " and ").get());
            let line = tf!(
                "{who}有两张大王，抗贡",
                "{who} held both big jokers, so nobody paid"
            );
            told(holders.first().copied(), line, Sound::Call, 1600.0)
                .shouted(t("抗贡", "No tribute!"))
        }
        Event::Paid { gifts } => {
            handed(gifts, t("进贡", "paid")).voiced(t("进贡", "Tribute").both())
        }
        Event::GivenBack { gifts } => handed(gifts, t("还贡", "gave back")),
        Event::Played(play) => played(view, *play, names),
        &Event::Passed { seat } => {
            let line = tf!("{}不出", "{} passed", names.of(seat));
            told(Some(seat), line, Sound::Select, 500.0).voiced(t("不要", "Pass").both())
        }
        &Event::LeadInherited { seat } => {
            let line = tf!("{}接风", "{} took over a partner’s lead", names.of(seat));
            told(Some(seat), line, Sound::Call, 800.0).said(t("接风", "My lead").both())
        }
        Event::Settled { settlement } => {
            let first = settlement.first();
            let won = names.is_own(first) || names.is_own(partner(first));
            let (line, sound) = (
                verdict(view, names),
                if won { Sound::Win } else { Sound::End },
            );
            // Long enough to see the hands that are laid open.
            let beat = told(Some(first), line.unwrap_or_default(), sound, 1500.0);
            match settlement.places.len() {
                2 => beat.shouted(t("双下", "One-two!")),
                _ => beat,
            }
        }
    }
}

fn played(
    view: &Sight,
    Play {
        seat,
        cards,
        reading,
    }: Play,
    names: &Names,
) -> Beat {
    let (public, kind) = (&view.public, reading.kind());
    let mut line = tf!(
        "{}出{}",
        "{} played a {}",
        names.of(seat),
        reading_name(reading)
    );
    // A count is called out as it first shows, or at 10 where it always does.
    let most = Some(view.config.house_rules.announce)
        .filter(|most| *most < 27)
        .unwrap_or(10);
    let left = Some(public.count(seat))
        .filter(|left| *left <= most && left.saturating_add(cards.len()) > most);
    let news = match public.places.iter().position(|it| *it == seat) {
        Some(place) => Some(place_name(place).get().to_owned()),
        None => left.map(|left| tf!("还剩 {left} 张", "{left} left")),
    };
    line.extend(news.iter().map(|news| tf!("，{news}", ": {news}")));
    let beat = |sound, hold| Beat {
        bubble: news.clone(),
        ..told(Some(seat), line, sound, hold)
    };
    let call = match kind {
        Kind::Single | Kind::Pair | Kind::Triple => shedding::call(reading.top(), kind.size()),
        _ => kind_name(kind).both(),
    };
    match kind {
        Kind::FourJokers => beat(Sound::Rocket, 1100.0).shouted(t("四大天王", "Four jokers!")),
        Kind::StraightFlush => beat(Sound::Blast, 1000.0).shouted(t("同花顺", "Straight flush!")),
        _ if kind.explodes() => beat(Sound::Blast, 950.0).shouted(t("炸弹", "Bomb!")),
        _ if news.is_some() => beat(Sound::Call, 1100.0).voiced(call),
        _ => beat(Sound::Place, 750.0).voiced(call),
    }
}

pub(super) fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::WrongPhase => t("现在不能这样做", "That cannot be done now"),
        Refusal::MustLead => t(
            "轮到你先出，不能不出",
            "You have the lead, so you must play",
        ),
        Refusal::CardsNotHeld => t("你手里没有这些牌", "Those cards are not in your hand"),
        Refusal::NotAPlay => t("这几张牌不成牌型", "These cards do not make a play"),
        Refusal::WrongReading => t("这几张牌不能这样算", "These cards cannot be played as that"),
        Refusal::SeveralReadings => t("请选一种出法", "Choose how these cards are played"),
        Refusal::WrongType => t("牌型要一样，或者出炸弹", "Match the type, or bomb"),
        Refusal::TooLow => t("不够大，压不过", "That is not high enough"),
        Refusal::NotHighest => t(
            "要进贡最大的牌，逢人配除外",
            "Pay your highest card, wilds aside",
        ),
        Refusal::NotLow => t(
            "要还 10 及以下的牌，级牌除外",
            "Give back a 2 to 10 that is no level card",
        ),
    }
}
