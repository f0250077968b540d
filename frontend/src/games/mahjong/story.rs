//! Each event in words, with its call, its sound and its time.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::mahjong::{Action, Cause, Event, OfferKind, Win};

use super::Sight;
use super::words::{
    cause, listed, meld_name, suit_name, tile_call, tile_name, tile_names, win_line,
};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names, signed};

fn told(seat: Option<Seat>, line: String, sound: Option<Sound>, hold: f64) -> Beat {
    let line = Some(line);
    Beat {
        seat,
        line,
        sound,
        hold,
        ..Beat::default()
    }
}

pub(super) fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
    match *event {
        Event::Dealt { dealer, .. } => {
            let line = tf!("{}坐庄", "The dealer: {}", names.of(dealer));
            told(Some(dealer), line, Some(Sound::Deal), 900.0)
        }
        Event::Swapped { ref gave, ref got } => {
            let (gave, got) = (tile_names(gave), tile_names(got));
            let line = tf!("换出{gave}，换来{got}", "You gave {gave}, and got {got}");
            told(view.seat(), line, None, 0.0)
        }
        Event::Exchanged { places } => {
            let to = match view.public.seat_count().saturating_sub(places) {
                _ if view.public.seat_count() == places.saturating_mul(2) => {
                    t("对家", "the player opposite")
                }
                1 => t("上家", "the player before"),
                _ => t("下家", "the next player"),
            };
            let line = tf!(
                "三张牌都给了{}",
                "Everyone passed three tiles to {}",
                to.get()
            );
            told(None, line, Some(Sound::Deal), 900.0)
        }
        Event::VoidsShown { ref suits } => {
            let each = view.public.seats().zip(suits).map(|(seat, suit)| {
                tf!(
                    "{}缺{}",
                    "{}: no {}",
                    names.of(seat),
                    suit_name(*suit).get()
                )
            });
            told(None, listed(each), Some(Sound::Flip), 800.0)
        }
        Event::Drew { .. } => Beat {
            hold: 220.0,
            ..Beat::default()
        },
        Event::Offered { offer } => {
            let (seat, who, tile) = (
                Some(offer.source),
                names.of(offer.source),
                tile_name(offer.card),
            );
            if offer.kind == OfferKind::Discard {
                let line = tf!("{who}打出{tile}", "{who} discarded the {tile}");
                return told(seat, line, Some(Sound::Place), 650.0).voiced(tile_call(offer.card));
            }
            let line = tf!(
                "{who}要补杠{tile}",
                "{who} began to add the {tile} to a peng"
            );
            told(seat, line, Some(Sound::Place), 650.0)
        }
        Event::Melded { seat, meld, .. } => {
            let (who, kind, tile) = (names.of(seat), meld_name(meld.kind), tile_name(meld.card));
            let line = tf!("{who}{}{tile}", "{who}: {}, {tile}", kind.get());
            let beat = told(Some(seat), line, Some(Sound::Call), 800.0);
            beat.shouted(if meld.is_kong() {
                t("杠", "Kong")
            } else {
                kind
            })
        }
        Event::Won { win } => {
            let sound = if names.is_own(win.seat) {
                Sound::Win
            } else {
                Sound::Call
            };
            told(Some(win.seat), win_line(&win, names), Some(sound), 1100.0).shouted(win_call(&win))
        }
        Event::Paid { ref line } if !line.payments.is_empty() => {
            let moved = view.public.seats().filter(|seat| line.net(*seat) != 0);
            let nets =
                listed(moved.map(|seat| format!("{} {}", names.of(seat), signed(line.net(seat)))));
            match line.cause {
                Cause::Kong { .. } | Cause::Win { .. } => Beat {
                    depth: 1,
                    ..told(None, nets, None, 800.0)
                },
                _ => {
                    let why = cause(line, &view.public, names);
                    told(None, tf!("{why}：{nets}", "{why}: {nets}"), None, 1200.0)
                }
            }
        }
        Event::Shown { ref showdown } => {
            let line = match showdown.wall_ran_out {
                true => tf!(
                    "牌摸完了，各家亮牌",
                    "The wall ran out, and all hands were shown"
                ),
                false => tf!(
                    "只剩一家，各家亮牌",
                    "One player was left, and all hands were shown"
                ),
            };
            told(None, line, Some(Sound::End), 1200.0)
        }
        _ => Beat::default(),
    }
}

fn win_call(win: &Win) -> Text {
    match (win.how.self_draw, win.how.after_kong) {
        (true, true) => t("杠上花", "Kong bloom!"),
        (true, false) => t("自摸", "Self-draw!"),
        _ if win.how.robbing => t("抢杠胡", "Robbed!"),
        _ => t("胡", "Hu!"),
    }
}

/// Says why the viewer's peng or kong came to nothing.
pub(super) fn outranked(before: &Sight, event: &Event, names: &Names) -> Option<String> {
    let (Event::Won { win }, Some(Action::Peng {} | Action::Kong { .. })) =
        (event, &before.own.as_ref()?.1.answer)
    else {
        return None;
    };
    Some(tf!(
        "{}胡了这张牌，胡比碰、杠优先。",
        "{} won on that tile, and a win comes before a peng or a kong.",
        names.of(win.seat)
    ))
}
