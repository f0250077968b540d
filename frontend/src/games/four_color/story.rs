//! Events and refusals in words, with each event's call, sound and time.

use paizhuo_shared::games::four_color::{Event, GroupKind, Refusal};

use super::faces::{card_call, card_name, card_names};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names};

pub(super) fn beat(event: &Event, names: &Names) -> Beat {
    let told = |seat, line, sound, hold| Beat {
        seat: Some(seat),
        line: Some(line),
        sound,
        hold,
        ..Beat::default()
    };

    match *event {
        Event::DealerChosen { dealer, card, .. } => {
            let (who, card) = (names.of(dealer), card_name(card));
            told(
                dealer,
                tf!(
                    "{who}坐庄，亮出{card}",
                    "{who} became the dealer, showing the {card}"
                ),
                Some(Sound::Flip),
                1100.0,
            )
        }
        Event::Dealt { .. } => Beat {
            sound: Some(Sound::Deal),
            hold: 850.0,
            ..Beat::default()
        },
        Event::YuShown { seat, ref group } => {
            let line = tf!(
                "{}亮鱼：{}",
                "{} showed a yu: {}",
                names.of(seat),
                card_names(&group.cards)
            );
            told(seat, line, Some(Sound::Call), 900.0).said(t("鱼", "Yu").both())
        }
        Event::Discarded { seat, card } => {
            let line = tf!(
                "{}打出{}",
                "{} discarded the {}",
                names.of(seat),
                card_name(card)
            );
            told(seat, line, Some(Sound::Place), 850.0).said(card_call(card))
        }
        Event::Flipped { seat, card } => {
            let line = tf!(
                "{}翻出{}",
                "{} flipped the {}",
                names.of(seat),
                card_name(card)
            );
            told(seat, line, Some(Sound::Flip), 850.0).voiced(card_call(card))
        }
        Event::Unclaimed { .. } => Beat {
            hold: 200.0,
            ..Beat::default()
        },
        Event::Claimed {
            seat, ref group, ..
        } => {
            let call = match group.kind {
                GroupKind::Peng => t("碰", "Peng"),
                GroupKind::Kai => t("开", "Kai"),
                _ => t("吃", "Chi"),
            };
            let line = tf!(
                "{}{}：{}",
                "{} called {}: {}",
                names.of(seat),
                call.get(),
                card_names(&group.cards)
            );
            let beat = told(seat, line, Some(Sound::Call), 800.0);
            match group.kind {
                GroupKind::Kai => beat.shouted(call),
                _ => beat.said(call.both()),
            }
        }
        Event::Won { seat, offer } => {
            let who = names.of(seat);
            let line = match offer {
                Some(offer) => tf!("{who}胡{}", "{who} won with the {}", card_name(offer.card)),
                None => tf!("{who}胡了", "{who} won"),
            };
            let sound = if names.is_own(seat) {
                Sound::Win
            } else {
                Sound::End
            };
            told(seat, line, Some(sound), 950.0).shouted(t("胡", "Hu!"))
        }
        Event::Settled { ref settlement } => Beat {
            line: settlement
                .win
                .is_none()
                .then(|| tf!("流局", "The round was drawn")),
            sound: settlement.win.is_none().then_some(Sound::End),
            hold: 900.0,
            ..Beat::default()
        },
        Event::HandDealt { .. }
        | Event::StockLaid { .. }
        | Event::Answered { .. }
        | Event::PassedOn { .. } => Beat::default(),
    }
}

pub(super) fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::DiscardDue => t("现在该出一张牌", "You must discard a card now"),
        Refusal::AnswerDue => t(
            "请先决定要不要这张牌",
            "First take or decline the card on offer",
        ),
        Refusal::OneCardOnly => t("一次只能出一张牌", "Discard exactly one card"),
        Refusal::CardNotHeld => t("你手里没有这张牌", "That card is not in your hand"),
        Refusal::NeverDiscarded => t(
            "将和金条不能打出",
            "Generals and gold bars are never discarded",
        ),
        Refusal::KanLocked => t("坎不能拆开", "A kan cannot be split"),
        Refusal::ChiOutOfTurn => t(
            "只能吃上家的牌或自己翻的牌",
            "You may chi only from the seat before you, or your own flip",
        ),
        Refusal::NotAGroup => t("这几张牌凑不成一组", "Those cards do not form a group"),
        Refusal::NoPair => t("碰需要手里有一对", "A peng needs a pair in your hand"),
        Refusal::PengForbidden => t("这张牌不能碰", "This card cannot be taken by peng"),
        Refusal::NoKan => t("开需要手里有一坎", "A kai needs a kan in your hand"),
        Refusal::NotComplete => t(
            "牌还没有全部成组，不能胡",
            "Your cards do not all form groups yet",
        ),
        Refusal::ClaimsClosed => t("这张牌现在只能吃", "This card can now be taken only by chi"),
        Refusal::MustTake => t(
            "翻到将或金条必须收下",
            "You must take a general or gold bar that you flip",
        ),
        Refusal::DrawToDecline => t("不要这张牌就请翻牌", "To decline this card, flip the next"),
        Refusal::DrawOutOfTurn => t("还没轮到你翻牌", "It is not your turn to flip"),
    }
}
