//! What the player is asked and told: the prompt, the buttons, and the choice among readings.

use paizhuo_shared::engine::{Action as Wire, Game, Seat, SeatView};
use paizhuo_shared::games::guandan::{
    self as game, Action, Cards, Guandan, Phase, Reading, SEATS, partner,
};

use super::Sight;
use super::faces::{face, kind_name, reading_name};
use super::story::{refusal, verdict};
use crate::platform::i18n::{Text, t, tf};
use crate::stage::shedding::{self, Facing};
use crate::stage::{Control, Intent, Overlay, Setting, Tone, encoded};

type Turn<'a> = SeatView<'a, Guandan>;

/// In a selection, beside the cards: the player has pressed Play, and is asked which reading is meant.
const ASKING: u32 = 1 << 16;

/// In a selection, beside the cards: a hint means them as this.
pub(super) fn declaration(reading: Reading) -> u32 {
    ASKING + 1 + reading.kind() as u32 * 16 + u32::from(reading.lowest().index())
}

pub(super) fn compose(overlay: &mut Overlay, view: &Sight, picked: Cards, setting: &Setting<'_>) {
    match view.due().filter(|_| setting.interactive) {
        None => overlay.prompt = waiting(view, setting),
        Some(turn) if turn.public.phase == Phase::Play => {
            playing(overlay, turn, picked, setting.selection)
        }
        Some(turn) => giving(overlay, turn, picked, setting),
    }
}

fn checked(turn: Turn<'_>, action: Action) -> Result<Wire, Text> {
    Guandan::check(turn, &action).map_err(refusal)?;
    Ok(encoded(&action))
}

fn giving(overlay: &mut Overlay, turn: Turn<'_>, picked: Cards, setting: &Setting<'_>) {
    let picked = picked.iter().next().filter(|_| picked.len() == 1);
    let button = if turn.public.phase == Phase::Tribute {
        overlay.prompt = tf!(
            "进贡：交出你最大的一张牌",
            "Tribute: give up your highest card"
        );
        // They differ only in suit, so the button is ready with one.
        let legal = Guandan::legal(turn);
        let action = picked
            .map(|card| Action::Tribute { card })
            .filter(|it| legal.contains(it));
        (
            "tribute",
            t("进贡", "Pay"),
            action.or(legal.first().copied()),
        )
    } else {
        let paid = turn
            .public
            .tributes
            .iter()
            .find(|gift| gift.to == turn.seat);
        let payer = paid
            .map(|gift| setting.names.of(gift.from))
            .unwrap_or_default();
        overlay.prompt = tf!("选一张牌还给{payer}", "Pick a card to give back to {payer}");
        (
            "give_back",
            t("还贡", "Give back"),
            picked.map(|card| Action::GiveBack { card }),
        )
    };
    let (key, label, action) = button;
    let offer = action
        .ok_or(t("请先点一张牌", "First tap a card"))
        .and_then(|it| checked(turn, it));
    let mut button = Control::checked(key, label.get(), offer, Tone::Strong);
    if let Some(Action::Tribute { card } | Action::GiveBack { card }) = action {
        button.faces.push(face(card, turn.public.level));
    }
    overlay.buttons = vec![button];
}

fn playing(overlay: &mut Overlay, turn: Turn<'_>, cards: Cards, selection: &[u32]) {
    let (public, level) = (turn.public, turn.public.level);
    let mut readings = game::readings(cards, level, public.standing());
    if let Some(&hinted) = readings
        .iter()
        .find(|it| selection.contains(&declaration(**it)))
    {
        readings = vec![hinted];
    }
    let play = || {
        let reading = game::declared(turn, cards, readings.first().copied()).map_err(refusal)?;
        Ok((
            encoded(&Action::play((reading, cards))),
            kind_name(reading.kind()),
        ))
    };
    let facing = match public.to_beat {
        None => Facing::Lead,
        Some(last) if last.seat == partner(turn.seat) => Facing::Partner,
        Some(_) if Guandan::legal(turn) == [Action::Pass {}] => Facing::Unbeatable,
        Some(last) => Facing::Opponent(kind_name(last.reading.kind())),
    };
    let opposed = public
        .standing()
        .filter(|_| matches!(facing, Facing::Opponent(_)));
    let (play, pass) = (
        (!cards.is_empty()).then(play),
        checked(turn, Action::Pass {}),
    );
    shedding::Turn { play, pass, facing }.compose(overlay);
    // With wilds about, the cards alone do not say what a play is.
    match (&readings[..], opposed) {
        ([], Some(last)) if cards.is_empty() => {
            overlay.prompt = tf!("要压：{}", "Beat the {}, or pass", reading_name(last));
        }
        ([], _) => {}
        ([only], _) => overlay.prompt = tf!("出{}？", "Play this {}?", reading_name(*only)),
        _ => ask(overlay, &readings, cards, selection),
    }
}

/// Play opens a sheet with each reading, and the likeliest first.
fn ask(overlay: &mut Overlay, readings: &[Reading], cards: Cards, selection: &[u32]) {
    let picks = Vec::from_iter(selection.iter().copied().filter(|number| *number < ASKING));
    overlay.prompt = tf!(
        "这几张牌有几种出法",
        "These cards can be played in several ways"
    );
    if let Some(play) = overlay.buttons.last_mut() {
        play.intent = Some(Intent::Select([&picks[..], &[ASKING]].concat()));
    }
    if !selection.contains(&ASKING) {
        return;
    }
    overlay.prompt = tf!("当成什么出？", "Play them as what?");
    overlay
        .picker
        .extend(readings.iter().enumerate().map(|(index, &reading)| {
            let action = Ok(encoded(&Action::play((reading, cards))));
            let tone = if index == 0 {
                Tone::Strong
            } else {
                Tone::Plain
            };
            Control::checked(&reading.to_string(), &reading_name(reading), action, tone)
        }));
    let back = Control::new("back", t("返回", "Back").get(), Some(Intent::Select(picks)));
    overlay.picker.push(Control {
        tone: Tone::Quiet,
        ..back
    });
}

fn waiting(view: &Sight, setting: &Setting<'_>) -> String {
    let (public, names) = (&view.public, setting.names);
    let due = Seat::all(SEATS).find(|seat| public.waits_for(*seat));
    match (due, public.phase) {
        _ if setting.pending.is_some() => tf!("发送中…", "Sending…"),
        (None, _) => verdict(view, names).unwrap_or_default(),
        (Some(seat), _) if names.is_own(seat) => tf!("轮到你了", "Your turn"),
        (Some(seat), Phase::Tribute) => tf!("等{}进贡", "{} is to pay tribute", names.of(seat)),
        (Some(seat), Phase::GiveBack) => {
            tf!("等{}还贡", "{} is to give a card back", names.of(seat))
        }
        (Some(seat), _) => tf!("等{}出牌", "{} is to play", names.of(seat)),
    }
}
