//! Backpack Duel on the stage, with its loadout editor and its illustrated rules.

mod art;
mod battle;
mod bench;
mod breakdown;
mod choice;
mod editor;
mod effects;
mod gear;
mod kit;
mod layout;
mod pack;
mod packing;
mod panel;
mod rules;
mod story;
mod table;
mod words;

use leptos::prelude::AnyView;
use paizhuo_shared::engine::{Game, Seat, View};
use paizhuo_shared::games::backpack::{
    Action, Backpack, Cell, Effect, Event, Phase, Private, Refusal, Side, opponent,
};

use self::choice::Choice;
use self::layout::{Corner, Layout};
use super::guide::Guide;
use super::presentation::Presentation;
use crate::platform::i18n::{Text, t};
use crate::platform::part::Part;
use crate::stage::{
    Beat, Grid, Intent, Names, Picture, Selection, Setting, Show, Turning, encoded, open_scene,
};

type Sight = View<Backpack>;

pub(super) const PRESENTATION: Presentation = Presentation {
    game: Backpack::ID,
    scene: Part::new("backpack", open_scene::<BackpackShow>),
    turning: Turning::Clockwise,
    guide: Some(Guide::of(Part::new("backpack-guide", rules::chapters))),
    loadout: Some(editor::LOADOUTS),
};

/// All that the parts of one picture are made from.
struct Duel<'a> {
    view: &'a Sight,
    open: &'a [Sight],
    setting: &'a Setting<'a>,
    choice: Choice,
    layout: Layout,
    /// The viewer's seat. A spectator looks over the shoulder of the first.
    near: Seat,
    far: Seat,
}

impl Duel<'_> {
    fn side(&self, seat: Seat) -> &Side {
        self.view.public.side(seat)
    }

    /// A seat's secrets, if the viewer may see them.
    fn private(&self, seat: Seat) -> Option<&Private> {
        let mut owners = std::iter::once(self.view)
            .chain(self.open)
            .filter_map(|view| view.own.as_ref());
        owners
            .find(|(at, _)| *at == seat)
            .map(|(_, private)| private)
    }

    fn corner(&self, seat: Seat) -> Corner {
        if seat == self.near {
            self.layout.near
        } else {
            self.layout.far
        }
    }

    fn grid(&self, owner: Seat) -> Grid {
        pack::grid(self.view.config.board, self.corner(owner).pack)
    }

    /// That of the skill which is being aimed.
    fn effect(&self) -> Option<Effect> {
        self.choice.effect(&self.view.config)
    }
}

/// The things that glide, so that the stage can tell them apart.
#[derive(Clone, Copy)]
enum Zone {
    Pack,
    Shot,
    Piece,
}

impl Zone {
    fn kind(self, index: usize) -> u32 {
        ((self as u32) << 8) | index as u32
    }
}

fn cell_key(cell: Cell) -> String {
    format!("cell-{}", words::cell(cell))
}

fn act(action: &Action) -> Intent {
    Intent::Act(encoded(action))
}

struct BackpackShow;

impl Show for BackpackShow {
    type Game = Backpack;

    fn compose(view: &Sight, open: &[Sight], setting: &Setting<'_>) -> Picture {
        let near = view.seat().unwrap_or_default();
        let (choice, plays) = (
            Choice::read(&view.config, setting.selection),
            setting.names.is_own(near),
        );
        let at_home = view.public.phase == Phase::Placement
            || choice
                .effect(&view.config)
                .is_some_and(Effect::is_defensive);
        let layout = if plays {
            Layout::for_player(setting.space, at_home)
        } else {
            Layout::for_spectator(setting.space)
        };
        let duel = &Duel {
            view,
            open,
            setting,
            choice,
            layout,
            near,
            far: opponent(near),
        };

        let mut picture = Picture::default();
        picture.overlay.places = duel.layout.places;
        picture.overlay.is_board = true;
        let board = if at_home {
            t("你的背包", "Your backpack")
        } else {
            t("对方的背包", "The other backpack")
        };
        picture.overlay.twins_label = board.get();
        for seat in [duel.far, near] {
            panel::compose(&mut picture, duel, seat);
            table::lay_pack(&mut picture, duel, seat);
        }
        match (
            view.due().filter(|_| setting.interactive),
            view.public.turn(),
        ) {
            (Some(_), Some(turn)) => battle::compose(&mut picture, duel, turn),
            (Some(own), None) => packing::compose(&mut picture, duel, &own.private.layout),
            (None, _) => {
                picture.overlay.prompt = table::prompt(duel);
                if plays && !at_home {
                    battle::target_twins(&mut picture, duel, &|_| Err(None));
                }
            }
        }
        for seat in [duel.far, near] {
            table::lay_shots(&mut picture, duel, seat);
        }
        effects::compose(&mut picture, duel);
        picture
    }

    fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
        story::beat(view, event, names)
    }

    fn forced(_: &Sight) -> Option<Action> {
        None
    }

    fn select(view: &Sight, action: &Action) -> Selection {
        Choice::leading_to(&view.config, action).write(&view.config)
    }

    fn sent(view: &Sight, action: &Action) {
        if let Action::Place { pieces } = action {
            kit::keep_layout(&view.config, pieces);
        }
    }

    fn refusal(refusal: &Refusal) -> Text {
        words::refusal(*refusal)
    }

    fn breakdown(view: &Sight, names: &Names) -> AnyView {
        breakdown::breakdown(view, names)
    }
}
