//! What a review and a hint say of a move.

use paizhuo_engine::review::{Coach, Remarks, Weighed};
use paizhuo_engine::{Localised, Rng};

use crate::bot::outlook::Outlook;
use crate::bot::{hard, left_by};
use crate::choices::legal;
use crate::hand::Hand;
use crate::{Action, Card, Colour, FourColor, Sight};

/// For a whole review, in cards that are offered in playouts.
const WORK: u32 = 700_000;

impl Coach for FourColor {
    fn weigh(
        view: Sight<'_>,
        played: &Action,
        decisions: u32,
        rng: &mut Rng,
    ) -> Option<Weighed<Action>> {
        hard::weigh(view, played, WORK / decisions.max(1), rng)
    }

    fn words(view: Sight<'_>, action: &Action) -> Localised {
        let offered = Vec::from_iter(view.public.phase.offer().map(|offer| offer.card));
        let ([zh, en], cards) = match action {
            Action::Hu {} => return Localised::new("胡", "Hu"),
            Action::Pass {} => return Localised::new("过", "Pass"),
            Action::Draw {} => return Localised::new("翻牌", "Flip"),
            Action::PlayCards { cards } => (["打", "Discard"], cards.clone()),
            Action::Chi { cards } => (["吃", "Chi"], [&offered[..], cards].concat()),
            Action::Peng {} => (["碰", "Peng"], offered),
            Action::Kai {} => (["开", "Kai"], offered),
        };
        let (in_zh, in_en): (Vec<_>, Vec<_>) = cards.into_iter().map(name).unzip();
        Localised {
            zh: format!("{zh}{}", in_zh.join("、")),
            en: format!("{en} {}", in_en.join(", ")),
        }
    }

    fn remarks(view: Sight<'_>, action: &Action) -> Remarks {
        let (mut remarks, outlook) = (Remarks::default(), Outlook::new(view));
        let (whole, actions) = (Hand::of(&view.private.hand), legal(view));
        let shortfall = |hand: Hand| view.config.patterns.shortfall(&hand.loose);
        // The claims that a hand needs after an action and its discard, and its chances of the next.
        let prospects = |action: &Action| {
            let left = left_by(view, whole, action)?;
            let hand = match action.claim() {
                Some(_) if left.wins(view.config, None) => return Some((0, 0)),
                Some(_) => outlook.best_discard(left)?.1,
                None => left,
            };
            Some((shortfall(hand).distance(0), outlook.all_chances(hand)))
        };
        let wins = *action == Action::Hu {};
        remarks.merit(wins, "就胡了", "wins");
        remarks.fault(
            !wins && actions.contains(&Action::Hu {}),
            "放过了胡牌",
            "lets a win go",
        );
        let (Some((distance, chances)), false) = (prospects(action), wins) else {
            return remarks;
        };
        let others = actions.iter().filter(|it| **it != Action::Hu {});
        let all = Vec::from_iter(others.filter_map(prospects));
        let is_nearest = all.iter().all(|(other, _)| distance <= *other);
        let is_widest = all.iter().all(|it| it.0 > distance || it.1 <= chances);
        let helps = action.claim().is_some() && distance < shortfall(whole).distance(0);
        let left = left_by(view, whole, action).unwrap_or(whole);
        let is_tidier = shortfall(left).strays < shortfall(whole).strays;
        let is_kai = *action == Action::Kai {};
        let discard = match action {
            Action::PlayCards { cards } => cards.first().map(|card| card.face()),
            _ => None,
        };
        let is_safe = discard.is_some_and(|face| outlook.unseen[face] < 2);

        remarks.merit(
            is_kai,
            "能多得分，胡了还是大胡",
            "earns points, and makes any win a big one",
        );
        remarks.merit(
            distance == 1 && (helps || discard.is_some()),
            "就能听牌",
            "makes you ready",
        );
        remarks.merit(helps, "离胡牌更近一步", "brings you nearer to a win");
        remarks.merit(
            discard.is_some() && is_nearest && is_widest,
            "进张最多",
            "leaves the best chances of a useful card",
        );
        remarks.merit(
            is_tidier,
            "能少一些散牌",
            "leaves fewer cards outside groups",
        );
        remarks.merit(is_safe, "别人碰不了", "gives nobody a peng");
        remarks.merit(
            action.claim().is_some(),
            "能亮出一组牌",
            "lays down a group",
        );
        remarks.merit(left == whole, "不用拆手里的牌", "keeps your hand as it is");
        remarks.merit(
            is_nearest,
            "不耽误胡牌",
            "keeps you as near to a win as can be",
        );

        let could_be_ready = all.iter().any(|(distance, _)| *distance <= 1);
        let breaks = shortfall(left).strays > shortfall(whole).strays;
        remarks.fault(
            !is_kai && actions.contains(&Action::Kai {}),
            "错过了开",
            "lets a kai go",
        );
        remarks.fault(breaks, "拆了成组的牌", "breaks up a group");
        remarks.fault(
            could_be_ready && distance > 1,
            "就听不了牌了",
            "gives up a ready hand",
        );
        remarks.fault(!is_nearest, "离胡牌更远了", "leaves you further from a win");
        remarks.fault(
            !is_widest,
            "进张变少了",
            "leaves fewer cards that would help",
        );
        remarks
    }
}

/// Red and yellow are named as one side of a xiangqi set is, and green and white as the other.
fn name(card: Card) -> (String, String) {
    const COLOURS: [(char, &str); 4] = [
        ('黄', "yellow"),
        ('红', "red"),
        ('绿', "green"),
        ('白', "white"),
    ];
    const RANKS: [&str; 7] = [
        "general", "advisor", "elephant", "chariot", "horse", "cannon", "soldier",
    ];
    let Card::Plain(colour, rank) = card else {
        return ("金条".to_owned(), "gold bar".to_owned());
    };
    let glyphs = match colour {
        Colour::Yellow | Colour::Red => ['帅', '仕', '相', '车', '马', '炮', '兵'],
        Colour::Green | Colour::White => ['将', '士', '象', '车', '马', '包', '卒'],
    };
    let ((zh, en), rank) = (COLOURS[colour as usize], rank as usize);
    (
        format!("{zh}{}", glyphs[rank]),
        format!("{en} {}", RANKS[rank]),
    )
}
