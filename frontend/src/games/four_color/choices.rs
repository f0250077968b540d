//! What the player is asked and told: the prompt, the buttons, the choice of chi, and the cards that would win.

use paizhuo_shared::engine::Action as Wire;
use paizhuo_shared::games::four_color::{Action, Card, Phase, claim_group, waits};

use super::Sight;
use super::faces::{card_name, face, faces};
use crate::platform::i18n::{Text, t, tf};
use crate::stage::{Aside, Control, Intent, Overlay, Setting, Tone};

/// In a selection: the choice of chi is open.
pub(super) const PICKING: u32 = u32::MAX;

pub(super) fn chis(legal: &[Action]) -> impl Iterator<Item = &Action> {
    legal
        .iter()
        .filter(|action| matches!(action, Action::Chi { .. }))
}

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

/// An action's place among the buttons, and its name.
fn word(action: &Action) -> (u8, Text) {
    match action {
        Action::Hu {} => (0, t("胡", "Hu")),
        Action::Kai {} => (1, t("开", "Kai")),
        Action::Peng {} => (2, t("碰", "Peng")),
        Action::Chi { .. } => (3, t("吃", "Chi")),
        Action::PlayCards { .. } => (4, t("出牌", "Discard")),
        Action::Pass {} => (5, t("过", "Pass")),
        Action::Draw {} => (5, t("翻牌", "Flip")),
    }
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
    let mut legal = view.legal();
    legal.sort_by_key(|action| word(action).0);
    let several = chis(&legal).count() > 1;
    if several && setting.selection.contains(&PICKING) {
        overlay.prompt = t("用哪一组吃？", "Chi with which group?").get().to_owned();
        let choice = |(index, action)| Control {
            key: format!("chi-{index}"),
            ..button(view, action, true)
        };
        overlay.picker = chis(&legal).enumerate().map(choice).collect();
        overlay.buttons = vec![Control {
            tone: Tone::Quiet,
            ..Control::new(
                "back",
                t("返回", "Back").get(),
                Some(Intent::Select(Vec::new())),
            )
        }];
        return;
    }
    legal.dedup_by_key(|action| word(action).0);
    let roomy = legal.len() <= 2;
    let control = |action: &Action| match action {
        Action::Chi { .. } if several => Control::new(
            "chi",
            t("吃…", "Chi…").get(),
            Some(Intent::Select(vec![PICKING])),
        ),
        Action::PlayCards { .. } => Control {
            tone: Tone::Strong,
            faces: discarding.map(face).into_iter().collect(),
            ..Control::new("play_cards", word(action).1.get(), discarding.map(discard))
        },
        _ => button(view, action, roomy),
    };
    overlay.buttons = legal.iter().map(control).collect();
    if let [only] = &mut overlay.buttons[..] {
        only.tone = Tone::Strong;
    }
}

fn button(view: &Sight, action: &Action, with_cards: bool) -> Control {
    let wire = Wire::encode(action);
    let group = view
        .seated()
        .filter(|_| with_cards)
        .and_then(|view| claim_group(view, action));
    Control {
        tone: match action {
            Action::Hu {} => Tone::Strong,
            Action::Pass {} | Action::Draw {} => Tone::Quiet,
            _ => Tone::Plain,
        },
        faces: group.map(|group| faces(&group.cards)).unwrap_or_default(),
        ..Control::new(
            wire.action_type.clone(),
            word(action).1.get(),
            Some(Intent::Act(wire)),
        )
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
        return tf!("{}：发送中…", "{}: sending…", word(&action).1.get());
    }
    if let Some(action) = answer.filter(spoken) {
        return tf!(
            "已叫{}，等其他人…",
            "{} called. Waiting for the others…",
            word(&action).1.get()
        );
    }
    match &view.public.phase {
        Phase::Discard { .. } if setting.interactive => match discarding {
            Some(card) => tf!("打出{}？", "Discard the {}?", card_name(card)),
            None if view.legal().contains(&Action::Hu {}) => {
                tf!("可以胡了！", "Your hand is complete!")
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
        Phase::Idle => String::new(),
    }
}

fn aside(view: &Sight, discarding: Option<Card>) -> Option<Aside> {
    let seated = view
        .seated()
        .filter(|_| view.public.settlement().is_none())?;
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
    Intent::Act(Wire::encode(&Action::PlayCards { cards: vec![card] }))
}
