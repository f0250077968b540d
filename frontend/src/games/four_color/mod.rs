//! Four Colour Cards on the stage.

mod breakdown;
mod calculator;
mod choices;
mod coach;
mod faces;
mod hand;
mod layout;
mod mat;
mod rules;
mod sight;
mod story;
mod table;

use leptos::prelude::*;
use paizhuo_shared::engine::{Game, View};
use paizhuo_shared::games::four_color::{Action, Event, FourColor, Refusal};

use super::guide::Guide;
use super::presentation::{HouseRule, Presentation};
use crate::platform::i18n::{Text, t};
use crate::platform::part::Part;
use crate::stage::{
    Beat, Hand, HandsLeft, Names, Picture, Selection, Setting, Show, Turning, claims, encoded,
    open_scene,
};

type Sight = View<FourColor>;

const GUIDE: &str = "four_color-guide";

pub(super) const HOUSE_RULES: &[HouseRule] = &[
    HouseRule::switch("chi_pairs", t("可以吃成对子", "Chi may make a pair"), false),
    HouseRule::switch(
        "peng_generals",
        t("将可以碰", "Generals may be taken by peng"),
        true,
    ),
    HouseRule::switch(
        "others_claim_first",
        t(
            "别家开、碰先于翻牌者胡",
            "Kai and peng beat the flipper’s hu",
        ),
        false,
    ),
];

pub(super) const PRESENTATION: Presentation = Presentation {
    game: FourColor::ID,
    scene: Part::new("four_color", open_scene::<FourColorShow>),
    turning: Turning::Clockwise,
    loadout: None,
    guide: Some(Guide {
        chapters: Part::new(GUIDE, rules::chapters),
        calculator: Some(Part::new(GUIDE, calculator::calculator)),
        lesson: Some(Part::new(GUIDE, &coach::LESSON)),
    }),
};

struct FourColorShow;

impl Show for FourColorShow {
    type Game = FourColor;

    const HAS_CLAIMS: bool = true;
    const PICKS_AHEAD: bool = true;
    const HANDS_LEFT: Option<HandsLeft<FourColor>> = Some(breakdown::hands_left);

    fn compose(view: &Sight, open: &[Sight], setting: &Setting<'_>) -> Picture {
        let layout = layout::Layout::new(setting.space, setting.large_print, setting.beat);
        let mut picture = Picture::default();
        picture.overlay.places = layout.places;
        picture.overlay.wait = layout.wait;
        picture.overlay.out_of_turn = view.public.phase.turn() != view.seat();
        table::compose(&mut picture, view, open, setting, &layout);
        let discarding = hand::compose(&mut picture, view, open, setting, &layout);
        choices::compose(&mut picture.overlay, view, setting, discarding);
        picture
    }

    fn beat(_view: &Sight, event: &Event, names: &Names) -> Beat {
        story::beat(event, names)
    }

    fn remark(before: &Sight, event: &Event, names: &Names) -> Option<String> {
        choices::outranked(before, event, names)
    }

    fn forced(view: &Sight) -> Option<Action> {
        // Even the only possible discard or win is the player's to make.
        match view.legal().as_slice() {
            [only @ (Action::Pass {} | Action::Draw {} | Action::Chi { .. })] => Some(only.clone()),
            _ => None,
        }
    }

    fn select(view: &Sight, action: &Action) -> Selection {
        match action {
            Action::PlayCards { cards } => Hand::selection(cards),
            _ => claims::select(&choices::answers(view), &encoded(action)),
        }
    }

    fn refusal(refusal: &Refusal) -> Text {
        story::refusal(*refusal)
    }

    fn breakdown(view: &Sight, names: &Names) -> AnyView {
        breakdown::breakdown(view.public.settlement(), names)
    }
}
