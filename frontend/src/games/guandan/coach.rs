//! What the coach of the first round says: why the hint is a good move, and what to watch for meanwhile.

use std::sync::Arc;

use paizhuo_shared::engine::{Game, SeatView};
use paizhuo_shared::games::guandan::{
    Action, Cards, Guandan, Phase, Reading, lesson_deal, partner,
};

use super::faces::{is_wild, reading_name};
use super::{Sight, rules};
use crate::games::guide::{Lesson, Situation};
use crate::platform::i18n::{Text, t, tf};

type Own<'a> = SeatView<'a, Guandan>;

pub(super) const LESSON: Lesson = Lesson {
    rule: Guandan::ID,
    deal: lesson_deal,
    opening: |_| Some(rules::aim()),
    coach,
};

fn coach(situation: &Situation<'_>) -> Option<String> {
    let config = Arc::new(Guandan::config(situation.config).ok()?);
    let view = Sight::from_json(config, Some(situation.seat), situation.view).ok()?;
    let own = view.seated()?;
    let remark = match situation
        .advice
        .map(|advice| advice.decode())
        .transpose()
        .ok()?
    {
        Some(Action::PlayCards { cards, reading }) => return Some(explain(own, cards, reading?)),
        Some(Action::Pass {}) => why_pass(own),
        Some(Action::Tribute { .. }) => t(
            "上局输了要进贡最大的牌。点“进贡”。",
            "You lost the last round, so you owe your highest card. Tap Pay.",
        ),
        Some(Action::GiveBack { .. }) => t(
            "收了贡，要还一张用不上的小牌。点“还贡”。",
            "For a tribute, return a low card that you can spare. Tap Give back.",
        ),
        None => meanwhile(own)?,
    };
    Some(remark.get().to_owned())
}

fn explain(own: Own<'_>, cards: Cards, reading: Reading) -> String {
    let (public, hand) = (own.public, own.private.hand);
    let splits_bomb = !reading.kind().explodes()
        && cards
            .iter()
            .any(|it| hand.count(it.rank()) >= 4 && cards.count(it.rank()) < hand.count(it.rank()));
    let why = match public.to_beat {
        _ if cards == own.private.hand => t("这一手就出完了！", "This empties your hand! "),
        Some(_) if reading.kind().explodes() => t(
            "炸弹能压别的牌型，现在值得用它抢出牌权。",
            "A bomb beats any plain type, and the lead is worth one now. ",
        ),
        Some(last) if last.seat == partner(own.seat) => t(
            "队友的牌不大，可以顺一手。",
            "Your partner’s play is low, so you may slip one in. ",
        ),
        Some(_) => t(
            "牌型一样、点数更大就能压。",
            "The same type with a higher rank beats it. ",
        ),
        None if public.count(partner(own.seat)) == cards.len() => t(
            "队友快出完了，送一手。",
            "Your partner is nearly out, so offer a way. ",
        ),
        None if splits_bomb => t(
            "你先出。这里拆开四张一样的，整手牌出得更快。",
            "You lead. Here, splitting four alike gets the whole hand out sooner. ",
        ),
        None if reading.kind().length() > 1 => t(
            "你先出。连着的牌能一次走很多张。",
            "You lead. Ranks in a row shed many cards at once. ",
        ),
        None => t(
            "你先出。大牌留着抢出牌权。",
            "You lead. Keep your best cards to win the lead back. ",
        ),
    };
    let wild = match cards.iter().any(|card| is_wild(card, public.level)) {
        true => t("红底的牌是逢人配，能当别的牌。", "The red card is wild. ").get(),
        false => "",
    };
    let (why, name) = (why.get(), reading_name(reading));
    tf!(
        "{why}{wild}点“出牌”，出{name}。",
        "{why}{wild}Tap Play for the {name}."
    )
}

fn why_pass(own: Own<'_>) -> Text {
    match own.public.to_beat {
        Some(last) if last.seat == partner(own.seat) => t(
            "对面是你的队友，不用压。点“不出”。",
            "That is your partner’s play, so let it stand. Tap Pass.",
        ),
        _ if Guandan::legal(own).len() == 1 => t(
            "你压不过这一手。点“不出”。",
            "Nothing of yours beats this. Tap Pass.",
        ),
        _ => t(
            "要压就得拆好牌或者用炸弹，还不值得。点“不出”。",
            "An answer would cost a bomb or a good group, and it is too soon. Tap Pass.",
        ),
    }
}

/// It changes seldom, so that there is time to read it. With `None`, the last remark stays.
fn meanwhile(own: Own<'_>) -> Option<Text> {
    if own.public.phase != Phase::Play || own.public.waits_for(own.seat) {
        return None;
    }
    Some(match own.private.hand.len() {
        0 => t(
            "你出完了！队友越早出完，你们升的级越多。",
            "You are out! The sooner your partner follows, the more levels you gain.",
        ),
        1..=10 => t(
            "剩 10 张以内要报牌。留意别人还剩几张。",
            "From 10 cards down, counts are shown. Watch who is nearly out.",
        ),
        _ => t(
            "点“理牌”，能把手里的牌排成最好的组合。",
            "Tap Arrange to see your hand in its best combinations.",
        ),
    })
}
