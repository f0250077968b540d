//! What the player is asked and told: the prompt, the buttons and the hints.

use paizhuo_shared::engine::{Action as Wire, Game, SeatView};
use paizhuo_shared::games::doudizhu::{self as game, Action, Cards, DouDizhu, Pattern, Refusal};

use super::Sight;
use super::faces::kind_name;
use super::sight::in_order;
use super::story::{bid_word, pass_word, refusal, verdict};
use crate::platform::i18n::{Text, tf};
use crate::stage::shedding::{self, Facing};
use crate::stage::{Control, Overlay, Setting, Tone};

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
    match view.due().filter(|_| setting.interactive) {
        None => overlay.prompt = waiting(view, setting),
        Some(turn) if turn.public.landlord.is_none() => bidding(overlay, turn),
        Some(turn) => playing(turn, setting.selection).compose(overlay),
    }
}

fn checked(turn: Turn<'_>, action: Action) -> Result<Wire, Text> {
    DouDizhu::check(turn, &action).map_err(refusal)?;
    Ok(Wire::encode(&action))
}

fn bidding(overlay: &mut Overlay, turn: Turn<'_>) {
    let bid = |points| {
        let (key, action) = (format!("bid-{points}"), Action::Bid { points });
        Control::checked(&key, &bid_word(points), checked(turn, action), Tone::Plain)
    };
    let pass = checked(turn, Action::Pass {});
    overlay.prompt = match turn.public.bid {
        _ if pass.is_err() => tf!("这次你必须叫分", "This time you must bid"),
        0 => tf!("叫地主吗？", "Bid to be the landlord?"),
        bid => tf!("已叫到 {bid} 分，还叫吗？", "The bid is {bid}. Go higher?"),
    };
    let pass = Control::checked("pass", pass_word(turn.public).get(), pass, Tone::Quiet);
    overlay.buttons = vec![pass, bid(1), bid(2), bid(3)];
}

fn playing(turn: Turn<'_>, selection: &[u32]) -> shedding::Turn {
    let cards: Cards = shedding::picked(&in_order(turn.private.hand), selection);
    let play = || {
        let action = checked(turn, Action::PlayCards { cards })?;
        let pattern = Pattern::of(cards).ok_or(refusal(Refusal::NotAPlay))?;
        Ok((action, kind_name(pattern.kind)))
    };
    shedding::Turn {
        play: (!cards.is_empty()).then(play),
        pass: checked(turn, Action::Pass {}),
        facing: match turn.public.to_beat {
            None => Facing::Lead,
            Some(_) if DouDizhu::legal(turn) == [Action::Pass {}] => Facing::Unbeatable,
            Some(last) if turn.public.same_side(last.seat, turn.seat) => Facing::Partner,
            Some(last) => Facing::Opponent(kind_name(last.pattern.kind)),
        },
    }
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
