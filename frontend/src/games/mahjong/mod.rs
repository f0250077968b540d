//! Mahjong on the stage.

mod art;
mod breakdown;
mod calculator;
mod choices;
mod coach;
mod hand;
mod house_rules;
mod layout;
mod mat;
mod rules;
mod sight;
mod story;
mod table;
mod waits;
mod words;

use leptos::prelude::*;
use paizhuo_shared::engine::{Game, View};
use paizhuo_shared::games::mahjong::{Action, Event, Mahjong, Refusal};

pub(super) use self::house_rules::HOUSE_RULES;
use self::layout::Layout;
use self::sight::{Standing, near_seat};
use super::guide::Guide;
use super::presentation::Presentation;
use crate::platform::i18n::Text;
use crate::platform::part::Part;
use crate::stage::{
    Beat, Names, Picture, Selection, Setting, Show, Turning, claims, encoded, open_scene,
};

type Sight = View<Mahjong>;

const GUIDE: &str = "mahjong-guide";

pub(super) const PRESENTATION: Presentation = Presentation {
    game: Mahjong::ID,
    scene: Part::new("mahjong", open_scene::<MahjongShow>),
    turning: Turning::Anticlockwise,
    loadout: None,
    guide: Some(Guide {
        chapters: Part::new(GUIDE, rules::chapters),
        calculator: Some(Part::new(GUIDE, calculator::calculator)),
        lesson: Some(Part::new(GUIDE, &coach::LESSON)),
    }),
};

struct MahjongShow;

impl Show for MahjongShow {
    type Game = Mahjong;

    const HAS_CLAIMS: bool = true;
    const PICKS_AHEAD: bool = true;

    fn compose(view: &Sight, open: &[Sight], setting: &Setting<'_>) -> Picture {
        let standing = &Standing::of(view, open, near_seat(view));
        let layout = &Layout::new(
            setting.space,
            setting.large_print,
            setting.beat,
            standing.held.len(),
        );
        let picked = standing.picked(setting.selection);
        let touched = picked.first().copied().filter(|_| picked.len() == 1);
        let mut picture = Picture::default();
        picture.overlay.places = layout.places;
        picture.overlay.wait = layout.wait;
        picture.overlay.out_of_turn = view.public.phase.offer().is_some();
        table::compose(&mut picture, view, open, setting, layout, touched);
        waits::compose(&mut picture, view, touched, layout.waits);
        hand::Hand {
            view,
            setting,
            layout,
            standing,
        }
        .compose(&mut picture);
        choices::compose(&mut picture.overlay, view, setting, &picked);
        picture
    }

    fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
        story::beat(view, event, names)
    }

    fn remark(before: &Sight, event: &Event, names: &Names) -> Option<String> {
        story::outranked(before, event, names)
    }

    fn forced(view: &Sight) -> Option<Action> {
        // Any other discard is the player's to make, even the only possible one.
        match view.legal().as_slice() {
            [only @ Action::PlayCards { .. }] if view.public.has_won(view.seat()?) => {
                Some(only.clone())
            }
            _ => None,
        }
    }

    fn select(view: &Sight, action: &Action) -> Selection {
        match action {
            Action::PlayCards { cards } | Action::Exchange { cards } => {
                Standing::of(view, &[], near_seat(view)).selection(cards)
            }
            _ => claims::select(&choices::answers(view), &encoded(action)),
        }
    }

    fn refusal(refusal: &Refusal) -> Text {
        words::refusal(*refusal)
    }

    fn breakdown(view: &Sight, names: &Names) -> AnyView {
        breakdown::breakdown(&view.config, &view.public, names)
    }
}
