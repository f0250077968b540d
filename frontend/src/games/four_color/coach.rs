//! What the coach of the first round says: why the hint is a good move, and what to watch for meanwhile.

use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::four_color::{
    Action, Card, FourColor, GroupKind, Phase, arrange, claim_group, lesson_deal, waits,
};

use super::choices::cards_in_claims;
use super::faces::{card_name, card_names};
use super::{Sight, rules};
use crate::games::guide::{Chapter, Lesson, Situation};
use crate::platform::i18n::{t, tf};

pub(super) const LESSON: Lesson = Lesson {
    rule: FourColor::ID,
    deal: lesson_deal,
    opening,
    coach,
};

fn opening(config: &Json) -> Option<Chapter> {
    Some(rules::aim(&FourColor::config(config).ok()?))
}

fn coach(situation: &Situation<'_>) -> Option<String> {
    let config = Arc::new(FourColor::config(situation.config).ok()?);
    let view = Sight::from_json(config, Some(situation.seat), situation.view).ok()?;
    match situation.advice {
        Some(advice) => explain(&view, &advice.decode().ok()?),
        None => meanwhile(&view),
    }
}

fn explain(view: &Sight, advice: &Action) -> Option<String> {
    let offered = view.public.phase.offer().map(|offer| card_name(offer.card));
    let Some(card) = offered else {
        return match advice {
            Action::PlayCards { cards } => explain_discard(view, *cards.first()?),
            _ => Some(tf!(
                "你的牌全部成组了！点“胡”。",
                "Every card of yours is in a group! Tap Hu."
            )),
        };
    };
    Some(match advice {
        Action::Hu {} => tf!(
            "有了这张{card}，你的牌就全部成组了！点“胡”。",
            "With this {card}, every card of yours is in a group! Tap Hu."
        ),
        Action::Kai {} => tf!(
            "你有三张{card}，这是第四张。点“开”，胡了就是大胡。",
            "You hold three of the {card}. Tap Kai for the fourth: it makes a win a big one."
        ),
        Action::Peng {} => tf!(
            "你有一对{card}。第三张不管是谁的都能要，点“碰”。",
            "You hold a pair of the {card}. You may take a third from anyone: tap Peng."
        ),
        Action::Chi { cards } => match claim_group(view.seated()?, advice)?.kind {
            GroupKind::Single => tf!(
                "{card}一张就算一组。点“吃”收下。",
                "The {card} is a group by itself. Tap Chi to take it."
            ),
            _ => tf!(
                "这张{card}配上你的{}，正好一组。点“吃”。",
                "This {card} makes a group with your {}. Tap Chi.",
                listed(cards)
            ),
        },
        Action::Draw {} => {
            let why = why_not(view, &card);
            tf!(
                "{why}点“翻牌”，看下一张。",
                "{why} Tap Flip to turn a new card."
            )
        }
        Action::Pass {} | Action::PlayCards { .. } => {
            tf!("{}点“过”。", "{} Tap Pass.", why_not(view, &card))
        }
    })
}

/// Why the `card` on offer is better left.
fn why_not(view: &Sight, card: &str) -> String {
    let needed = cards_in_claims(view);
    if view.legal().len() < 2 {
        return tf!(
            "这张{card}和你的牌凑不成组。",
            "This {card} makes no group with your cards."
        );
    }
    let columns = view
        .seated()
        .map(|it| arrange(&view.config, &it.private.hand));
    let grouped = columns.iter().flatten().filter(|it| it.group.is_some());
    let grouped: Vec<_> = grouped.flat_map(|it| &it.cards).collect();
    match needed
        .iter()
        .find(|it| grouped.contains(it))
        .copied()
        .map(card_name)
    {
        Some(held) => tf!(
            "要这张{card}就得用掉{held}，可它已经成组了，不该拆开。",
            "Taking this {card} would use your {held}, and so break up a group that you have."
        ),
        None => tf!(
            "要了这张{card}还得打掉一张，离胡牌不会更近。",
            "After taking this {card} you would have to discard, and be no nearer to a win."
        ),
    }
}

/// "red horse and red cannon"
fn listed(cards: &[Card]) -> String {
    match cards {
        [rest @ .., last] if !rest.is_empty() => {
            tf!("{}和{}", "{} and {}", card_names(rest), card_name(*last))
        }
        _ => card_names(cards),
    }
}

fn explain_discard(view: &Sight, card: Card) -> Option<String> {
    let seated = view.seated()?;
    let has_taken = view.public.player(seated.seat)?.melds.iter();
    let why = match has_taken.filter(|meld| meld.claimed.is_some()).count() {
        0 => t("庄家先出牌。", "The dealer discards first. "),
        _ => t("要了一张，就得打一张。", "Take one, discard one. "),
    }
    .get();
    let columns = arrange(&view.config, &seated.private.hand);
    let is_stray = columns
        .iter()
        .any(|column| column.group.is_none() && column.cards.contains(&card));
    let name = card_name(card);
    Some(if !waits(seated, Some(card)).is_empty() {
        tf!(
            "{why}打出{name}，就只差一张了。点“出牌”。",
            "{why}Without the {name}, you need just one card. Tap Discard."
        )
    } else if is_stray {
        tf!(
            "{why}{name}凑不成组，点“出牌”打掉它。",
            "{why}The {name} is in no group: tap Discard."
        )
    } else {
        tf!(
            "{why}{name}最用不上，点“出牌”打掉它。",
            "{why}The {name} is the easiest to spare: tap Discard."
        )
    })
}

/// It changes seldom, so that there is time to read it. With `None`, the last remark stays.
fn meanwhile(view: &Sight) -> Option<String> {
    let seated = view.seated()?;
    let is_choosing = view.due().is_some() || seated.private.answer.is_some();
    if is_choosing || matches!(view.public.phase, Phase::Idle | Phase::Won { .. }) {
        return None;
    }
    Some(if !waits(seated, None).is_empty() {
        tf!(
            "只差一张就胡了！点“听牌”，看看在等哪张。",
            "One more card wins! Tap Waits to see which."
        )
    } else if view.public.player(seated.seat)?.melds.is_empty() {
        tf!(
            "没人要的牌就放在一边，下家再翻一张。有你能要的，我会告诉你。",
            "If nobody takes a card, the next player flips one. I will say when you can use it."
        )
    } else {
        tf!(
            "亮在桌上的牌组已经算数了。接着把手里的散牌凑成组。",
            "Your face-up groups are safe. Now wait for cards that fit the rest of your hand."
        )
    })
}
