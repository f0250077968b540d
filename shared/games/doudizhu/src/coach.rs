//! What a review and a hint say of a move.

use paizhuo_engine::review::{Coach, Remarks, Weighed};
use paizhuo_engine::{Localised, Rng, Seat};
use paizhuo_pieces::cards::Counts;

use crate::bot::{self, Table, stakes, sure};
use crate::pattern::{RANKING, Splits};
use crate::plan::bombs;
use crate::{Action, DouDizhu, Kind, Phase, Play, Rank, View, turn};

/// For a whole review, in the units of the hard bot's search.
const WORK: u32 = 600_000;

impl Coach for DouDizhu {
    fn weigh(
        view: View<'_>,
        played: &Action,
        decisions: u32,
        rng: &mut Rng,
    ) -> Option<Weighed<Action>> {
        bot::weigh(view, *played, WORK / decisions.max(1), rng)
    }

    fn words(view: View<'_>, action: &Action) -> Localised {
        let (zh, en) = match (*action, view.public.phase()) {
            (Action::Bid { points }, _) => {
                let (zh, en) = (format!("叫 {points} 分"), format!("Bid {points}"));
                return Localised { zh, en };
            }
            (Action::PlayCards { .. }, _) => {
                return turn::play_of(view, *action).map(name).unwrap_or_default();
            }
            (Action::Call {}, _) => ("叫地主", "Call"),
            (Action::Rob {}, _) => ("抢地主", "Rob"),
            (Action::Double { factor: 1 }, _) => ("不加倍", "No double"),
            (Action::Double { factor: 2 }, _) => ("加倍", "Double"),
            (Action::Double { .. }, _) => ("超级加倍", "Super double"),
            (Action::OpenHand {}, _) => ("明牌", "Open hand"),
            (Action::Pass {}, Phase::Play) => ("不出", "Pass"),
            (Action::Pass {}, _) if view.public.caller.is_some() => ("不抢", "Pass"),
            (Action::Pass {}, _) => ("不叫", "Pass"),
        };
        Localised::new(zh, en)
    }

    fn remarks(view: View<'_>, action: &Action) -> Remarks {
        let (mut remarks, splits) = (Remarks::default(), Splits::new(RANKING));
        let table = Table::of(view, &splits);
        match (view.public.phase(), *action) {
            (Phase::Play, Action::OpenHand {}) => {
                remarks.merit(true, "能让输赢翻倍", "doubles the stake");
            }
            (Phase::Play, action) => on_a_turn(&mut remarks, view, &table, action),
            (_, action) => on_the_stake(&mut remarks, view, action),
        }
        remarks
    }
}

fn name(play: Play) -> Localised {
    let (pattern, low) = (play.pattern, play.pattern.rank);
    let ([zh, en], [top, _]) = (
        low.spoken(),
        Rank::at(low.index() + pattern.length - 1).spoken(),
    );
    let kickers = play.cards.at_least(1).without(pattern.body()).ranks();
    let kickers = kickers.flat_map(|rank| vec![rank.spoken(); play.cards.get(rank).into()]);
    let [with_zh, with_en] =
        [0, 1].map(|it| Vec::from_iter(kickers.clone().map(|names| names[it])).join(" "));
    let (zh, en) = match pattern.kind {
        Kind::Single if low > Rank::TWO => (zh.to_owned(), en.to_owned()),
        Kind::Single => (format!("单张 {zh}"), format!("Single {en}")),
        Kind::Pair => (format!("对 {zh}"), format!("Pair of {en}s")),
        Kind::Trio | Kind::TrioWithSingle | Kind::TrioWithPair => {
            (format!("三个 {zh}"), format!("Three {en}s"))
        }
        Kind::Straight => (format!("顺子 {zh}–{top}"), format!("Straight {en}–{top}")),
        Kind::PairStraight => (format!("连对 {zh}–{top}"), format!("Pairs {en}–{top}")),
        Kind::Plane | Kind::PlaneWithSingles | Kind::PlaneWithPairs => {
            (format!("飞机 {zh}–{top}"), format!("Plane {en}–{top}"))
        }
        Kind::FourWithSingles | Kind::FourWithPairs => {
            (format!("四个 {zh}"), format!("Four {en}s"))
        }
        Kind::MixedBomb | Kind::Bomb | Kind::WildBomb => {
            (format!("炸弹 {zh}"), format!("Bomb of {en}s"))
        }
        Kind::Rocket => ("王炸".to_owned(), "Rocket".to_owned()),
    };
    match with_en.is_empty() {
        true => Localised { zh, en },
        false => Localised {
            zh: format!("{zh} 带 {with_zh}"),
            en: format!("{en} with {with_en}"),
        },
    }
}

fn on_the_stake(remarks: &mut Remarks, view: View<'_>, action: Action) {
    let (worth, high) = (
        stakes::worth(stakes::own_weight(view)),
        stakes::high_cards(view),
    );
    let raises = !matches!(action, Action::Pass {} | Action::Double { factor: 1 });
    let (is_strong, is_weak) = (worth >= 2 || high >= 4, worth == 0 && high < 4);
    remarks.merit(
        raises && is_strong,
        "能让一手好牌多赢分",
        "makes the most of a strong hand",
    );
    remarks.merit(
        raises && high >= 2,
        "有大牌撑腰",
        "has high cards behind it",
    );
    remarks.merit(
        !raises && is_weak,
        "不拿一手弱牌冒险",
        "risks no more on a weak hand",
    );
    remarks.merit(!raises, "不会把输赢抬高", "does not raise the stake");
    remarks.fault(
        raises && is_weak,
        "是拿一手弱牌冒险",
        "risks more on a weak hand",
    );
    remarks.fault(
        !raises && is_strong,
        "浪费了一手好牌",
        "wastes a strong hand",
    );
}

fn on_a_turn(remarks: &mut Remarks, view: View<'_>, table: &Table<'_>, action: Action) {
    let (public, hand) = (view.public, view.private.hand);
    let needs = |seat| (public.seat(seat).held).saturating_sub(public.spare(seat));
    let is_partner = |seat: Seat| public.same_side(view.seat, seat);
    let on_partner = public.to_beat.is_some_and(|it| is_partner(it.seat));
    let is_pressed = (public.to_beat).is_some_and(|it| !on_partner && needs(it.seat) <= 2);
    let is_sure = sure::win(view, action, sure::GLANCE) == Some(action);
    let (Action::PlayCards { cards, .. }, Some(play)) = (action, turn::play_of(view, action))
    else {
        let can_beat = turn::legal(view).len() > 1;
        remarks.merit(
            !can_beat,
            "是因为没有牌压得住",
            "is all there is: nothing beats that play",
        );
        remarks.merit(
            on_partner,
            "能让队友接着走",
            "lets your partner's play stand",
        );
        remarks.merit(true, "能把牌留到后面用", "keeps your cards for later");
        remarks.fault(
            table.going_out().is_some(),
            "错过了一手出完",
            "misses going out",
        );
        remarks.fault(
            is_pressed,
            "放走了快出完的对手",
            "lets through an opponent who is nearly out",
        );
        return;
    };
    let (before, after) = (hand.counts(), hand.without(cards).counts());
    let (explodes, size) = (play.pattern.kind.explodes(), cards.len());
    let plays = |hand: Counts| RANKING.split::<Kind>(hand).plays;
    let (planned, left) = (plays(before), plays(after));
    let goes_out = size >= needs(view.seat);
    let next = public.after(view.seat);
    let leads = public.to_beat.is_none();
    let feeds = leads && is_partner(next) && needs(next) == size && play.pattern.rank < Rank::TEN;
    let is_tidy = left.len() < planned.len();

    remarks.merit(goes_out, "就出完了", "goes out");
    remarks.merit(
        is_sure && explodes,
        "稳赢，还能翻倍",
        "wins for sure, at a higher stake",
    );
    remarks.merit(is_sure, "怎么都能赢", "wins whatever the others hold");
    remarks.merit(
        feeds,
        "能给快出完的队友送牌",
        "gives your partner a chance to go out",
    );
    remarks.merit(
        is_pressed,
        "能拦住快出完的对手",
        "stands in the way of an opponent who is nearly out",
    );
    remarks.merit(explodes, "能抢下出牌权", "fights for the lead with a bomb");
    remarks.merit(
        table.keeps_lead(&play),
        "不用炸弹就压不住",
        "can be beaten only by a bomb",
    );
    remarks.merit(size >= 5, "能一次走掉很多牌", "sheds many cards at once");
    let is_low = play.pattern.rank <= Rank::TEN;
    remarks.merit(
        is_tidy && is_low,
        "能走掉小牌，又不拆牌",
        "sheds low cards and breaks nothing",
    );
    remarks.merit(is_tidy, "能少一手牌", "leaves one play fewer in your hand");
    remarks.merit(
        !leads && !on_partner,
        "不让对手轻松过牌",
        "makes the other side pay for the trick",
    );
    remarks.merit(
        leads && is_low,
        "能把大牌留在后面",
        "keeps your high cards for later",
    );
    if goes_out {
        return;
    }

    let breaks = |kinds: &[Kind]| {
        let count = |plays: &[Play]| {
            plays
                .iter()
                .filter(|it| kinds.contains(&it.pattern.kind))
                .count()
        };
        !is_tidy && !kinds.contains(&play.pattern.kind) && count(&left) < count(&planned)
    };
    let splits_up = |count| {
        let split = before.exactly(count).and(after.at_least(1));
        !is_tidy && !split.and(cards.counts().at_least(1)).is_empty()
    };
    remarks.fault(
        table.going_out().is_some() && !is_sure,
        "错过了一手出完",
        "misses going out",
    );
    remarks.fault(
        on_partner && explodes,
        "炸了自己的队友",
        "bombs your own partner",
    );
    let spoils = !explodes && bombs(after) < bombs(before);
    let spoils_rocket = spoils && before.has_both_jokers() && !after.has_both_jokers();
    remarks.fault(spoils_rocket, "拆了王炸", "splits your rocket");
    remarks.fault(spoils, "拆了炸弹", "breaks your bomb");
    remarks.fault(
        table.is_risky(&play),
        "可能让对手直接走完",
        "may let an opponent go out",
    );
    remarks.fault(
        breaks(&[Kind::Straight]),
        "拆了顺子",
        "breaks your straight",
    );
    remarks.fault(
        breaks(&[Kind::PairStraight]),
        "拆了连对",
        "breaks your run of pairs",
    );
    remarks.fault(splits_up(3), "拆了三张", "breaks your trio");
    remarks.fault(splits_up(2), "拆了对子", "splits your pair");
    remarks.fault(on_partner, "压了自己的队友", "beats your own partner");
    let is_early = left.len() > 2 && !is_pressed;
    remarks.fault(
        explodes && is_early,
        "早早用掉了炸弹",
        "spends a bomb with much still to play",
    );
    let spends_wild = public.wild.is_some_and(|rank| cards.count(rank) > 0);
    remarks.fault(spends_wild, "用掉了癞子", "spends a wild");
    let is_high = play.pattern.rank >= Rank::TWO && !explodes;
    remarks.fault(
        is_high && is_early,
        "早早用掉了大牌",
        "spends a top card with much still to play",
    );
}
