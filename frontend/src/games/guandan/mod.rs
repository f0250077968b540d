//! Guandan on the stage.

mod arrangement;
mod breakdown;
mod choices;
mod coach;
mod faces;
mod hand;
mod layout;
mod mat;
mod rules;
mod story;

use leptos::prelude::*;
use paizhuo_shared::engine::{Game, View};
use paizhuo_shared::games::guandan::{self as game, Action, Event, Guandan, Kind, Refusal};

use self::arrangement::Columns;
use super::guide::Guide;
use super::presentation::{HouseRule, Presentation};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::part::Part;
use crate::stage::{
    Beat, Names, Picture, Selection, Setting, Show, Turning, open_scene, rank_sign, shedding,
};

type Sight = View<Guandan>;

const GUIDE: &str = "guandan-guide";

pub(super) const PRESENTATION: Presentation = Presentation {
    game: Guandan::ID,
    scene: Part::new("guandan", open_scene::<GuandanShow>),
    turning: Turning::Anticlockwise,
    guide: Some(Guide {
        chapters: Part::new(GUIDE, rules::chapters),
        calculator: None,
        lesson: Some(Part::new(GUIDE, &coach::LESSON)),
    }),
    loadout: None,
};

/// The first option is the default.
const fn list(
    key: &'static str,
    label: Text,
    options: &'static [(&'static str, Text)],
) -> HouseRule {
    HouseRule {
        key,
        label,
        default: options[0].0,
        options,
    }
}

#[rustfmt::skip]
pub(super) const HOUSE_RULES: &[HouseRule] = &[
    list("level", t("级牌", "Level"), &[("\"climb\"", t("逐级升", "Climbs")), ("\"two\"", t("总打 2", "Always 2")), ("\"random\"", t("随机", "Random"))]),
    list("goal", t("打到", "Play up to"), &[
        ("\"A\"", t("A 级", "A")), ("\"K\"", t("K 级", "K")), ("\"Q\"", t("Q 级", "Q")), ("\"J\"", t("J 级", "J")),
        ("\"T\"", t("十", "Ten")), ("\"9\"", t("9", "9")), ("\"8\"", t("8", "8")), ("\"7\"", t("7", "7")),
        ("\"6\"", t("6", "6")), ("\"5\"", t("5", "5")), ("\"4\"", t("4", "4")), ("\"3\"", t("3", "3")),
    ]),
    list("finish", t("过关要", "To win at the goal"), &[("\"not_last\"", t("队友不是末游", "Partner not last")), ("\"one_two\"", t("双下", "A one-two"))]),
    list("tries", t("几次不过退回 2", "Tries before dropping to 2"), &[("0", t("不限", "Any")), ("1", t("1", "1")), ("2", t("2", "2")), ("3", t("3", "3")), ("4", t("4", "4")), ("5", t("5", "5"))]),
    list("one_two_levels", t("双下升几级", "Levels for a one-two"), &[("3", t("3", "3")), ("4", t("4", "4"))]),
    list("tribute", t("进贡", "Tribute"), &[("\"all\"", t("都要", "Always")), ("\"opponents\"", t("不贡队友", "Not to a partner")), ("\"none\"", t("不进贡", "Never"))]),
    list("give_back", t("还贡", "Give back"), &[("\"low\"", t("10 及以下", "10 or lower")), ("\"any\"", t("任意牌", "Any card"))]),
    list("announce", t("报牌", "Show counts"), &[("10", t("10 张起", "From 10")), ("6", t("6 张起", "From 6")), ("27", t("总显示", "Always")), ("0", t("不报", "Never"))]),
];

/// A team's score in a match, which is its level.
pub(super) fn match_score(score: i64) -> String {
    match u8::try_from(score) {
        Ok(number) if score < game::PASSED => {
            tf!("打 {}", "level {}", rank_sign(game::level_of(number)))
        }
        _ => tf!("过关", "the last level"),
    }
}

struct GuandanShow;

impl Show for GuandanShow {
    type Game = Guandan;

    const PICKS_AHEAD: bool = true;

    fn compose(view: &Sight, open: &[Sight], setting: &Setting<'_>) -> Picture {
        let layout = layout::Layout::new(setting.space, setting.large_print, !open.is_empty());
        let (mut picture, columns) = (Picture::default(), Columns::of(view, open));
        picture.overlay.places = layout.places;
        mat::compose(&mut picture, view, open, setting, &layout);
        hand::compose(&mut picture, view, columns.as_ref(), setting, &layout);
        let picked = columns.map(|columns| columns.picked(setting.selection));
        choices::compose(
            &mut picture.overlay,
            view,
            picked.unwrap_or_default(),
            setting,
        );
        picture
    }

    fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
        story::beat(view, event, names)
    }

    fn forced(view: &Sight) -> Option<Action> {
        // Any other pass that came at once would tell the table that the hand had no answer.
        let standing = view.due()?.public.standing()?;
        (standing.kind() == Kind::FourJokers).then_some(Action::Pass {})
    }

    fn select(view: &Sight, action: &Action) -> Selection {
        let (cards, reading) = match *action {
            Action::PlayCards { cards, reading } => (cards, reading),
            Action::Tribute { card } | Action::GiveBack { card } => {
                ([card].into_iter().collect(), None)
            }
            Action::Pass {} => return Vec::new(),
        };
        let mut selection = Columns::of(view, &[]).map_or_else(Vec::new, |it| it.selection(cards));
        selection.extend(reading.map(choices::declaration));
        selection
    }

    fn hints(view: &Sight) -> Vec<Action> {
        view.due().map(game::hints).unwrap_or_default()
    }

    fn tidy(view: &Sight, swept: Selection) -> Selection {
        let Some(columns) = Columns::of(view, &[]) else {
            return swept;
        };
        // Ahead of the turn, what there will be to beat is not known.
        let standing = view.due().and_then(|turn| turn.public.standing());
        let is_play = |cards| !game::readings(cards, view.public.level, standing).is_empty();
        shedding::tidy(&columns.hand, swept, is_play)
    }

    fn refusal(refusal: &Refusal) -> Text {
        story::refusal(*refusal)
    }

    fn breakdown(view: &Sight, names: &Names) -> AnyView {
        breakdown::breakdown(view, names)
    }
}
