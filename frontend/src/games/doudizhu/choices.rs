//! What the player is asked and told: the prompt, the buttons and the hints.

use paizhuo_shared::engine::{Action as Wire, Game, SeatView};
use paizhuo_shared::games::doudizhu::{self as game, Action, Cards, DouDizhu, Pattern};

use super::faces::kind_name;
use super::story::{bid_word, pass_word, refusal, verdict};
use super::{Sight, hand};
use crate::platform::i18n::{t, tf};
use crate::stage::{Control, Intent, Overlay, Setting, Tone};

type Turn<'a> = SeatView<'a, DouDizhu>;

/// None for a bid, which is left to a bot's judgement.
pub(super) fn hints(turn: Turn<'_>) -> Vec<Action> {
    if turn.public.landlord.is_none() {
        return Vec::new();
    }
    let plays = game::hints(turn.private.hand, turn.public.standing());
    if plays.is_empty() {
        return vec![Action::Pass {}];
    }
    plays
        .into_iter()
        .map(|cards| Action::PlayCards { cards })
        .collect()
}

pub(super) fn compose(overlay: &mut Overlay, view: &Sight, setting: &Setting<'_>) {
    (overlay.prompt, overlay.buttons) = match view.due().filter(|_| setting.interactive) {
        None => (waiting(view, setting), Vec::new()),
        Some(turn) if turn.public.landlord.is_none() => bidding(turn),
        Some(turn) => playing(turn, hand::selected(turn.private.hand, setting.selection)),
    };
}

/// A button that the rules forbid stays in its place, and says why when it is pressed.
fn action_button(turn: Turn<'_>, key: &str, label: &str, action: Action, tone: Tone) -> Control {
    let allowed = DouDizhu::check(turn, &action);
    let intent = allowed.is_ok().then(|| Intent::Act(Wire::encode(&action)));
    Control {
        tone,
        excuse: allowed.err().map(refusal),
        ..Control::new(key, label, intent)
    }
}

fn pass(turn: Turn<'_>, tone: Tone) -> Control {
    action_button(
        turn,
        "pass",
        pass_word(turn.public).get(),
        Action::Pass {},
        tone,
    )
}

fn bidding(turn: Turn<'_>) -> (String, Vec<Control>) {
    let bid = |points| {
        let (key, action) = (format!("bid-{points}"), Action::Bid { points });
        action_button(turn, &key, &bid_word(points), action, Tone::Plain)
    };
    let pass = pass(turn, Tone::Quiet);
    let prompt = match turn.public.bid {
        _ if pass.intent.is_none() => tf!("这次你必须叫分", "This time you must bid"),
        0 => tf!("叫地主吗？", "Bid to be the landlord?"),
        bid => tf!("已叫到 {bid} 分，还叫吗？", "The bid is {bid}. Go higher?"),
    };
    (prompt, vec![pass, bid(1), bid(2), bid(3)])
}

fn playing(turn: Turn<'_>, cards: Cards) -> (String, Vec<Control>) {
    let standing = turn.public.to_beat;
    let stuck = standing.is_some() && DouDizhu::legal(turn) == [Action::Pass {}];
    let action = Action::PlayCards { cards };
    let mut play = action_button(
        turn,
        "play_cards",
        t("出牌", "Play").get(),
        action,
        Tone::Strong,
    );
    let kind = |pattern: Pattern| kind_name(pattern.kind).get();
    let prompt = match (Pattern::of(cards), play.excuse, standing) {
        (Some(pattern), None, _) => tf!("出{}？", "Play this {}?", kind(pattern)),
        (_, Some(excuse), _) if !cards.is_empty() => excuse.get().to_owned(),
        _ if stuck => tf!("没有能压过的牌", "You have nothing that beats it"),
        (.., Some(last)) if turn.public.same_side(last.seat, turn.seat) => {
            tf!("轮到你了，队友的牌最大", "Your turn. Your partner is ahead")
        }
        (.., Some(last)) => tf!(
            "轮到你了，要压{}",
            "Beat the {}, or pass",
            kind(last.pattern)
        ),
        (.., None) => tf!("轮到你先出，什么牌型都行", "Your lead: play any type"),
    };
    if cards.is_empty() {
        play.excuse = Some(t(
            "请先点选或滑选要出的牌",
            "First tap or swipe the cards to play",
        ));
    }
    let clear = (!cards.is_empty()).then_some(Intent::Select(Vec::new()));
    let clear = Control {
        tone: Tone::Quiet,
        ..Control::new("clear", t("重选", "Clear").get(), clear)
    };
    let pass = pass(turn, if stuck { Tone::Strong } else { Tone::Plain });
    (prompt, vec![pass, clear, play])
}

fn waiting(view: &Sight, setting: &Setting<'_>) -> String {
    let (public, names) = (&view.public, setting.names);
    match (public.turn, &public.settlement) {
        _ if setting.pending.is_some() => tf!("发送中…", "Sending…"),
        (_, Some(settlement)) => verdict(settlement).get().to_owned(),
        (None, None) => String::new(),
        (Some(seat), _) if names.is_own(seat) => tf!("轮到你了", "Your turn"),
        (Some(seat), _) if public.landlord.is_none() => {
            tf!("等{}叫分", "{} is to bid", names.of(seat))
        }
        (Some(seat), _) => tf!("等{}出牌", "{} is to play", names.of(seat)),
    }
}
