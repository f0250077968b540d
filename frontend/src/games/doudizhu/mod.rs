//! Dou Dizhu on the stage.

mod breakdown;
mod calls;
mod choices;
mod faces;
mod layout;
mod mat;
mod options;
mod rules;
mod sight;
mod story;
mod table;
mod wilds;

use leptos::prelude::*;
use paizhuo_shared::engine::{Game, View};
use paizhuo_shared::games::doudizhu::{Action, DouDizhu, Event, Kind, Refusal};

pub(super) use self::options::HOUSE_RULES;
use super::guide::Guide;
use super::presentation::Presentation;
use crate::platform::i18n::Text;
use crate::platform::part::Part;
use crate::stage::{Beat, Names, Picture, Selection, Setting, Show, Turning, open_scene};

type Sight = View<DouDizhu>;

pub(super) const PRESENTATION: Presentation = Presentation {
    game: DouDizhu::ID,
    scene: Part::new("doudizhu", open_scene::<DouDizhuShow>),
    turning: Turning::Anticlockwise,
    guide: Some(Guide::of(Part::new("doudizhu-guide", rules::chapters))),
    loadout: None,
};

struct DouDizhuShow;

impl Show for DouDizhuShow {
    type Game = DouDizhu;

    const PICKS_AHEAD: bool = true;

    fn compose(view: &Sight, open: &[Sight], setting: &Setting<'_>) -> Picture {
        let seating = match (view.public.size(), view.public.open_hand) {
            (2, _) => layout::Seating::Two,
            (_, None) => layout::Seating::Three,
            (_, Some(_)) => layout::Seating::ThreeWithOpenHand,
        };
        let layout = layout::Layout::new(setting.space, setting.large_print, seating);
        let mut picture = Picture::default();
        picture.overlay.places = layout.places;
        table::compose(&mut picture, view, open, setting, &layout);
        choices::compose(&mut picture.overlay, view, setting);
        picture
    }

    fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
        story::beat(view, event, names)
    }

    fn forced(view: &Sight) -> Option<Action> {
        // Any other pass that came at once would tell the table that the hand had no answer.
        let standing = view.due()?.public.standing()?;
        (standing.kind == Kind::Rocket).then_some(Action::Pass {})
    }

    fn select(view: &Sight, action: &Action) -> Selection {
        match *action {
            Action::PlayCards { cards, stands_for } => {
                choices::select(&view.public, cards, stands_for)
            }
            _ => Vec::new(),
        }
    }

    fn hints(view: &Sight) -> Vec<Action> {
        view.due().map(choices::hints).unwrap_or_default()
    }

    fn tidy(view: &Sight, swept: Selection) -> Selection {
        choices::tidy(view, swept)
    }

    fn refusal(refusal: &Refusal) -> Text {
        story::refusal(*refusal)
    }

    fn breakdown(view: &Sight, names: &Names) -> AnyView {
        breakdown::breakdown(view, names)
    }
}
