//! When a round is dealt, and from what.

use paizhuo_engine::{ActError, Entry, Json, Opening, Round, Rules, Setup};
use paizhuo_protocol::refusals::Answer;
use paizhuo_protocol::{Match, Player, Sheet, TableStatus};

use crate::document::{Contest, Document, Occupant, Person};
use crate::host::{Host, Playable};
use crate::live_round::{LiveRound, Participant, StoredRound, consult};
use crate::scene::Scene;

pub(crate) struct Dealt {
    pub(crate) live: LiveRound,
    pub(crate) entry: Entry,
    /// Set if the game failed to deal. The entry then voids the round.
    pub(crate) fault: Option<ActError>,
}

/// Somebody must have asked for the round: stand-ins do not play by themselves.
pub(crate) fn all_ready(scene: &Scene) -> bool {
    let (document, players) = (&scene.document, &scene.shown.players);
    let asked = |player: &Player| player.ready && player.user_id.is_some();
    !scene.in_play()
        && document.status != TableStatus::Finished
        && document.paused_by.is_none()
        && players.len() >= document.seat_range.min.into()
        && players.iter().all(|player| player.ready || player.stand_in)
        && players.iter().any(asked)
        // There, being away in a round loses it.
        && !(document.locked.is_some() && scene.presence.misses_anyone())
}

impl Document {
    /// What the next round would be played by, and whether the house rules are in it. Those that a
    /// newer revision refuses must not strand the table, and are left out.
    pub fn playable(&self, host: &dyn Host) -> Answer<(Playable, bool)> {
        let with = host.playable(&self.rule_id, self.settings.terms.house_rules.as_ref());
        let without = |_| Ok((host.playable(&self.rule_id, None)?, false));
        with.map(|playable| (playable, true)).or_else(without)
    }

    /// Deals the round after `last`.
    pub(crate) fn deal(
        &mut self,
        host: &dyn Host,
        Playable {
            revision,
            hash,
            rules,
        }: Playable,
        last: Option<&LiveRound>,
    ) -> Result<Dealt, ActError> {
        self.close_gaps();
        let number = last.map_or(1, |last| last.stored.number.saturating_add(1));
        if self.status == TableStatus::Waiting {
            (self.sheet, self.sitting) = (Sheet::default(), Some(number));
        }
        (self.status, self.voided) = (TableStatus::Playing, None);
        let people: Vec<Option<&Person>> = self.seats.values().map(Occupant::person).collect();
        let seats = people.len() as u8;
        let entropy = |person: &Option<&Person>| person.map(|it| it.entropy.clone());
        let same_seats = last.is_some_and(|last| last.round().seats() == seats);
        let mut opening = Opening {
            rule: revision,
            logic_version: rules.logic_version(),
            setup: Setup {
                seats,
                loadouts: people.iter().map(|it| loadout(&*rules, *it)).collect(),
                carry: if same_seats {
                    self.carry.clone()
                } else {
                    Json::null()
                },
            },
            secret: self.secret,
            entropy: (people.iter().map(entropy).map(Option::unwrap_or_default)).collect(),
        };
        let (round, entry, fault) = match consult(|| Round::start_next(&*rules, &mut opening)) {
            Ok((round, entry)) => (round, entry, None),
            Err(error @ ActError::Unavailable(_)) => return Err(error),
            Err(error) => {
                let mut round = Round::before_deal(&*rules, &opening);
                let entry = round.void()?;
                (round, entry, Some(error))
            }
        };
        let stored = StoredRound {
            id: host.round_id(&opening),
            table: self.id.clone(),
            number,
            first_step: last.map(LiveRound::step).unwrap_or_default(),
            players: self.participants(),
            opening,
            rule_hash: hash,
        };
        self.teams = rules.teams(seats);
        self.contest = rules.standing(&stored.opening.setup.carry).map(|standing| {
            let goes_on = !stored.opening.setup.carry.is_null();
            let user = |player: &Option<Participant>| Some(player.as_ref()?.user_id.clone());
            Contest {
                players: match self.contest.take().filter(|_| goes_on) {
                    Some(contest) => contest.players,
                    None => stored.players.iter().map(user).collect(),
                },
                standing: Match {
                    scores: standing.scores,
                    winners: None,
                },
            }
        });
        let live = LiveRound::played_by(rules, stored, round);
        Ok(Dealt { live, entry, fault })
    }
}

/// A loadout that the rule no longer allows gives way to the default.
fn loadout(rules: &dyn Rules, person: Option<&Person>) -> Json {
    let chosen = person.map(|person| &person.loadout);
    consult(|| rules.loadout(chosen).or_else(|_| rules.loadout(None))).unwrap_or_default()
}
