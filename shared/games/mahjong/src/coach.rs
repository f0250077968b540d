//! What a review and a hint say of a move.

use paizhuo_engine::review::{Coach, Remarks, Weighed};
use paizhuo_engine::{Localised, Rng};

use crate::bot::{after, danger, search, ties};
use crate::choices::{holding, legal, win};
use crate::{Action, Holding, Mahjong, Sight, Suit, Tile, unseen};

/// For a whole review, in turns that are played out.
const WORK: u32 = 240_000;

const SUITS: [[&str; 2]; 3] = [["万", "Characters"], ["筒", "Dots"], ["条", "Bamboo"]];

impl Coach for Mahjong {
    fn weigh(
        view: Sight<'_>,
        played: &Action,
        decisions: u32,
        rng: &mut Rng,
    ) -> Option<Weighed<Action>> {
        search::weigh(view, played, WORK / decisions.max(1), rng)
    }

    fn words(view: Sight<'_>, action: &Action) -> Localised {
        let offered = Vec::from_iter(view.public.phase.offer().map(|offer| offer.card));
        let ([zh, en], tiles) = match action {
            Action::Hu {} => return Localised::new("胡", "Hu"),
            Action::Pass {} => return Localised::new("过", "Pass"),
            Action::Void { suit } => {
                let [zh, en] = SUITS[*suit as usize];
                let (zh, en) = (format!("缺{zh}"), format!("Void {en}"));
                return Localised { zh, en };
            }
            Action::Exchange { cards } => (["换", "Exchange"], &cards[..]),
            Action::PlayCards { cards } => (["打", "Discard"], &cards[..]),
            Action::Kong { card } => (["杠", "Kong"], std::slice::from_ref(card)),
            Action::Peng {} => (["碰", "Peng"], &offered[..]),
        };
        let numeral = |tile: &Tile| {
            "一二三四五六七八九"
                .chars()
                .nth(usize::from(tile.rank()) - 1)
        };
        let numerals = String::from_iter(tiles.iter().filter_map(numeral));
        let digits = String::from_iter(tiles.iter().map(|tile| format!(" {}", tile.rank())));
        let [suit_zh, suit_en] = tiles
            .first()
            .map_or([""; 2], |it| SUITS[it.suit() as usize]);
        Localised {
            zh: format!("{zh}{numerals}{suit_zh}"),
            en: format!("{en}{digits} {suit_en}"),
        }
    }

    fn remarks(view: Sight<'_>, action: &Action) -> Remarks {
        let (mut remarks, hand) = (Remarks::default(), holding(view));
        let left = after(view, action, |hand| hand.missing()).unwrap_or(u8::MAX);
        let held = |suit: Suit| hand.concealed.total_of(suit);
        let can_win = view
            .public
            .phase
            .turn()
            .or(view.public.phase.offer().map(|it| it.source));
        let can_win = can_win.is_some() && win(view).is_ok();
        remarks.fault(
            can_win && *action != Action::Hu {},
            "放过了胡牌",
            "lets a win go",
        );
        match action {
            Action::Hu {} => remarks.merit(true, "就胡了", "wins"),
            Action::Void { suit } => {
                let is_shortest = Suit::ALL.into_iter().all(|it| held(it) >= held(*suit));
                remarks.merit(
                    is_shortest,
                    "缺的是最少的一门",
                    "gives up your shortest suit",
                );
                remarks.merit(true, "能留下另外两门", "keeps your other two suits");
                remarks.fault(
                    !is_shortest,
                    "要多打几张缺门牌",
                    "leaves more tiles to get rid of",
                );
            }
            Action::Exchange { cards } => {
                let own = cards.first().map_or(0, |tile| held(tile.suit()));
                let is_shortest = Suit::ALL
                    .into_iter()
                    .all(|it| held(it) >= own || held(it) < 3);
                remarks.merit(
                    is_shortest,
                    "换走的是较少的一门",
                    "passes on tiles of a short suit",
                );
                remarks.merit(true, "能留下另外两门", "keeps your other two suits");
            }
            Action::PlayCards { cards } => {
                cards
                    .iter()
                    .for_each(|tile| on_a_discard(&mut remarks, view, *tile));
            }
            Action::Kong { .. } => {
                remarks.merit(true, "能多一根，还多摸一张", "adds a root, and draws again");
                remarks.fault(
                    left > hand.missing().max(1),
                    "离听牌更远了",
                    "takes you further from ready",
                );
            }
            Action::Peng {} => {
                let helps = left < hand.missing();
                remarks.merit(helps && left == 1, "就能听牌", "makes you ready");
                remarks.merit(helps, "离听牌更近一步", "brings you nearer to ready");
                remarks.merit(true, "能凑成一副刻子", "completes a triplet");
                remarks.fault(!helps, "并不能更快听牌", "brings you no nearer to ready");
            }
            Action::Pass {} => {
                let peng = Some(Action::Peng {}).filter(|peng| legal(view).contains(peng));
                let helps = peng.and_then(|it| after(view, &it, |hand| hand.missing()));
                let helps = helps.is_some_and(|missing| missing < left);
                remarks.merit(true, "不用拆手里的牌", "keeps your hand as it is");
                remarks.fault(helps, "错过了一个有用的碰", "lets a useful peng go");
            }
        }
        remarks
    }
}

fn on_a_discard(remarks: &mut Remarks, view: Sight<'_>, tile: Tile) {
    let (whole, unseen) = (holding(view), unseen(view));
    // What a hand lacks, and how many unseen tiles would help it.
    let prospects = |hand: Holding<'_>| {
        let missing = hand.missing();
        let useful = unseen
            .kinds()
            .filter(|it| hand.with(*it).missing() < missing);
        (missing, useful.map(|it| u32::from(unseen[it])).sum::<u32>())
    };
    let Some(hand) = whole.without(tile) else {
        return;
    };
    let is_void = whole.void == Some(tile.suit());
    let allowed = whole
        .concealed
        .kinds()
        .filter(|it| !is_void || it.suit() == tile.suit());
    let all = Vec::from_iter(
        allowed
            .clone()
            .filter_map(|it| whole.without(it))
            .map(prospects),
    );
    let (missing, useful) = prospects(hand);
    let is_nearest = all.iter().all(|(other, _)| missing <= *other);
    let is_widest = all.iter().all(|it| it.0 > missing || it.1 <= useful);
    let long = hand
        .suits()
        .iter()
        .find(|suit| hand.all().total_of(**suit) >= 9);
    let risk = |tile| danger::expected_loss(view, tile);
    let least_risk = allowed.map(risk).fold(f32::MAX, f32::min);

    remarks.merit(
        view.public.has_won(view.seat),
        "是因为胡牌后只能摸什么打什么",
        "is all there is: a winner discards what it draws",
    );
    remarks.merit(is_void, "先打掉了缺门的牌", "gets rid of your void suit");
    remarks.merit(
        missing == 1 && is_widest,
        "听的牌最多",
        "makes you ready, on the most tiles",
    );
    remarks.merit(missing == 1, "就能听牌", "makes you ready");
    remarks.merit(
        is_nearest && is_widest,
        "进张最多",
        "leaves the most tiles that would help",
    );
    remarks.merit(
        long.is_some_and(|it| *it != tile.suit()),
        "能往清一色做",
        "works towards a flush",
    );
    remarks.merit(
        ties(whole.concealed, tile) < 1.0,
        "打掉的是孤张",
        "drops a tile that stands alone",
    );
    remarks.merit(
        risk(tile) <= least_risk,
        "最不容易点炮",
        "is the least likely to deal in",
    );
    remarks.merit(
        is_nearest,
        "不耽误听牌",
        "keeps you as near to ready as can be",
    );
    let pairs = |hand: Holding<'_>| {
        hand.concealed
            .kinds()
            .filter(|it| hand.concealed[*it] >= 2)
            .count()
    };
    remarks.merit(
        pairs(hand) == pairs(whole),
        "能留住对子",
        "keeps your pairs",
    );

    let could_be_ready = all.iter().any(|(missing, _)| *missing == 1);
    remarks.fault(
        could_be_ready && missing > 1,
        "就听不了牌了",
        "gives up a ready hand",
    );
    remarks.fault(!is_nearest, "离听牌更远了", "takes you further from ready");
    remarks.fault(
        risk(tile) > least_risk + 0.5,
        "很容易点炮",
        "is likely to deal in",
    );
    remarks.fault(
        missing == 1 && !is_widest,
        "听的牌变少了",
        "waits on fewer tiles",
    );
    remarks.fault(
        !is_widest,
        "进张变少了",
        "leaves fewer tiles that would help",
    );
    remarks.fault(
        long == Some(&tile.suit()),
        "离清一色更远了",
        "takes you further from a flush",
    );
}
