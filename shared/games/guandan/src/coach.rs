//! What a review and a hint say of a move.

use paizhuo_engine::review::{Coach, Remarks, Weighed};
use paizhuo_engine::{Localised, Rng};

use crate::bot::{self, sure};
use crate::{
    Action, Cards, Guandan, Kind, Own, Rank, Reading, SEATS, arrange, declared, partner, plays,
    ranking,
};

/// For a whole review, in turns that are played out.
const WORK: u32 = 2_000_000;

impl Coach for Guandan {
    fn weigh(
        view: Own<'_>,
        played: &Action,
        decisions: u32,
        rng: &mut Rng,
    ) -> Option<Weighed<Action>> {
        bot::weigh(view, played, WORK / decisions.max(1), rng)
    }

    fn words(view: Own<'_>, action: &Action) -> Localised {
        let ([zh, en], card) = match *action {
            Action::Pass {} => return Localised::new("不出", "Pass"),
            Action::PlayCards { cards, reading } => {
                return declared(view, cards, reading).map(name).unwrap_or_default();
            }
            Action::Tribute { card } => (["进贡", "Pay"], card),
            Action::GiveBack { card } => (["还贡", "Give back"], card),
        };
        let [in_zh, in_en] = card.rank().spoken();
        let (zh, en) = (format!("{zh} {in_zh}"), format!("{en} {in_en}"));
        Localised { zh, en }
    }

    fn remarks(view: Own<'_>, action: &Action) -> Remarks {
        let (mut remarks, public) = (Remarks::default(), view.public);
        let on_partner = (public.to_beat).is_some_and(|it| it.seat == partner(view.seat));
        let is_short = |it: crate::Play| (1..=5).contains(&public.count(it.seat));
        let is_pressed = !on_partner && public.to_beat.is_some_and(is_short);
        let can_go_out = bot::going_out(view).is_some();
        match *action {
            Action::Tribute { .. } => {
                remarks.merit(
                    true,
                    "符合规矩：进贡要给最大的牌",
                    "pays your highest card, as a tribute must",
                );
            }
            Action::GiveBack { card } => {
                let hand = view.private.hand;
                let plays = |hand| arrange(hand, public.level).len();
                let is_loose = plays(hand.without(Cards::from_iter([card]))) < plays(hand);
                remarks.merit(is_loose, "正好送走一张散牌", "gives away a loose card");
                remarks.merit(true, "能把大牌留给自己", "keeps your high cards");
            }
            Action::Pass {} => {
                let is_stuck = plays(view.private.hand, public.level, public.standing()).is_empty();
                remarks.merit(
                    is_stuck,
                    "是因为没有牌压得住",
                    "is all there is: nothing beats that play",
                );
                remarks.merit(
                    on_partner,
                    "能让对家接着走",
                    "lets your partner's play stand",
                );
                remarks.merit(true, "能把牌留到后面用", "keeps your cards for later");
                remarks.fault(can_go_out, "错过了一手出完", "misses going out");
                remarks.fault(
                    is_pressed,
                    "放走了快出完的对手",
                    "lets through an opponent who is nearly out",
                );
            }
            Action::PlayCards { cards, reading } => {
                let goes_out = cards == view.private.hand;
                let runs_home = sure::run_home(view, *action) == Some(*action);
                remarks.merit(goes_out, "就出完了", "goes out");
                remarks.merit(
                    runs_home,
                    "能一路出完，对手拦不住",
                    "goes all the way out, and no opponent can stop it",
                );
                remarks.merit(
                    is_pressed,
                    "能拦住快出完的对手",
                    "stands in the way of an opponent who is nearly out",
                );
                remarks.fault(
                    can_go_out && !goes_out,
                    "错过了一手出完",
                    "misses going out",
                );
                if let (Ok(reading), false) = (declared(view, cards, reading), goes_out) {
                    on_a_play(&mut remarks, view, (reading, cards), on_partner);
                }
            }
        }
        remarks
    }
}

fn name(reading: Reading) -> Localised {
    let ([zh, en], [top, _]) = (reading.lowest().spoken(), reading.top().spoken());
    let run = |name_zh, name_en| {
        (
            format!("{name_zh} {zh}–{top}"),
            format!("{name_en} {en}–{top}"),
        )
    };
    let (is_joker, size) = (reading.lowest() > Rank::TWO, reading.kind().size());
    let (zh, en) = match reading.kind() {
        Kind::Single if is_joker => (zh.to_owned(), en.to_owned()),
        Kind::Single => (format!("单张 {zh}"), format!("Single {en}")),
        Kind::Pair if is_joker => (format!("对{zh}"), format!("Pair of {en}s")),
        Kind::Pair => (format!("对 {zh}"), format!("Pair of {en}s")),
        Kind::Triple => (format!("三个 {zh}"), format!("Three {en}s")),
        Kind::FullHouse => (format!("三个 {zh} 带一对"), format!("Full house of {en}s")),
        Kind::Straight => run("顺子", "Straight"),
        Kind::ThreePairs => run("三连对", "Pairs"),
        Kind::TwoTriples => run("钢板", "Triples"),
        Kind::StraightFlush => run("同花顺", "Straight flush"),
        Kind::FourJokers => ("四大天王".to_owned(), "Four jokers".to_owned()),
        _ => (
            format!("{size} 张 {zh} 的炸弹"),
            format!("Bomb of {size} × {en}"),
        ),
    };
    Localised { zh, en }
}

fn on_a_play(
    remarks: &mut Remarks,
    view: Own<'_>,
    (reading, cards): (Reading, Cards),
    on_partner: bool,
) {
    let (public, hand, kind) = (view.public, view.private.hand, reading.kind());
    let [planned, left] = [hand, hand.without(cards)].map(|it| arrange(it, public.level));
    let (is_tidy, leads) = (left.len() < planned.len(), public.to_beat.is_none());
    let height = ranking(public.level).height(reading.0);
    let is_low = height <= 8 && !kind.explodes();
    let fits = |places| public.count(view.seat.after(places, SEATS)) == cards.len();
    let is_safe = sure::is_unbeatable(view, reading);

    remarks.merit(
        leads && is_low && fits(2),
        "能给快出完的对家送牌",
        "gives your partner a chance to go out",
    );
    remarks.merit(is_safe, "对手压不住", "cannot be beaten by an opponent");
    remarks.merit(
        kind.explodes(),
        "能抢下出牌权",
        "fights for the lead with a bomb",
    );
    remarks.merit(
        cards.len() >= 5,
        "能一次走掉很多牌",
        "sheds many cards at once",
    );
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

    let loses = |is_of: fn(Kind) -> bool| {
        let count =
            |plays: &[(Reading, Cards)]| plays.iter().filter(|it| is_of(it.0.kind())).count();
        !is_of(kind) && count(&left) < count(&planned)
    };
    let is_risky = cards.len() <= 2 && (fits(1) || fits(3)) && !is_safe;
    let is_early = left.len() > 3;
    remarks.fault(
        on_partner && kind.explodes(),
        "炸了自己的对家",
        "bombs your own partner",
    );
    remarks.fault(loses(Kind::explodes), "拆了炸弹", "breaks your bomb");
    remarks.fault(is_risky, "可能让对手直接走完", "may let an opponent go out");
    remarks.fault(
        !is_tidy && loses(|it| it == Kind::Straight),
        "拆了顺子",
        "breaks your straight",
    );
    remarks.fault(on_partner, "压了自己的对家", "beats your own partner");
    remarks.fault(
        !is_tidy,
        "拆了牌，手数却没少",
        "breaks up a group, and leaves as many plays to make",
    );
    remarks.fault(
        kind.explodes() && is_early,
        "早早用掉了炸弹",
        "spends a bomb with much still to play",
    );
    let spends_wild = !kind.explodes() && !ranking(public.level).wilds(cards).is_empty();
    remarks.fault(
        spends_wild,
        "把逢人配用在了普通牌上",
        "spends a wild on a plain play",
    );
    let is_top = height >= 12 && !kind.explodes();
    remarks.fault(
        is_top && is_early,
        "早早用掉了大牌",
        "spends a top card with much still to play",
    );
}
