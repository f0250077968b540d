//! What the player presses: a twin for each thing on the table, the two buttons, and the prompt.

use paizhuo_shared::engine::Game;
use paizhuo_shared::games::generals::{Action, Generals, Refusal, Target, preview};

use super::aim::Aiming;
use super::choice::{Choice, Spot, Step};
use super::{Board, Turn, words};
use crate::platform::i18n::{t, tf};
use crate::stage::{Control, Overlay, Rect, Tone};

pub(super) fn compose(
    overlay: &mut Overlay,
    board: &Board<'_>,
    spots: &[(Spot, Rect)],
    aiming: &Aiming,
) {
    let (turn, choice) = (board.turn(), aiming.choice);
    overlay.places = board.layout.places;
    overlay.is_board = true;
    overlay.twins_label = t("战场和手牌", "The fields and the hand").get();
    overlay.drop = aiming.drop.map(Step::intent);
    let has_slots = turn.is_some_and(|turn| choice.enters(turn));
    // Slots come and go at the end. In the middle they would move the card that was just picked
    // within the DOM, which takes the focus and the pointer from it.
    let is_slot = |(spot, _): &&(Spot, Rect)| matches!(spot, Spot::Slot(_));
    let slots = spots.iter().filter(|it| has_slots && is_slot(it));
    let shown = spots.iter().filter(|it| !is_slot(it)).chain(slots);
    overlay.twins = shown
        .map(|&(spot, rect)| twin(board, choice, spot, rect))
        .collect();
    overlay.prompt = turn.map_or_else(|| news(board), |turn| task(turn, choice));
    if board.setting.names.is_own(board.near) && !board.setting.ended {
        overlay.buttons = buttons(turn, choice);
    }
}

fn twin(board: &Board<'_>, choice: Choice, spot: Spot, rect: Rect) -> Control {
    let (view, names, turn) = (board.view, board.setting.names, board.turn());
    let mut label = match spot {
        Spot::Card(seat, index) => {
            let card = board
                .hand(seat)
                .and_then(|hand| view.config.card(*hand.get(index)?));
            card.map(|card| words::summary(&view.config, card))
                .unwrap_or_default()
        }
        Spot::Piece(target) => words::piece(view, names, target),
        Spot::Slot(slot) => tf!("第 {} 格", "Slot {}", slot + 1),
    };
    let step = turn.map(|turn| choice.then(turn, spot));
    if let (Some(turn), Some(Ok(Step::Act(action)))) = (turn, step)
        && let Some(outcome) =
            preview(turn, &action).and_then(|it| words::forecast(view, names, &it))
    {
        label = format!("{label} {outcome}");
    }
    let offer = step
        .ok_or(None)
        .and_then(|step| step.map_err(|cause| Some(words::refusal(cause))));
    Control {
        rect,
        selected: choice.source == Some(spot) || choice.slot.map(Spot::Slot) == Some(spot),
        draggable: turn.is_some_and(|turn| Choice::of(spot).actor(turn).is_ok()),
        readable: true,
        ..Control::offering(spot.key(), label, offer.map(Step::intent))
    }
}

/// Both keep their places, so that a second tap on one never lands on the other.
fn buttons(turn: Option<Turn<'_>>, choice: Choice) -> Vec<Control> {
    let attacks = matches!(choice.source, Some(Spot::Piece(Target::Unit(_))));
    let label = if attacks {
        t("攻击", "Attack")
    } else {
        t("出牌", "Play")
    };
    let action = turn.ok_or(None).and_then(|turn| {
        let unchosen = t("先选一张手牌或一名武将", "First pick a card or a general");
        (choice.action(turn)).map_err(|cause| Some(cause.map_or(unchosen, words::refusal)))
    });
    let end = turn.map(|_| Step::Act(Action::EndTurn {}).intent());
    vec![
        Control {
            tone: Tone::Strong,
            shortcut: Some("P"),
            ..Control::offering("play", label.get(), action.map(|it| Step::Act(it).intent()))
        },
        Control {
            tone: if turn.is_some_and(is_spent) {
                Tone::Strong
            } else {
                Tone::Plain
            },
            shortcut: Some("E"),
            ..Control::new("end-turn", t("结束回合", "End turn").get(), end)
        },
    ]
}

fn is_spent(turn: Turn<'_>) -> bool {
    Generals::legal(turn) == [Action::EndTurn {}]
}

fn task(turn: Turn<'_>, choice: Choice) -> String {
    let task = match choice.action(turn) {
        Ok(_) if choice.target.is_some() => {
            t("点目标或按钮确认", "Confirm on the target or the button")
        }
        Err(Some(Refusal::NeedsTarget)) if choice.enters(turn) && choice.slot.is_none() => {
            t("选一个空位或目标", "Pick a slot or a target")
        }
        Err(Some(Refusal::NeedsTarget)) if choice.actor(turn).is_ok() => {
            t("选一个目标", "Pick a target")
        }
        Err(Some(cause)) => words::refusal(cause),
        Ok(_) if choice.enters(turn) => t("选一个空位，或点“出牌”", "Pick a slot, or press Play"),
        Ok(_) => t("点“出牌”使用", "Press Play to use it"),
        Err(None) if is_spent(turn) => t(
            "没有能做的了，结束回合吧",
            "Nothing left to do: end your turn",
        ),
        Err(None) => t("轮到你了：出牌或攻击", "Your turn: play a card or attack"),
    };
    task.get().to_owned()
}

/// What is going on, while the viewer has nothing to decide.
fn news(board: &Board<'_>) -> String {
    let (public, names) = (&board.view.public, board.setting.names);
    match public.winner {
        Some(winner) => tf!("{}赢了", "{} won", names.of(winner)),
        None if public.over => tf!("平局", "A draw"),
        None if board.setting.ended => tf!("对局结束", "The battle is over"),
        None if public.turn == 0 => tf!("正在发牌……", "Dealing…"),
        None if names.is_own(public.active) => tf!("你的回合", "Your turn"),
        None => tf!("{}的回合", "{} is moving…", names.of(public.active)),
    }
}
