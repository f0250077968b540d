//! Where a table meets progression: the loadout that a player may bring, and whom a round pays.

use paizhuo_shared::engine::{Outcome, Seat};
use paizhuo_shared::growth::{Company, Finish, Played};
use paizhuo_shared::protocol::{Ready, UserId};

use super::command::Request;
use super::live_round::consult;
use super::task::Task;
use crate::base::errors::Answer;
use crate::store::{Payday, StoredRound};

impl Task {
    /// Holds a loadout to its sender's profile. In rated play, and with progression off, nothing is
    /// locked and all of it goes to level 0 instead.
    pub(super) async fn vet_loadout(&mut self, user: &UserId, request: &mut Request) -> Answer<()> {
        let Request::Ready(
            Ready {
                loadout: Some(chosen),
                ..
            },
            _,
        ) = request
        else {
            return Ok(());
        };
        if self.document.seat_of(user).is_none() {
            return Ok(());
        }
        let (playable, growth) = (self.playable()?, &self.tables.growth);
        let rules = &*playable.rules;
        if rules.gear().is_empty() {
            return Ok(());
        }
        let loadout = consult(|| rules.loadout(Some(chosen)))?;
        if self.document.is_rated() || !growth.is_on() {
            *chosen = rules.levelled_down(&loadout);
            return Ok(());
        }
        (growth.check_owned(user, &playable.revision.game, rules, &loadout)).await?
    }

    /// Those who were dealt in and have not left. A program is no company, and earns nothing.
    pub(super) fn payday(&self, round: &StoredRound, outcome: &Outcome, actions: u32) -> Payday {
        let programs = self.document.people().filter(|(_, person)| person.program);
        let programs: Vec<Seat> = programs.map(|(seat, _)| seat).collect();
        let people = Seat::all(u8::MAX)
            .zip(&round.players)
            .filter(|(seat, _)| !programs.contains(seat))
            .filter_map(|(seat, player)| Some((seat, &player.as_ref()?.user_id)));
        let people: Vec<_> = people.collect();
        let earner = |&(seat, user): &(Seat, &UserId)| {
            let played = Played {
                commitment: round.opening.secret.commitment(),
                company: match people.len() {
                    1 => Company::Bots,
                    _ => Company::People,
                },
                finish: Finish::of(outcome, seat)?,
                actions,
            };
            let stayed = self.document.seat_of(user) == Some(seat);
            (stayed && self.tables.growth.is_on()).then(|| (user.clone(), played))
        };
        Payday {
            tariff: self.tables.growth.tariff(),
            earners: people.iter().filter_map(earner).collect(),
        }
    }
}
