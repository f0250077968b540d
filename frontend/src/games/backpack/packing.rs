//! Placement: the layout that the player is working on, and the means of changing and confirming it.

use paizhuo_shared::engine::Rng;
use paizhuo_shared::games::backpack::{Action, Cells, Placement, check_layout, random_layout};

use super::bench::{Bench, Grip};
use super::choice::{Choice, read_places, write_places};
use super::{Duel, act, kit, panel};
use crate::platform::i18n::{t, tf};
use crate::stage::{Control, Fallback, Intent, Picture, Tone, encoded};

/// What is on the board before it is confirmed, and whether that is the remembered layout untouched.
pub(super) fn layout(duel: &Duel<'_>, suggested: &[Placement]) -> (Vec<Placement>, bool) {
    let (config, loadout) = (&duel.view.config, &duel.side(duel.near).loadout);
    let mut edited = [
        duel.choice.places.clone(),
        read_places(config, duel.setting.draft),
    ]
    .into_iter();
    if let Some(layout) = edited.find(|layout| check_layout(config, loadout, layout).is_ok()) {
        return (layout, false);
    }
    // A duel's end shows the layout, and a person would remember it.
    let names = duel.setting.names;
    let is_secret = names.is_own(duel.near) && !names.among_people;
    let remembered = is_secret.then(|| kit::last_layout(config, loadout));
    remembered
        .flatten()
        .map_or_else(|| (suggested.to_vec(), false), |layout| (layout, true))
}

pub(super) fn compose(picture: &mut Picture, duel: &Duel<'_>, suggested: &[Placement]) {
    let (config, loadout) = (&*duel.view.config, &duel.side(duel.near).loadout);
    let (layout, remembered) = layout(duel, suggested);
    let draft = |layout: &[Placement], cell| Intent::Draft {
        draft: write_places(config, layout),
        selection: Choice {
            cell,
            ..Choice::default()
        }
        .write(config),
    };
    let intent = |Grip { placed, cell }: Grip| {
        let swap = |it: &Placement| {
            if it.piece == placed.piece {
                placed.clone()
            } else {
                it.clone()
            }
        };
        draft(&layout.iter().map(swap).collect::<Vec<_>>(), Some(cell))
    };
    let held = duel.choice.cell.and_then(|cell| {
        let placed = layout
            .iter()
            .find(|placed| placed.cells(config).contains(cell))?
            .clone();
        Some(Grip { placed, cell })
    });
    let chosen = held.as_ref().map(|held| held.placed.piece.clone());
    let bench = Bench {
        duel,
        layout: &layout,
        barred: Cells::NONE,
        held,
        intent: &intent,
    };
    bench.compose(picture);
    panel::offer_cards(picture, duel, chosen.as_ref(), &|piece| {
        let placed = layout.iter().find(|placed| placed.piece == *piece);
        Ok(draft(
            &layout,
            placed.and_then(|placed| placed.cells(config).iter().next()),
        ))
    });

    // The suggestion is the seat's secret, so nobody else can tell what a shuffle gives.
    let numbers = write_places(config, &[suggested, &layout].concat());
    let seed = numbers.iter().fold(0u64, |seed, number| {
        seed.wrapping_mul(0x1_0000_0193) ^ u64::from(*number)
    });
    let shuffled = random_layout(config, loadout, &mut Rng::from_number(seed));
    let confirm = Action::Place {
        pieces: layout.clone(),
    };
    let overlay = &mut picture.overlay;
    overlay.buttons = vec![
        bench.rotate_button(),
        Control {
            shortcut: Some("S"),
            ..Control::new(
                "shuffle",
                t("随机", "Shuffle").get(),
                shuffled.map(|layout| draft(&layout, None)),
            )
        },
        Control {
            tone: Tone::Strong,
            ..Control::new("place", t("摆好了", "Confirm").get(), Some(act(&confirm)))
        },
    ];
    let clocks = config.clocks;
    overlay.fallback = Some(Fallback {
        action: encoded(&confirm),
        after: f64::from(clocks.confirm_seconds) / f64::from(clocks.placement_seconds.max(1)),
    });
    overlay.prompt = match chosen {
        Some(_) => tf!(
            "点格子放过去，再点一下旋转",
            "Tap a cell to move it, again to turn"
        ),
        None if remembered => tf!(
            "这是上次的摆法，可以再调整",
            "Your last layout. Drag to change it"
        ),
        None => tf!(
            "拖动或点选装备，把它们藏好",
            "Drag or tap your gear to hide it"
        ),
    };
}
