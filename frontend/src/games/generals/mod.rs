//! Generals on the stage, with its deck builder and its illustrated rules.

mod aim;
mod art;
mod breakdown;
mod builder;
mod choice;
mod chooser;
mod decks;
mod effects;
mod face;
mod layout;
mod looks;
mod moves;
mod reading;
mod rules;
mod story;
mod table;
mod words;

use leptos::prelude::AnyView;
use paizhuo_shared::engine::{Game, Seat, SeatView, View};
use paizhuo_shared::games::generals::{
    Action, CardId, Event, Fact, Generals, Refusal, Target, opponent,
};

use self::aim::Aiming;
use self::choice::{Choice, Spot};
use self::layout::{Camp, Layout};
use super::guide::Guide;
use super::presentation::Presentation;
use crate::platform::i18n::Text;
use crate::platform::part::Part;
use crate::stage::{Beat, Names, Picture, Rect, Selection, Setting, Show, Turning, open_scene};

type Sight = View<Generals>;
/// The view of a player whose turn it is.
type Turn<'a> = SeatView<'a, Generals>;

/// How many of the latest events a picture looks back on.
const RECALL: usize = 60;

pub(super) const PRESENTATION: Presentation = Presentation {
    game: Generals::ID,
    scene: Part::new("generals", open_scene::<GeneralsShow>),
    turning: Turning::Clockwise,
    guide: Some(Guide::of(Part::new("generals-guide", rules::chapters))),
    loadout: Some(chooser::LOADOUTS),
};

/// All that the parts of one picture are made from.
struct Board<'a> {
    view: &'a Sight,
    open: &'a [Sight],
    setting: &'a Setting<'a>,
    layout: Layout,
    /// The viewer's seat. A spectator looks over the shoulder of the first.
    near: Seat,
    /// Newest first. While a move is pending, they start with what is predicted of it.
    recent: Vec<Event>,
}

impl<'a> Board<'a> {
    fn new(view: &'a Sight, open: &'a [Sight], setting: &'a Setting<'a>) -> Self {
        let near = view.seat().unwrap_or_default();
        let both_open = open.iter().any(|it| it.seat() == Some(opponent(near)));
        let pending = setting.pending.and_then(|action| action.decode().ok());
        let predicted = pending.map(|action| match action {
            Action::Attack { attacker, target } => Fact::Attacked { attacker, target },
            Action::EndTurn {} => Fact::TurnEnded { seat: near },
            Action::PlayCard { card, target, .. } => Fact::Played {
                seat: near,
                card,
                cost: 0,
                target,
            },
        });
        let predicted = predicted.map(|fact| Event { depth: 0, fact });
        let past = setting.past.newest_first().take(RECALL);
        Self {
            view,
            open,
            setting,
            layout: Layout::new(setting.space, setting.names.is_own(near), both_open),
            near,
            recent: predicted.into_iter().chain(past).collect(),
        }
    }

    /// The far one first.
    fn seats(&self) -> [Seat; 2] {
        [opponent(self.near), self.near]
    }

    fn camp(&self, seat: Seat) -> Camp {
        if seat == self.near {
            self.layout.near
        } else {
            self.layout.far
        }
    }

    /// A seat's hand, if the viewer may see it.
    fn hand(&self, seat: Seat) -> Option<&'a [CardId]> {
        let views = std::iter::once(self.view).chain(self.open);
        let mut owners = views.filter_map(|view| view.own.as_ref());
        let (_, private) = owners.find(|(at, _)| *at == seat)?;
        Some(&private.hand)
    }

    fn slot(&self, seat: Seat, slot: u8) -> Rect {
        self.camp(seat).slot(self.view.config.numbers.slots, slot)
    }

    /// `None` for a unit that has left the field.
    fn place_of(&self, target: Target) -> Option<Rect> {
        match target {
            Target::Lord(seat) => Some(self.camp(seat).lord),
            Target::Unit(id) => (self.view.public.unit(id)).map(|it| self.slot(it.seat, it.slot)),
        }
    }

    /// All that can be picked or read, from the top of the table down.
    fn spots(&self) -> Vec<(Spot, Rect)> {
        let mut spots = Vec::new();
        for seat in self.seats() {
            let camp = self.camp(seat);
            let field = (0..self.view.config.numbers.slots).filter_map(|slot| {
                let unit = self.view.public.field(seat).find(|unit| unit.slot == slot);
                let spot = unit.map(|unit| Spot::Piece(Target::Unit(unit.id)));
                let free = (seat == self.near).then_some(Spot::Slot(slot));
                Some((spot.or(free)?, self.slot(seat, slot)))
            });
            let mut rows = [
                field.collect(),
                vec![(Spot::Piece(Target::Lord(seat)), camp.lord)],
                (0..)
                    .map(|index| Spot::Card(seat, index))
                    .zip(camp.cards(self.hand(seat).map_or(0, <[_]>::len)))
                    .collect(),
            ];
            if seat != self.near {
                rows.reverse();
            }
            spots.extend(rows.concat());
        }
        spots
    }

    /// The viewer's knowledge, while they may move.
    fn turn(&self) -> Option<Turn<'a>> {
        self.view.due().filter(|_| self.setting.interactive)
    }

    /// The event that is being played out.
    fn playing(&self) -> Option<&Fact> {
        let is_still = self.setting.interactive || self.setting.ended;
        self.recent.first().map(|it| &it.fact).filter(|_| !is_still)
    }
}

struct GeneralsShow;

impl Show for GeneralsShow {
    type Game = Generals;

    fn compose(view: &Sight, open: &[Sight], setting: &Setting<'_>) -> Picture {
        let board = &Board::new(view, open, setting);
        let spots = board.spots();
        let aiming = Aiming::new(board, &spots);
        let mut picture = Picture::default();
        table::compose(&mut picture, board, &spots, &aiming);
        reading::compose(&mut picture, board, &aiming);
        aim::compose(&mut picture, board, &spots, &aiming);
        effects::compose(&mut picture, board);
        moves::compose(&mut picture.overlay, board, &spots, &aiming);
        picture
    }

    fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
        story::beat(view, event, names)
    }

    fn forced(_: &Sight) -> Option<Action> {
        None
    }

    fn select(view: &Sight, action: &Action) -> Selection {
        let choice = view.seated().map(|turn| Choice::leading_to(turn, action));
        choice.unwrap_or_default().write()
    }

    fn refusal(refusal: &Refusal) -> Text {
        words::refusal(*refusal)
    }

    fn breakdown(view: &Sight, names: &Names) -> AnyView {
        static RESULT: Part<fn(&Sight, &Names) -> AnyView> =
            Part::new("generals-kit", breakdown::breakdown);
        let (view, names) = (view.clone(), names.clone());
        RESULT.show(move |breakdown| breakdown(&view, &names))
    }
}
