//! What the player is asked and told: the prompt and the buttons.

use paizhuo_shared::engine::Game;
use paizhuo_shared::games::mahjong::{
    Action, EXCHANGED, Mahjong, Offer, OfferKind, Phase, Refusal, Suit, Tile, waits, win,
};

use super::Sight;
use super::art::face;
use super::words::{refusal, suit_name, tile_name};
use crate::platform::i18n::{Text, t, tf};
use crate::stage::claims::{self, Answer};
use crate::stage::{Control, Intent, Overlay, Setting, Tone, encoded};

pub(super) fn pending_discard(setting: &Setting<'_>) -> Option<Tile> {
    match setting.pending?.decode() {
        Ok(Action::PlayCards { cards }) => cards.first().copied(),
        _ => None,
    }
}

pub(super) fn void_word(suit: Suit) -> Text {
    match suit {
        Suit::Characters => t("缺万", "Chars"),
        Suit::Dots => t("缺筒", "Dots"),
        Suit::Bamboo => t("缺条", "Bamboo"),
    }
}

fn word(action: &Action) -> Text {
    match action {
        Action::Exchange { .. } => t("换这三张", "Pass these on"),
        Action::Void { suit } => void_word(*suit),
        Action::PlayCards { .. } => t("出牌", "Discard"),
        Action::Kong { .. } => t("杠", "Kong"),
        Action::Peng {} => t("碰", "Peng"),
        Action::Hu {} => t("胡", "Hu"),
        Action::Pass {} => t("过", "Pass"),
    }
}

/// Wins, melds and the pass. The game lists them strongest first.
pub(super) fn answers(view: &Sight) -> Vec<Answer> {
    let answer = |action: &Action| {
        let (tone, faces) = match *action {
            Action::Hu {} => (Tone::Strong, Vec::new()),
            Action::Kong { card } if view.public.phase.turn().is_some() => {
                (Tone::Plain, vec![face(card)])
            }
            Action::Kong { .. } | Action::Peng {} => (Tone::Plain, Vec::new()),
            Action::Pass {} => (Tone::Quiet, Vec::new()),
            _ => return None,
        };
        Some(Answer {
            action: encoded(action),
            word: word(action),
            tone,
            faces,
        })
    };
    view.legal().iter().filter_map(answer).collect()
}

/// `picked` are the tiles that are selected in the hand.
pub(super) fn compose(overlay: &mut Overlay, view: &Sight, setting: &Setting<'_>, picked: &[Tile]) {
    let Some(due) = view.due().filter(|_| setting.interactive) else {
        overlay.prompt = news(view, setting);
        return;
    };
    let button = |key: &str, action: Action, tone| {
        let checked = Mahjong::check(due, &action).map_err(refusal);
        Control::checked(
            key,
            word(&action).get(),
            checked.map(|()| encoded(&action)),
            tone,
        )
    };
    let cards = picked.to_vec();
    overlay.prompt = question(view, picked);
    match view.public.phase {
        Phase::Exchange => {
            overlay.buttons = vec![button("exchange", Action::Exchange { cards }, Tone::Strong)]
        }
        Phase::Void => {
            let void = |suit: Suit| {
                button(
                    &format!("void-{}", suit.letter()),
                    Action::Void { suit },
                    Tone::Plain,
                )
            };
            overlay.buttons = Suit::ALL.map(void).into();
        }
        Phase::Turn { .. } => {
            let answers = answers(view);
            claims::compose(overlay, &answers, setting.selection);
            if overlay.picker.is_empty() {
                let tone = if win(due).is_ok() {
                    Tone::Plain
                } else {
                    Tone::Strong
                };
                let discard = Action::PlayCards { cards };
                let unpicked = t("先点一张牌", "Choose a tile first");
                overlay.buttons.push(match picked {
                    [] => Control {
                        tone,
                        ..Control::offering(
                            "play_cards",
                            word(&discard).get(),
                            Err::<Intent, _>(Some(unpicked)),
                        )
                    },
                    _ => button("play_cards", discard, tone),
                });
            }
        }
        _ => claims::compose(overlay, &answers(view), setting.selection),
    }
    make_room(overlay);
}

/// A crowded row of buttons takes the place of the aside, whose waits are on the table too.
fn make_room(overlay: &mut Overlay) {
    let are_many = overlay.buttons.len() > 2;
    if are_many {
        overlay.buttons.iter_mut().for_each(|it| it.faces.clear());
    }
    if are_many || overlay.buttons.iter().any(|it| !it.faces.is_empty()) {
        overlay.aside = None;
        overlay.places.buttons = overlay.places.buttons.joined(overlay.places.aside);
    }
}

/// For a player who owes an answer.
fn question(view: &Sight, picked: &[Tile]) -> String {
    let Some(seated) = view.seated() else {
        return String::new();
    };
    let allows = |tile: &Tile| Mahjong::check(seated, &Action::discard(*tile));
    let held = || seated.private.hand.iter();
    match (view.public.phase, picked, win(seated)) {
        (Phase::Exchange, ..) => {
            let count = picked.len();
            tf!(
                "选同一门的三张牌换出（{count}/{EXCHANGED}）",
                "Choose three of one suit ({count}/{EXCHANGED})"
            )
        }
        (Phase::Void, ..) => tf!("定缺：选一门不要的牌", "Choose a suit to go without"),
        (Phase::Turn { .. }, [tile], _) if allows(tile).is_ok() => {
            tf!("打出{}？", "Discard the {}?", tile_name(*tile))
        }
        (_, _, Ok(win)) => tf!(
            "{}能胡，{} 番！",
            "The {} wins: {} fan!",
            tile_name(win.card),
            win.fan
        ),
        (Phase::Window { offer }, ..) => tf!("要这张{}吗？", "Take the {}?", tile_name(offer.card)),
        _ if held().any(|tile| allows(tile) == Err(Refusal::VoidFirst)) => {
            let void = view
                .public
                .player(seated.seat)
                .and_then(|player| player.void);
            let suit = void.map_or("", |suit| suit_name(suit).get());
            tf!("轮到你了，先打{suit}", "Your turn: {suit} go first")
        }
        _ if held().any(|tile| !waits(seated, Some(*tile)).is_empty()) => {
            tf!("打出带黄标的牌就听牌", "Discard a tagged tile to be ready")
        }
        _ => tf!("轮到你了，请选一张牌", "Your turn: choose a tile"),
    }
}

/// For anybody else.
fn news(view: &Sight, setting: &Setting<'_>) -> String {
    let name = |seat| setting.names.of(seat);
    if let Some(action) = setting.pending.and_then(|action| action.decode().ok()) {
        return tf!("{}：发送中…", "{}: sending…", word(&action).get());
    }
    let has_answered = view
        .own
        .as_ref()
        .is_some_and(|(_, own)| own.answer.is_some());
    match view.public.phase {
        _ if has_answered => tf!("等其他人…", "Waiting for the others…"),
        Phase::Exchange => tf!("换三张", "Everyone passes three tiles on"),
        Phase::Void => tf!("定缺", "Everyone chooses a void suit"),
        Phase::Turn { seat, .. } if setting.names.is_own(seat) => {
            tf!("轮到你出牌", "Your turn to discard")
        }
        Phase::Turn { seat, .. } => tf!("等{}出牌", "{} is to discard", name(seat)),
        Phase::Window { offer } => offered(view, offer, &name(offer.source)),
        Phase::Over => tf!("本局结束", "The round is over"),
        Phase::Idle => match view
            .public
            .showdown
            .as_ref()
            .is_some_and(|it| it.wall_ran_out)
        {
            true => tf!("牌摸完了，查叫", "The wall is empty: who is ready?"),
            false => String::new(),
        },
    }
}

fn offered(view: &Sight, offer: Offer, who: &str) -> String {
    let others = view.seated().filter(|own| own.seat != offer.source);
    if others.is_some_and(|own| win(own) == Err(Refusal::PassedWin)) {
        return tf!(
            "过手胡：摸牌前不能胡这张",
            "You passed a win, so not this one"
        );
    }
    let tile = tile_name(offer.card);
    match offer.kind {
        OfferKind::Discard => tf!("{who}打出{tile}", "{who}: {tile}"),
        _ => tf!("{who}补杠{tile}", "{who}: kong, {tile}"),
    }
}
