//! A turn in a game where seats shed playing cards: the hand, what a sweep meant, the prompt and the buttons.

use paizhuo_shared::engine::{Action, Localised};
use paizhuo_shared::pieces::cards::{Card, Cards, Order, Rank};

use super::{Control, Hand, Intent, Overlay, Piece, Selection, Tone};
use crate::platform::i18n::{Text, t, tf};

pub(crate) fn hand<const DECKS: usize>(cards: Cards<DECKS>, order: Order) -> Hand<Card> {
    let height = |card: Card| u32::from(order.height(card.rank())) * 4 + card.kind() % 4;
    Hand::sorted(cards.iter(), height)
}

pub(crate) fn picked<const DECKS: usize>(hand: &Hand<Card>, selection: &[u32]) -> Cards<DECKS> {
    hand.picked(selection).map(|(card, _)| card).collect()
}

/// The play in a sweep: all of it, or else as many of each rank as make one. So a sweep from the
/// first card of a straight to its last leaves the doubles in the hand.
pub(crate) fn tidy<const DECKS: usize>(
    hand: &Hand<Card>,
    swept: Selection,
    is_play: impl Fn(Cards<DECKS>) -> bool,
) -> Selection {
    let thinned = |most: u8| {
        let mut kept = Vec::new();
        for (card, number) in hand.picked(&swept).rev() {
            if picked::<DECKS>(hand, &kept).count(card.rank()) < most {
                kept.push(number);
            }
        }
        kept
    };
    // One or two ranks are more likely the start of a play, which waits for its kickers.
    let ranks = thinned(1).len();
    let mut plays = (1..=4 * DECKS as u8).rev().map(thinned);
    let meant = plays.find(|kept| ranks > 2 && is_play(picked(hand, kept)));
    meant.unwrap_or(swept)
}

/// Each rank as it is said aloud, and the same where there are several.
#[rustfmt::skip]
const RANKS: [(Text, Text); 15] = [
    (t("三", "three"), t("三", "threes")), (t("四", "four"), t("四", "fours")),
    (t("五", "five"), t("五", "fives")), (t("六", "six"), t("六", "sixes")),
    (t("七", "seven"), t("七", "sevens")), (t("八", "eight"), t("八", "eights")),
    (t("九", "nine"), t("九", "nines")), (t("十", "ten"), t("十", "tens")),
    (t("勾", "jack"), t("勾", "jacks")), (t("圈", "queen"), t("圈", "queens")),
    (t("凯", "king"), t("凯", "kings")), (t("尖", "ace"), t("尖", "aces")),
    (t("二", "two"), t("二", "twos")),
    (t("小王", "small joker"), t("小王", "small jokers")), (t("大王", "big joker"), t("大王", "big jokers")),
];

/// What is called for one, two or three cards of a rank.
pub(crate) fn call(rank: Rank, count: u8) -> Localised {
    let (one, many) = RANKS[usize::from(rank.index())];
    match count {
        1 => one.both(),
        2 => t("对", "pair of").and(many),
        _ => t("三个", "three").and(many),
    }
}

/// What a seat on turn may do. An error says why it may not.
pub(crate) struct Turn {
    /// With what the cards are called. `None` while none are picked.
    pub(crate) play: Option<Result<(Action, Text), Text>>,
    pub(crate) pass: Result<Action, Text>,
    pub(crate) facing: Facing,
}

pub(crate) enum Facing {
    Lead,
    /// A play of this name.
    Opponent(Text),
    Partner,
    /// A play that nothing in the hand beats.
    Unbeatable,
}

impl Turn {
    pub(crate) fn compose(self, overlay: &mut Overlay) {
        overlay.prompt = match (&self.play, &self.facing) {
            (Some(Ok((_, name))), _) => tf!("出{}？", "Play this {}?", name.get()),
            (Some(Err(excuse)), _) => excuse.get().to_owned(),
            (_, Facing::Unbeatable) => tf!("没有能压过的牌", "You have nothing that beats it"),
            (_, Facing::Partner) => {
                tf!("轮到你了，队友的牌最大", "Your turn. Your partner is ahead")
            }
            (_, Facing::Opponent(name)) => {
                tf!("轮到你了，要压{}", "Beat the {}, or pass", name.get())
            }
            (_, Facing::Lead) => tf!("轮到你先出，什么牌型都行", "Your lead: play any type"),
        };
        let pass_tone = match self.facing {
            Facing::Unbeatable => Tone::Strong,
            _ => Tone::Plain,
        };
        let clear = self.play.is_some().then_some(Intent::Select(Vec::new()));
        let unpicked = t(
            "请先点选或滑选要出的牌",
            "First tap or swipe the cards to play",
        );
        let play = self.play.unwrap_or(Err(unpicked)).map(|(action, _)| action);
        overlay.buttons = vec![
            Control::checked("pass", t("不出", "Pass").get(), self.pass, pass_tone),
            Control {
                tone: Tone::Quiet,
                ..Control::new("clear", t("重选", "Clear").get(), clear)
            },
            Control::checked("play_cards", t("出牌", "Play").get(), play, Tone::Strong),
        ];
    }
}
