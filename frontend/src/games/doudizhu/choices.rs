//! What the player is asked and told: the prompt, the buttons and the hints.

use paizhuo_shared::engine::{Action as Wire, Game, SeatView};
use paizhuo_shared::games::doudizhu::{
    self as game, Action, Bidding, Cards, DouDizhu, FACTORS, Pattern, Phase, Play, Public, Ranks,
    Refusal,
};

use super::Sight;
use super::faces::kind_name;
use super::sight::in_order;
use super::story::{bid_word, factor_word, pass_word, refusal, verdict};
use super::wilds::{self, Shown};
use crate::platform::i18n::{Text, t, tf};
use crate::stage::shedding::{self, Facing};
use crate::stage::{Control, Hand, Intent, Overlay, Selection, Setting, Tone, encoded};

type Turn<'a> = SeatView<'a, DouDizhu>;

/// In a selection: the player is being asked what the wilds stand for.
const ASKING: u32 = 1 << 20;

/// In a selection: a hint has settled that the wilds make this.
fn settled(pattern: Pattern) -> u32 {
    ASKING + 1 + 16 * pattern.kind as u32 + u32::from(pattern.rank.index())
}

/// None before the play, which is left to a bot's judgement.
pub(super) fn hints(turn: Turn<'_>) -> Vec<Action> {
    if turn.public.phase() != Phase::Play {
        return Vec::new();
    }
    let mut hints = game::hints(turn);
    if hints.is_empty() {
        hints.push(Action::Pass {});
    }
    hints
}

pub(super) fn select(public: &Public, cards: Cards, stands_for: Option<Ranks>) -> Selection {
    let mut selection = Hand::selection(&Vec::from(cards));
    if let Some(Ranks(ranks)) = stands_for {
        let mut readings = game::readings(public, cards).into_iter();
        let meant = readings.find(|play| play.cards == ranks);
        selection.extend(meant.map(|play| settled(play.pattern)));
    }
    selection
}

/// One card grows into the only play that it fits, and a sweep shrinks to the play in it.
pub(super) fn tidy(view: &Sight, picked: Selection) -> Selection {
    let Some(own) = view.seated() else {
        return picked;
    };
    let hand = in_order(own.private.hand, own.public.wild);
    let cards: Cards = shedding::picked(&hand, &picked);
    if let [card] = Vec::from(cards)[..] {
        let play = view.due().and_then(|turn| game::only_play_with(turn, card));
        return play.map_or(picked, |cards| Hand::selection(&Vec::from(cards)));
    }
    let mut public = view.public.clone();
    // Ahead of the turn, what there will be to beat is not known.
    public.to_beat = public.to_beat.filter(|_| view.due().is_some());
    let is_play = |cards| !game::readings(&public, cards).is_empty();
    shedding::tidy(&hand, picked, is_play)
}

pub(super) fn compose(overlay: &mut Overlay, view: &Sight, setting: &Setting<'_>) {
    let Some(turn) = view.due().filter(|_| setting.interactive) else {
        overlay.prompt = waiting(view, setting);
        return;
    };
    match (turn.public.phase(), turn.config.landlord_by()) {
        (Phase::Bidding, Bidding::Rob) => robbing(overlay, turn),
        (Phase::Bidding, _) => bidding(overlay, turn),
        (Phase::Doubling, _) => doubling(overlay, turn),
        (Phase::Play, _) => playing(overlay, turn, setting.selection),
    }
}

fn checked(turn: Turn<'_>, action: Action) -> Result<Wire, Text> {
    DouDizhu::check(turn, &action).map_err(refusal)?;
    Ok(encoded(&action))
}

fn decline(turn: Turn<'_>) -> Control {
    let (word, pass) = (pass_word(turn.public), checked(turn, Action::Pass {}));
    Control::checked("pass", word.get(), pass, Tone::Quiet)
}

fn bidding(overlay: &mut Overlay, turn: Turn<'_>) {
    let bid = |points| {
        let (key, action) = (format!("bid-{points}"), Action::Bid { points });
        Control::checked(&key, &bid_word(points), checked(turn, action), Tone::Plain)
    };
    let pass = decline(turn);
    overlay.prompt = match turn.public.bid {
        _ if pass.intent.is_none() => tf!("这次你必须叫分", "This time you must bid"),
        0 => tf!("叫地主吗？", "Bid to be the landlord?"),
        bid => tf!("已叫到 {bid} 分，还叫吗？", "The bid is {bid}. Go higher?"),
    };
    overlay.buttons = vec![pass, bid(1), bid(2), bid(3)];
}

fn robbing(overlay: &mut Overlay, turn: Turn<'_>) {
    let (public, pass) = (turn.public, decline(turn));
    overlay.prompt = match (public.caller, public.size()) {
        _ if pass.intent.is_none() => tf!("这次你必须叫地主", "This time you must call"),
        (None, _) => tf!("叫地主吗？", "Call to be the landlord?"),
        (_, 2) => tf!(
            "抢地主吗？要让对方 {} 张",
            "Rob? You would spare them {}",
            public.robs.saturating_add(1)
        ),
        _ => tf!("抢地主吗？输赢翻倍", "Rob, and double the stake?"),
    };
    let (key, word, action) = match public.caller {
        None => ("call", t("叫地主", "Call"), Action::Call {}),
        Some(_) => ("rob", t("抢地主", "Rob"), Action::Rob {}),
    };
    let claim = Control::checked(key, word.get(), checked(turn, action), Tone::Plain);
    overlay.buttons = vec![pass, claim];
}

fn doubling(overlay: &mut Overlay, turn: Turn<'_>) {
    let double = |factor| {
        let (label, tone) = match factor {
            1 => (factor_word(factor).get().to_owned(), Tone::Quiet),
            _ => (tf!("加倍 ×{factor}", "×{factor}"), Tone::Plain),
        };
        let action = checked(turn, Action::Double { factor });
        Control::checked(&format!("double-{factor}"), &label, action, tone)
    };
    overlay.prompt = tf!("加倍吗？选完一起亮", "Double the stake?");
    overlay.buttons = FACTORS.map(double).into();
}

fn playing(overlay: &mut Overlay, turn: Turn<'_>, selection: &[u32]) {
    let public = turn.public;
    let cards: Cards = shedding::picked(&in_order(turn.private.hand, public.wild), selection);
    let readings = offered(game::readings(public, cards), selection);
    let play = || {
        let stands_for = None;
        let printed = Action::PlayCards { cards, stands_for };
        let excuse = || {
            refusal(
                DouDizhu::check(turn, &printed)
                    .err()
                    .unwrap_or(Refusal::NotAPlay),
            )
        };
        let play = *readings.first().ok_or_else(excuse)?;
        let action = checked(turn, public.playing(play, cards))?;
        Ok((action, kind_name(play.pattern.kind)))
    };
    let choice = shedding::Turn {
        play: (!cards.is_empty()).then(play),
        pass: checked(turn, Action::Pass {}),
        facing: match public.to_beat {
            None => Facing::Lead,
            Some(_) if DouDizhu::legal(turn) == [Action::Pass {}] => Facing::Unbeatable,
            Some(last) if public.same_side(last.seat, turn.seat) => Facing::Partner,
            Some(last) => Facing::Opponent(kind_name(last.pattern.kind)),
        },
    };
    choice.compose(overlay);
    // A leader cannot pass, so that button's place is free.
    if let (open @ Ok(_), Some(pass)) = (
        checked(turn, Action::OpenHand {}),
        overlay.buttons.first_mut(),
    ) {
        let label = t("明牌 ×2", "Show hand ×2").get();
        *pass = Control::checked("open_hand", label, open, Tone::Quiet);
    }
    if readings.len() > 1 {
        ask(overlay, public, cards, &readings, selection);
    }
}

/// The reading that a hint has settled, or else the highest and the lowest of each type.
fn offered(readings: Vec<Play>, selection: &[u32]) -> Vec<Play> {
    let is_settled = |play: &&Play| selection.contains(&settled(play.pattern));
    if let Some(play) = readings.iter().find(is_settled) {
        return vec![*play];
    }
    let is_at_an_end = |play: &Play| {
        let mut alike = (readings.iter()).filter(|it| it.pattern.kind == play.pattern.kind);
        alike.next() == Some(play) || alike.next_back() == Some(play)
    };
    readings.iter().copied().filter(is_at_an_end).collect()
}

/// Play opens a sheet with a button for each reading.
fn ask(overlay: &mut Overlay, public: &Public, cards: Cards, readings: &[Play], selection: &[u32]) {
    let mut picked = selection.to_vec();
    picked.retain(|number| *number != ASKING);
    if let Some(play) = overlay.buttons.last_mut() {
        play.intent = Some(Intent::Select([&picked[..], &[ASKING]].concat()));
    }
    if !selection.contains(&ASKING) {
        overlay.prompt = tf!("有几种出法，点“出牌”来选", "Press Play, then choose how");
        return;
    }
    let choice = |(place, play): (usize, &Play)| {
        let shown = wilds::played(cards, Some(Ranks(play.cards)), public.wild);
        let action = Ok(encoded(&public.playing(*play, cards)));
        let name = kind_name(play.pattern.kind).get();
        let tone = if place == 0 {
            Tone::Strong
        } else {
            Tone::Plain
        };
        Control {
            faces: shown.into_iter().map(Shown::face).collect(),
            ..Control::checked(&format!("reading-{place}"), name, action, tone)
        }
    };
    let back = Control {
        intent: Some(Intent::Select(picked)),
        ..Control::cancel("cancel", t("取消", "Cancel"))
    };
    overlay.prompt = tf!("癞子当什么出？", "Play it as what?");
    overlay.picker = (readings.iter().enumerate().map(choice))
        .chain([back])
        .collect();
    overlay.buttons.clear();
}

fn waiting(view: &Sight, setting: &Setting<'_>) -> String {
    let (public, names) = (&view.public, setting.names);
    match (public.turn, &public.settlement) {
        _ if setting.pending.is_some() => tf!("发送中…", "Sending…"),
        (_, Some(settlement)) => verdict(settlement).get().to_owned(),
        _ if public.doubling => tf!("等大家选加倍", "Waiting for all to choose"),
        (None, None) => String::new(),
        (Some(seat), _) if names.is_own(seat) => tf!("轮到你了", "Your turn"),
        (Some(seat), _) => {
            let name = names.of(seat);
            match (public.landlord, public.caller, view.config.landlord_by()) {
                (Some(_), ..) => tf!("等{name}出牌", "{name} is to play"),
                (_, Some(_), _) => tf!("等{name}抢地主", "{name} may rob"),
                (.., Bidding::Rob) => tf!("等{name}叫地主", "{name} may call"),
                _ => tf!("等{name}叫分", "{name} is to bid"),
            }
        }
    }
}
