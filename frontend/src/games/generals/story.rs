//! Events in words, with each one's sound and time. A line stands under that of its cause.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::generals::{
    Event, Fact, Failure, Kind, Limit, Part, Stats, Status, Target, ability_text,
};

use super::{Sight, words};
use crate::platform::i18n::{Text, localised, t, tf};
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names, signed};

pub(super) fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
    let (sound, hold) = pace(view, &event.fact, names);
    // What a player saw takes the place of the draw that it follows.
    let is_sight = matches!(event.fact, Fact::Saw { .. });
    let is_own_turn = matches!(event.fact, Fact::TurnStarted { seat, .. } if names.is_own(seat));
    let beat = Beat {
        seat: (event.depth == 0).then_some(view.public.active),
        line: line(view, &event.fact, names),
        depth: event.depth.saturating_sub(is_sight.into()),
        call: is_own_turn.then(|| t("你的回合", "Your turn").get()),
        sound,
        hold,
        ..Beat::default()
    };
    match event.fact {
        Fact::Played { card, .. } if let Some(card) = view.config.card(card) => {
            beat.said(card.name.clone())
        }
        _ => beat,
    }
}

fn pace(view: &Sight, fact: &Fact, names: &Names) -> (Option<Sound>, f64) {
    let reading = |seat: Seat| if names.is_own(seat) { 300.0_f64 } else { 850.0 };
    let is_general = |card| {
        view.config
            .card(card)
            .is_some_and(|it| it.kind == Kind::General)
    };
    let (sound, hold) = match *fact {
        Fact::Started { .. } => (Sound::Deal, 0.0),
        Fact::TurnStarted { .. } => return (None, 400.0),
        Fact::Played { card, .. } if is_general(card) => return (None, 0.0),
        Fact::Played { seat, .. } => (Sound::Flip, reading(seat)),
        Fact::Entered { unit } => (Sound::Place, reading(unit.seat).min(550.0)),
        Fact::Attacked { .. } | Fact::Struck { .. } => return (None, 320.0),
        Fact::Triggered { source, .. } if source.unit.is_some() => (Sound::Call, 800.0),
        Fact::Damaged {
            target: Target::Lord(_),
            ..
        } => (Sound::Blast, 400.0),
        Fact::Damaged { .. } => (Sound::Place, 280.0),
        Fact::Died { .. } | Fact::Expired { .. } => (Sound::Flip, 380.0),
        Fact::Cancelled { .. } | Fact::Failed { .. } | Fact::Burned { .. } => {
            (Sound::Refused, 600.0)
        }
        Fact::Healed { .. }
        | Fact::Modified { .. }
        | Fact::ProvisionsChanged { .. }
        | Fact::StatusChanged { .. }
        | Fact::Discarded { .. } => return (None, 260.0),
        Fact::Gained { .. } if view.public.turn > 0 => (Sound::Flip, 300.0),
        Fact::Ended { winner } if winner.is_some_and(|it| names.is_own(it)) => (Sound::Win, 1200.0),
        Fact::Ended { .. } => (Sound::End, 1200.0),
        _ => return (None, 0.0),
    };
    (Some(sound), hold)
}

fn line(view: &Sight, fact: &Fact, names: &Names) -> Option<String> {
    let card = |id| words::card(&view.config, id);
    let piece = |target| words::target(view, names, target);
    let general = |id| piece(Target::Unit(id));
    // In the middle of a sentence.
    let object = |target| match target {
        Target::Lord(seat) if names.is_own(seat) => tf!("你的主公", "your lord"),
        _ => piece(target),
    };
    let who = |seat| names.of(seat);
    let is_dealing = view.public.turn == 0;
    Some(match *fact {
        Fact::Started { first } => tf!("{}先手", "{} went first", who(first)),
        Fact::TurnStarted { seat, .. } => {
            tf!(
                "— 第 {} 回合：{} —",
                "— Turn {}: {} —",
                view.public.side(seat).turns,
                who(seat)
            )
        }
        Fact::Drew { seat } if !is_dealing && view.seat() != Some(seat) => {
            tf!("{}抽了一张牌", "{} drew a card", who(seat))
        }
        Fact::Saw { seat, card: id } if !is_dealing => {
            tf!("{}抽到{}", "{} drew {}", who(seat), card(id))
        }
        Fact::Burned { seat, card: id } | Fact::Lost { seat, card: id } => {
            tf!(
                "{}手牌已满，失去{}",
                "{} had a full hand, and lost {}",
                who(seat),
                card(id)
            )
        }
        Fact::Fatigued { seat } => tf!("{}的牌库空了", "{} had no card to draw", who(seat)),
        Fact::Gained { seat, card: id } => tf!("{}得到{}", "{} got {}", who(seat), card(id)),
        Fact::Discarded { seat, card: id } => {
            tf!("{}弃掉{}", "{} discarded {}", who(seat), card(id))
        }
        Fact::Played {
            seat,
            card: id,
            target: None,
            ..
        } => tf!("{}打出{}", "{} played {}", who(seat), card(id)),
        Fact::Played {
            seat,
            card: id,
            target: Some(target),
            ..
        } => {
            tf!(
                "{}打出{}，目标是{}",
                "{} played {} on {}",
                who(seat),
                card(id),
                object(target)
            )
        }
        Fact::Entered { unit } if unit.is_general() => tf!("{}登场", "{} entered", card(unit.card)),
        Fact::Entered { unit } => tf!("立起墓碑{}", "The tombstone {} was raised", card(unit.card)),
        Fact::Attacked { attacker, target } => tf!(
            "{}攻击{}",
            "{} attacked {}",
            general(attacker),
            object(target)
        ),
        Fact::Struck { attacker, target } => tf!(
            "{}打击{}",
            "{} struck {}",
            general(attacker),
            object(target)
        ),
        Fact::Cancelled { .. } => tf!("攻击被取消", "The attack was cancelled"),
        Fact::DamageAdjusted {
            part: Part::Blow,
            amount,
        } => tf!("攻击伤害变为 {amount}", "The blow became {amount}"),
        Fact::DamageAdjusted { amount, .. } => {
            tf!("反击伤害变为 {amount}", "The counter became {amount}")
        }
        Fact::Damaged { target, amount } => tf!(
            "{}受到 {amount} 点伤害",
            "{} took {amount} damage",
            piece(target)
        ),
        Fact::Healed { target, amount } => tf!(
            "{}恢复 {amount} 点兵力",
            "{} was healed by {amount}",
            piece(target)
        ),
        Fact::Modified { unit, by } => tf!("{}{}", "{} got {}", general(unit), change(by)),
        Fact::AuraChanged { unit, aura } if aura == Stats::default() => {
            tf!("{}失去光环", "{} lost its aura", general(unit))
        }
        Fact::AuraChanged { unit, aura } => tf!(
            "{}的光环：{}",
            "{} had an aura of {}",
            general(unit),
            change(aura)
        ),
        Fact::MoraleChanged { unit, by } => tf!(
            "{}士气 {}",
            "{} got {} morale",
            general(unit),
            signed(by.into())
        ),
        Fact::ProvisionsChanged { seat, by } => tf!(
            "{}粮草 {}",
            "{} got {} provisions",
            who(seat),
            signed(by.into())
        ),
        Fact::StatusChanged { unit, status, on } => match (status, on, general(unit)) {
            (Status::Stunned, true, name) => tf!("{name}陷入混乱", "{name} was stunned"),
            (Status::Stunned, false, name) => tf!("{name}不再混乱", "{name} came round"),
            (_, true, name) => tf!(
                "{name}获得{}",
                "{name} gained {}",
                localised(&status.name())
            ),
            (_, false, name) => tf!("{name}失去{}", "{name} lost {}", localised(&status.name())),
        },
        Fact::Routed { unit } => tf!("{}溃退", "{} routed", card(unit.card)),
        Fact::Died { unit } => tf!("{}阵亡", "{} fell", card(unit.card)),
        Fact::Expired { unit } => tf!("{}到期", "{} expired", card(unit.card)),
        Fact::Triggered { source, ability } => {
            let text = ability_text(&view.config, source.card, ability)?;
            format!("{} · {}", card(source.card), localised(&text))
        }
        Fact::Failed { source, cause, .. } => {
            tf!(
                "{}的技能失败，已撤销：{}",
                "An ability of {} failed, and was undone: {}",
                card(source.card),
                failure(cause).get()
            )
        }
        Fact::Stopped {
            limit: Limit::Depth,
        } => tf!(
            "连锁太长，到此为止",
            "The chain was too long, and was cut short"
        ),
        Fact::Stopped { .. } => tf!(
            "效果太多，到此为止",
            "There were too many effects, and the rest were left out"
        ),
        Fact::Ended { winner: Some(seat) } => tf!("{}赢了", "{} won", who(seat)),
        Fact::Ended { winner: None } => tf!("平局", "It was a draw"),
        Fact::DeckChosen { .. }
        | Fact::Shuffled { .. }
        | Fact::Drew { .. }
        | Fact::Saw { .. }
        | Fact::TurnEnded { .. }
        | Fact::Bequeathed { .. }
        | Fact::CountedDown { .. } => return None,
    })
}

fn change(by: Stats) -> String {
    let attack = (by.attack != 0).then(|| tf!("攻击 {}", "{} attack", signed(by.attack.into())));
    let troops = (by.troops != 0).then(|| tf!("兵力 {}", "{} troops", signed(by.troops.into())));
    words::list(attack.into_iter().chain(troops))
}

fn failure(cause: Failure) -> Text {
    match cause {
        Failure::FieldFull => t("战场已满", "the field was full"),
        Failure::TooFewProvisions => t("粮草不够", "too few provisions"),
        Failure::TooFewCards => t("手牌不够", "too few cards"),
        Failure::StrikerGone => t("武将已经离场", "the general had left"),
    }
}
