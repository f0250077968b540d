//! What the player is asked and told: the prompt, the buttons, and the cards that would win.

use paizhuo_shared::games::four_color::{
    Action, Card, Event, Phase, claim_group, ready_discards, waits,
};

use super::Sight;
use super::faces::{card_name, face, faces};
use super::sight::{card_before_the_deal, is_dealt};
use crate::platform::i18n::{Text, t, tf};
use crate::stage::claims::{self, Answer};
use crate::stage::{Aside, Control, Intent, Names, Overlay, Setting, Tone, encoded};

const DISCARD: Text = t("出牌", "Discard");

pub(super) fn pending_discard(setting: &Setting<'_>) -> Option<Card> {
    match setting.pending?.decode() {
        Ok(Action::PlayCards { cards }) => cards.first().copied(),
        _ => None,
    }
}

/// The cards in the hand that some claim would use.
pub(super) fn cards_in_claims(view: &Sight) -> Vec<Card> {
    let used = |action| match action {
        Action::Chi { cards } => cards,
        Action::Peng {} | Action::Kai {} => view
            .public
            .phase
            .offer()
            .iter()
            .map(|offer| offer.card)
            .collect(),
        _ => Vec::new(),
    };
    view.legal().into_iter().flat_map(used).collect()
}

fn word(action: &Action) -> Text {
    match action {
        Action::Hu {} => t("胡", "Hu"),
        Action::Kai {} => t("开", "Kai"),
        Action::Peng {} => t("碰", "Peng"),
        Action::Chi { .. } => t("吃", "Chi"),
        Action::PlayCards { .. } => DISCARD,
        Action::Pass {} => t("过", "Pass"),
        Action::Draw {} => t("翻牌", "Flip"),
    }
}

/// Says why the viewer's claim came to nothing, if `event` is another seat's taking the card.
pub(super) fn outranked(before: &Sight, event: &Event, names: &Names) -> Option<String> {
    let (own, private) = before.own.as_ref()?;
    let (Event::Won { seat, .. } | Event::Claimed { seat, .. }) = *event else {
        return None;
    };
    let is_claim = |action: &&Action| !matches!(action, Action::Pass {} | Action::Draw {});
    let claim = private
        .answer
        .as_ref()
        .filter(is_claim)
        .filter(|_| seat != *own)?;
    let (word, other) = (word(claim).get(), names.of(seat));
    Some(tf!(
        "你叫了{word}，但按规则{other}优先。",
        "You called {word}, but by the rules {other} came first."
    ))
}

/// All but discards. The game lists them strongest first.
pub(super) fn answers(view: &Sight) -> Vec<Answer> {
    let answer = |action: &Action| {
        let group = view.seated().and_then(|view| claim_group(view, action));
        Some(Answer {
            tone: match action {
                Action::PlayCards { .. } => return None,
                Action::Hu {} => Tone::Strong,
                Action::Pass {} | Action::Draw {} => Tone::Quiet,
                _ => Tone::Plain,
            },
            action: encoded(action),
            word: word(action),
            faces: group.map(|group| faces(&group.cards)).unwrap_or_default(),
        })
    };
    view.legal().iter().filter_map(answer).collect()
}

/// `discarding` is the card that is selected in the hand.
pub(super) fn compose(
    overlay: &mut Overlay,
    view: &Sight,
    setting: &Setting<'_>,
    discarding: Option<Card>,
) {
    overlay.prompt = prompt(view, setting, discarding);
    overlay.aside = aside(view, discarding);
    if !setting.interactive {
        return;
    }
    claims::compose(overlay, &answers(view), setting.selection);
    if matches!(view.legal().last(), Some(Action::PlayCards { .. })) {
        overlay.buttons.push(Control {
            tone: Tone::Strong,
            faces: discarding.map(face).into_iter().collect(),
            ..Control::new("play_cards", DISCARD.get(), discarding.map(discard))
        });
    }
}

fn prompt(view: &Sight, setting: &Setting<'_>, discarding: Option<Card>) -> String {
    let name = |seat| setting.names.of(seat);
    let answer = view
        .own
        .as_ref()
        .and_then(|(_, private)| private.answer.clone());
    let sending = setting.pending.and_then(|action| action.decode().ok());
    // Passing is mostly automatic, and saying so each time would only flicker.
    let spoken = |action: &Action| !matches!(action, Action::Pass {} | Action::Draw {});
    if let Some(action) = sending.filter(spoken) {
        return tf!("{}：发送中…", "{}: sending…", word(&action).get());
    }
    if let Some(action) = answer.filter(spoken) {
        return tf!(
            "已叫{}，等其他人…",
            "{} called. Waiting for the others…",
            word(&action).get()
        );
    }
    match &view.public.phase {
        Phase::Discard { .. } if setting.interactive => match discarding {
            Some(card) => tf!("打出{}？", "Discard the {}?", card_name(card)),
            None if view.legal().contains(&Action::Hu {}) => {
                tf!("可以胡了！", "Your hand is complete!")
            }
            None if view
                .seated()
                .is_some_and(|it| !ready_discards(it).is_empty()) =>
            {
                tf!("打出标“听”的牌就听牌", "Discard a ticked card to be ready")
            }
            None => tf!("轮到你了，请选一张牌", "Your turn: choose a card"),
        },
        Phase::Discard { seat } if setting.names.is_own(*seat) => {
            tf!("轮到你出牌", "Your turn to discard")
        }
        Phase::Discard { seat } => tf!("等{}出牌", "{} is to discard", name(*seat)),
        Phase::Window { offer } | Phase::PassedOn { offer } => {
            let (who, card) = (name(offer.source), card_name(offer.card));
            match (setting.interactive, offer.flipped) {
                (true, _) if view.legal() == [Action::Draw {}] => {
                    tf!("轮到你翻牌", "Your turn to flip")
                }
                (true, _) if view.legal() == [Action::Pass {}] => {
                    tf!("这张{card}用不上", "You cannot use the {card}")
                }
                (true, _) => tf!("要这张{card}吗？", "Take the {card}?"),
                (false, true) => tf!("{who}翻出{card}", "{who} flipped the {card}"),
                (false, false) => tf!("{who}打出{card}", "{who} discarded the {card}"),
            }
        }
        Phase::Won { seat, .. } => tf!("{}胡了", "{} won", name(*seat)),
        Phase::Over { settlement } => match &settlement.win {
            Some(win) => tf!("{}胡了", "{} won", name(win.seat)),
            None => tf!("流局", "The round is drawn"),
        },
        Phase::Idle => match card_before_the_deal(view) {
            Some(_) => tf!("{}坐庄", "The dealer: {}", name(view.public.dealer)),
            None => String::new(),
        },
    }
}

fn aside(view: &Sight, discarding: Option<Card>) -> Option<Aside> {
    let seated = view
        .seated()
        .filter(|_| is_dealt(view) && view.public.settlement().is_none())?;
    let must_choose =
        view.public.phase == Phase::Discard { seat: seated.seat } && discarding.is_none();
    let waits = if must_choose {
        Vec::new()
    } else {
        waits(seated, discarding)
    };
    let title = match (discarding.map(card_name), waits.is_empty()) {
        _ if must_choose => tf!(
            "选一张牌，看打出后听什么。",
            "Choose a card to see what would complete your hand without it."
        ),
        (Some(card), true) => tf!(
            "打出{card}后还没听牌。",
            "Without the {card}, no one card completes your hand."
        ),
        (Some(card), false) => tf!(
            "打出{card}后，这些牌能胡：",
            "Without the {card}, these complete your hand:"
        ),
        (None, true) => tf!("还没听牌。", "No one card completes your hand yet."),
        (None, false) => tf!("这些牌能胡：", "These complete your hand:"),
    };
    let items = waits.iter().map(|wait| {
        (
            face(wait.face.card()),
            tf!("未见 {}", "{} unseen", wait.unseen),
        )
    });
    Some(Aside {
        label: t("听牌", "Waits").get(),
        title,
        items: items.collect(),
    })
}

pub(super) fn discard(card: Card) -> Intent {
    Intent::Act(encoded(&Action::PlayCards { cards: vec![card] }))
}
