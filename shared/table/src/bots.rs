//! Who answers for a seat when its player does not: a bot, or the time-out. The choosing is the
//! driver's to do, from a copy of that seat's view.

use paizhuo_engine::{Action, Actor, Level, Rng, Seat, Viewer};

use crate::host::Moment;
use crate::live_round::{LiveRound, Position, consult};
use crate::scene::Scene;

/// A choice to be made for a seat. Its thought must not be given to the table before it is `due`,
/// so that the moment says nothing of the seat's choices.
pub struct Question {
    pub seat: Seat,
    /// `None` for a time-out.
    pub level: Option<Level>,
    pub due: Moment,
    viewer: Box<dyn Viewer>,
    ticket: Ticket,
}

pub struct Thought {
    ticket: Ticket,
    /// `None` if the game had no answer, or panicked.
    action: Option<Action>,
}

#[derive(Clone, Copy)]
struct Ticket {
    chooser: Chooser,
    /// When the question was asked.
    position: Position,
}

#[derive(Clone, Copy, PartialEq)]
struct Chooser {
    seat: Seat,
    level: Option<Level>,
}

impl Question {
    /// This may take a while.
    pub fn think(self, rng: &mut Rng) -> Thought {
        let action = consult(|| {
            Ok(match self.level {
                Some(level) => self.viewer.bot(level, rng),
                None => self.viewer.timeout(rng),
            })
        });
        Thought {
            ticket: self.ticket,
            action: action.ok().flatten(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Bots {
    /// A question is out.
    thinking: bool,
}

impl Bots {
    pub(crate) fn is_thinking(&self) -> bool {
        self.thinking
    }

    /// The next question, or else when there will be one.
    pub(crate) fn plan(&mut self, scene: &Scene) -> (Option<Question>, Option<Moment>) {
        let next = choosers(scene).min_by_key(|(at, _)| *at);
        let (Some((due, chooser)), Some(live), false) = (next, &scene.live, self.thinking) else {
            return (None, None);
        };
        // A bot thinks during its pause.
        if chooser.level.is_none() && due > scene.now.at {
            return (None, Some(due));
        }
        let question = Question {
            seat: chooser.seat,
            level: chooser.level,
            due,
            viewer: live.round().viewer(Some(chooser.seat)),
            ticket: Ticket {
                chooser,
                position: live.position(),
            },
        };
        self.thinking = true;
        (Some(question), None)
    }

    /// What is to be done for which seat, unless the table has moved on or its player has come back.
    pub(crate) fn take(
        &mut self,
        scene: &Scene,
        Thought { ticket, action }: Thought,
    ) -> Option<(Seat, Actor, Option<Action>)> {
        self.thinking = false;
        let Ticket { chooser, position } = ticket;
        let unmoved = scene.live.as_ref().map(LiveRound::position) == Some(position);
        let due = unmoved && choosers(scene).any(|(at, it)| it == chooser && at <= scene.now.at);
        let by = chooser.level.map_or(Actor::Timeout, |_| Actor::Bot);
        due.then_some((chooser.seat, by, action))
    }

    /// Whether the round would go on if no person did anything.
    pub(crate) fn have_work(scene: &Scene) -> bool {
        choosers(scene).next().is_some()
    }
}

/// Who will answer for each seat that owes an answer, and when, if its player does not.
fn choosers(scene: &Scene) -> impl Iterator<Item = (Moment, Chooser)> {
    let running = scene.clock.zip(scene.round());
    scene.shown.players.iter().filter_map(move |player| {
        let ((clock, round), seat) = (running?, player.seat);
        let level = (player.level).or((player.autoplay || player.stand_in).then(Level::default));
        let at = match level {
            Some(_) => clock.bots_answer(),
            // Such a window answers for the silent as it closes.
            None if clock.beat.is_some() => return None,
            None => clock.deadline?.at,
        };
        round.owes(seat).then_some((at, Chooser { seat, level }))
    })
}
