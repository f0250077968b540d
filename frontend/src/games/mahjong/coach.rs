//! What the coach of the first round says: why the hint is a good move, and what to watch for meanwhile.

use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Game, SeatView};
use paizhuo_shared::games::mahjong::{
    Action, Mahjong, Phase, SICHUAN, Tile, holding, lesson_deal, waits,
};

use super::choices::void_word;
use super::words::{suit_name, tile_name, tile_names};
use super::{Sight, rules};
use crate::games::guide::{Chapter, Lesson, Situation};
use crate::platform::i18n::tf;

type Own<'a> = SeatView<'a, Mahjong>;

pub(super) const LESSON: Lesson = Lesson {
    rule: SICHUAN,
    deal: lesson_deal,
    opening,
    coach,
};

fn opening(config: &Json) -> Option<Chapter> {
    Some(rules::aim(&Mahjong::config(config).ok()?))
}

fn coach(situation: &Situation<'_>) -> Option<String> {
    let config = Arc::new(Mahjong::config(situation.config).ok()?);
    let view = Sight::from_json(config, Some(situation.seat), situation.view).ok()?;
    match situation.advice {
        Some(advice) => explain(view.seated()?, &advice.decode().ok()?),
        None if view.due().is_some() => None,
        None => meanwhile(view.seated()?),
    }
}

fn explain(view: Own<'_>, advice: &Action) -> Option<String> {
    let offered = view.public.phase.offer().map(|offer| tile_name(offer.card));
    Some(match (advice, offered) {
        (Action::Exchange { cards }, _) => tf!(
            "{}最用不上，把它们换出去。",
            "You can best spare {}: pass them on.",
            tile_names(cards)
        ),
        (Action::Void { suit }, _) => {
            let (name, word) = (suit_name(*suit).get(), void_word(*suit).get());
            tf!(
                "三门牌要放弃一门。你的{name}最弱，点“{word}”。",
                "You must give up one suit of the three. Your {name} are weakest: tap {word}."
            )
        }
        (Action::PlayCards { cards }, _) => explain_discard(view, *cards.first()?),
        (Action::Kong { card }, _) => tf!(
            "四张{}可以杠：马上得分，还能再摸一张。点“杠”。",
            "All four of the {} make a kong: points at once, and another draw. Tap Kong.",
            tile_name(*card)
        ),
        (Action::Hu {}, None) => tf!(
            "自己摸到了！自摸是每家都付分。点“胡”。",
            "You drew your winning tile, so everyone still in pays! Tap Hu."
        ),
        (Action::Hu {}, Some(tile)) => tf!(
            "有了这张{tile}，你的牌就齐了！点“胡”。",
            "This {tile} completes your hand! Tap Hu."
        ),
        (Action::Peng {}, Some(tile)) => tf!(
            "你有一对{tile}，加上这张就是一副。点“碰”。",
            "With your pair, this {tile} makes a set. Tap Peng."
        ),
        (_, tile) => tf!(
            "要这张{}对你的牌没有好处。点“过”。",
            "Taking this {} would not help your hand. Tap Pass.",
            tile?
        ),
    })
}

fn explain_discard(view: Own<'_>, tile: Tile) -> String {
    let (hand, name) = (holding(view), tile_name(tile));
    let waits = Vec::from_iter(waits(view, Some(tile)).iter().map(|wait| wait.tile));
    let is_held = |ranks| tile.beside(ranks).is_some_and(|it| hand.concealed[it] > 0);
    if hand.void == Some(tile.suit()) {
        tf!(
            "灰色的是你不要的那一门，必须先打。点“出牌”打掉{name}。",
            "The grey tiles are your void suit, and must go first. Tap Discard for the {name}."
        )
    } else if !waits.is_empty() {
        let waits = tile_names(&waits);
        tf!(
            "打出{name}就听牌了，等{waits}。点“出牌”。",
            "Without the {name}, you need just one tile: {waits}. Tap Discard."
        )
    } else if hand.concealed[tile] == 1 && !is_held(-1) && !is_held(1) {
        tf!(
            "{name}和别的牌连不上，点“出牌”打掉它。",
            "The {name} has no neighbour in your hand: tap Discard."
        )
    } else {
        tf!(
            "{name}最用不上，点“出牌”打掉它。",
            "The {name} is the easiest to spare: tap Discard."
        )
    }
}

/// It changes seldom, so that there is time to read it. With `None`, the last remark stays.
fn meanwhile(view: Own<'_>) -> Option<String> {
    let is_between = view.private.answer.is_some() || view.private.hand.len() % 3 == 2;
    if is_between
        || matches!(
            view.public.phase,
            Phase::Idle | Phase::Exchange | Phase::Void
        )
    {
        return None;
    }
    Some(if view.public.has_won(view.seat) {
        tf!(
            "你胡了！其余的人接着打，这就叫“血战到底”。",
            "You have won! The others play on, until one is left or the wall is empty."
        )
    } else if !waits(view, None).is_empty() {
        tf!(
            "听牌了！桌上那一条写着能胡哪些牌。",
            "You are ready! The strip on the table shows the tiles that win."
        )
    } else {
        tf!(
            "大家轮流摸一张、打一张。有你能要的牌，我会告诉你。",
            "Each draws a tile and discards one. I will say when you can take a discard."
        )
    })
}
