//! Dou Dizhu on the stage.

mod breakdown;
mod calls;
mod choices;
mod faces;
mod layout;
mod mat;
mod rules;
mod sight;
mod story;
mod table;

use leptos::prelude::*;
use paizhuo_shared::engine::{Game, View};
use paizhuo_shared::games::doudizhu::{Action, DouDizhu, Event, Kind, Pattern, Refusal};

use super::guide::Guide;
use super::presentation::{HouseRule, Presentation};
use crate::platform::i18n::{Text, t};
use crate::platform::part::Part;
use crate::stage::{
    Beat, Hand, Names, Picture, Selection, Setting, Show, Turning, open_scene, shedding,
};

type Sight = View<DouDizhu>;

pub(super) const PRESENTATION: Presentation = Presentation {
    game: DouDizhu::ID,
    scene: Part::new("doudizhu", open_scene::<DouDizhuShow>),
    turning: Turning::Anticlockwise,
    house_rules: &[HouseRule::switch(
        "card_counter",
        t("显示记牌器", "Show the card counter"),
        true,
    )],
    guide: Some(Guide::of(Part::new("doudizhu-guide", rules::chapters))),
    loadout: None,
};

struct DouDizhuShow;

impl Show for DouDizhuShow {
    type Game = DouDizhu;

    const PICKS_AHEAD: bool = true;

    fn compose(view: &Sight, open: &[Sight], setting: &Setting<'_>) -> Picture {
        let layout = layout::Layout::new(setting.space, setting.large_print);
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

    fn select(_view: &Sight, action: &Action) -> Selection {
        match *action {
            Action::PlayCards { cards } => Hand::selection(&Vec::from(cards)),
            _ => Vec::new(),
        }
    }

    fn hints(view: &Sight) -> Vec<Action> {
        view.due().map(choices::hints).unwrap_or_default()
    }

    fn tidy(view: &Sight, swept: Selection) -> Selection {
        let Some(turn) = view.seated() else {
            return swept;
        };
        // Ahead of the turn, what there will be to beat is not known.
        let is_play = |cards| match view.due() {
            Some(turn) => DouDizhu::check(turn, &Action::PlayCards { cards }).is_ok(),
            None => Pattern::of(cards).is_some(),
        };
        shedding::tidy(&sight::in_order(turn.private.hand), swept, is_play)
    }

    fn refusal(refusal: &Refusal) -> Text {
        story::refusal(*refusal)
    }

    fn breakdown(view: &Sight, names: &Names) -> AnyView {
        breakdown::breakdown(view.public.settlement.as_deref(), names)
    }
}
