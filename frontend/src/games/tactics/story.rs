//! Events in words, with each one's sound and time.

use paizhuo_shared::games::tactics::{Cause, Event, Figure, Phase, Slot, UnitId};

use super::{Battle, Sight, effects, words};
use crate::platform::i18n::tf;
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names};

/// What is going on, while the viewer has nothing to decide.
pub(super) fn prompt(battle: &Battle<'_>) -> String {
    let (view, names) = (battle.view, battle.setting.names);
    let latest = battle.setting.past.newest_first().next();
    let news = latest.and_then(|event| beat(view, &event, names).line);
    match (view.public.phase, news) {
        (Phase::Over { .. }, Some(news)) => news,
        _ if battle.setting.ended => tf!("战斗结束", "The battle is over"),
        (_, Some(news)) => news,
        (Phase::Battle(turn), _) if !names.is_own(turn.seat) => {
            tf!("{}正在思考……", "{} is thinking…", names.of(turn.seat))
        }
        _ => String::new(),
    }
}

fn sound(figure: Figure, slot: Slot) -> Sound {
    match (figure, slot) {
        (_, Slot::Ultimate) => Sound::Call,
        (Figure::Mage, _) | (Figure::Rogue, Slot::Skill) => Sound::Spell,
        _ => Sound::Flip,
    }
}

pub(super) fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
    let (config, public) = (&*view.config, &view.public);
    let who = |id: UnitId| {
        public
            .unit(id)
            .map(|unit| words::owned(config, unit, names))
            .unwrap_or_default()
    };
    let said = |line: String, sound, hold| Beat {
        line: Some(line),
        sound,
        hold,
        ..Beat::default()
    };
    let did = |id: UnitId, what: String, sound, hold| Beat {
        seat: public.unit(id).map(|unit| unit.seat),
        ..said(tf!("{}{what}", "{} {what}", who(id)), sound, hold)
    };
    // What an ability brings about stands under it in the log.
    let result = |id, what, sound, hold| Beat {
        depth: 1,
        ..did(id, what, sound, hold)
    };
    match *event {
        Event::Mustered { map, .. } => {
            let map = config.map(map).map_or("", |map| words::name(&map.name));
            said(
                tf!("战场：{map}", "The field: {map}"),
                Some(Sound::Deal),
                0.0,
            )
        }
        // Long enough to see who the other side has brought.
        Event::Loaded { seat } => Beat {
            seat: Some(seat),
            ..said(
                tf!("{}加载完了", "{} finished loading", names.of(seat)),
                None,
                800.0,
            )
        },
        Event::CycleBegan { cycle } => said(tf!("第 {cycle} 轮", "Cycle {cycle}"), None, 600.0),
        Event::Moved { unit, from, to } => {
            let hold = 280.0 + 70.0 * f64::from(from.distance(to));
            did(
                unit,
                tf!("走到 {}", "moved to {}", words::cell(to)),
                Some(Sound::Place),
                hold,
            )
        }
        Event::Used { unit, slot, .. } => {
            let Some(hero) = public.unit(unit).and_then(|unit| config.hero(unit.hero)) else {
                return Beat::default();
            };
            let what = tf!("使出{}", "used {}", words::name(&hero.ability(slot).name));
            // What it does begins to show as the effect dies away.
            did(
                unit,
                what,
                Some(sound(hero.figure, slot)),
                effects::length(slot) - 150.0,
            )
            .said(hero.ability(slot).name.clone())
        }
        Event::Landed { unit, to } => result(
            unit,
            tf!("到了 {}", "landed on {}", words::cell(to)),
            Some(Sound::Place),
            260.0,
        ),
        Event::Swapped { unit, other } => result(
            unit,
            tf!("和{}换了位置", "changed places with {}", who(other)),
            Some(Sound::Place),
            400.0,
        ),
        Event::Hurt {
            unit,
            amount,
            cause,
            ..
        } => {
            let what = match cause {
                Cause::Blow => tf!("受到 {amount} 点伤害", "took {amount}"),
                Cause::Collision => tf!("撞伤 {amount} 点", "took {amount} in a collision"),
                Cause::Pit => tf!("在坑边摔伤 {amount} 点", "took {amount} at a pit"),
            };
            result(unit, what, Some(Sound::Strike), 360.0)
        }
        Event::Healed { unit, amount } => result(
            unit,
            tf!("恢复 {amount} 点生命", "regained {amount}"),
            Some(Sound::Spell),
            360.0,
        ),
        Event::Rooted { unit } => result(unit, tf!("被定身", "was rooted"), None, 300.0),
        Event::Pushed { unit, to } => result(
            unit,
            tf!("被推到 {}", "was pushed to {}", words::cell(to)),
            Some(Sound::Place),
            320.0,
        ),
        Event::KnockedOut { unit } => result(
            unit,
            tf!("倒下了", "was knocked out"),
            Some(Sound::Blast),
            800.0,
        ),
        Event::Finished { unit, waited: true } => did(unit, tf!("待命", "waited"), None, 300.0),
        Event::ShrineHeld { seat } => Beat {
            seat: Some(seat),
            ..said(
                tf!("{}守住了神坛", "{} held the shrine", names.of(seat)),
                Some(Sound::Call),
                700.0,
            )
        },
        Event::Ended {
            winner: Some(seat), ..
        } => {
            let sound = if names.is_own(seat) {
                Sound::Win
            } else {
                Sound::End
            };
            said(tf!("{}赢了", "{} won", names.of(seat)), Some(sound), 1000.0)
        }
        Event::Ended { winner: None, .. } => said(tf!("平局", "A draw"), Some(Sound::End), 1000.0),
        Event::TurnBegan { .. } | Event::MayMoveAgain { .. } | Event::Finished { .. } => {
            Beat::default()
        }
    }
}
