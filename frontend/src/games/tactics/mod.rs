//! Tactics on the stage, with its hero pick and its illustrated rules.

mod art;
mod barrier;
mod breakdown;
mod choice;
mod effects;
mod field;
mod ground;
mod layout;
mod orders;
mod panel;
mod pick;
mod preview;
mod rules;
mod story;
mod token;
mod words;

use leptos::prelude::AnyView;
use paizhuo_shared::engine::{Game, Seat, View};
use paizhuo_shared::games::tactics::{Action, Arena, Event, Phase, Refusal, Stage, Tactics, Unit};

use self::choice::Choice;
use self::ground::Ground;
use self::layout::Layout;
use super::guide::Guide;
use super::presentation::Presentation;
use crate::platform::i18n::Text;
use crate::platform::part::Part;
use crate::stage::{Beat, Chore, Names, Picture, Selection, Setting, Show, Turning, open_scene};

type Sight = View<Tactics>;

pub(super) const PRESENTATION: Presentation = Presentation {
    game: Tactics::ID,
    scene: Part::new("tactics", open_scene::<TacticsShow>),
    turning: Turning::Clockwise,
    guide: Some(Guide::of(Part::new("tactics-guide", rules::chapters))),
    loadout: Some(pick::LOADOUTS),
};

/// All that the parts of one picture of the battle are made from.
struct Battle<'a> {
    view: &'a Sight,
    arena: Arena<'a>,
    setting: &'a Setting<'a>,
    layout: Layout,
    ground: Ground,
    /// Empty unless the viewer has a move to make.
    choice: Choice,
    /// The viewer's seat. A spectator looks over the shoulder of the first.
    near: Seat,
}

impl<'a> Battle<'a> {
    fn chosen(&self) -> Option<&'a Unit> {
        self.arena.public.unit(self.choice.unit?)
    }

    /// The unit that the mouse or the keyboard is on, or that a finger has asked about.
    fn pointed(&self) -> Option<&'a Unit> {
        let is_it = |unit: &&Unit| {
            let keys = [words::cell_key(unit.cell), panel::hero_key(unit)];
            keys.iter().any(|key| self.setting.pointed == Some(key))
        };
        self.arena.public.standing().find(is_it)
    }
}

struct TacticsShow;

impl Show for TacticsShow {
    type Game = Tactics;

    const PLAYS_AHEAD: bool = true;

    fn compose(view: &Sight, _: &[Sight], setting: &Setting<'_>) -> Picture {
        let near = view.seat().unwrap_or_default();
        if view.public.phase == Phase::Loading {
            return barrier::compose(view, setting, near);
        }
        let (arena, layout) = (
            Arena::new(&view.config, &view.public),
            Layout::new(setting.space),
        );
        let choice = setting
            .interactive
            .then(|| Choice::read(setting.selection).within(arena));
        let battle = &Battle {
            view,
            arena,
            setting,
            ground: Ground::new(layout.board, near),
            layout,
            choice: choice.unwrap_or_default(),
            near,
        };
        let mut picture = Picture::default();
        picture.overlay.places = battle.layout.places;
        picture.overlay.skippable = true;
        field::compose(&mut picture, battle);
        orders::compose(&mut picture, battle);
        panel::compose(&mut picture, battle);
        effects::compose(&mut picture, battle);
        picture
    }

    fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
        story::beat(view, event, names)
    }

    fn chores(view: &Sight) -> Vec<Chore> {
        barrier::chores(view)
    }

    /// Saying that all is loaded, and ending an activation whose move left nothing in reach.
    fn forced(view: &Sight) -> Option<Action> {
        let chooses = view
            .public
            .turn()
            .is_some_and(|turn| turn.stage == Stage::Open);
        match view.legal()[..] {
            [only] if !chooses => Some(only),
            _ => None,
        }
    }

    fn select(view: &Sight, action: &Action) -> Selection {
        Choice::leading_to(view, *action).write()
    }

    fn refusal(refusal: &Refusal) -> Text {
        words::refusal(*refusal)
    }

    fn breakdown(view: &Sight, names: &Names) -> AnyView {
        breakdown::breakdown(view, names)
    }
}
