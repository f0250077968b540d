//! What absence and leaving cost at a locked table. Each ends in a result, so that its site learns of it.

use paizhuo_engine::{ActError, Action, Actor, Lapse, Level, Seat};
use paizhuo_protocol::{TableStatus, UserId};

use super::Table;
use crate::document::Holder;
use crate::live_round::Move;

impl Table {
    /// With no round in play, one is dealt for it.
    pub(super) fn forfeit(&mut self, seats: &[Seat], cause: Lapse) -> Result<(), ActError> {
        let people = self.scene.document.people();
        let users = people.filter(|(seat, _)| seats.contains(seat));
        let users: Vec<UserId> = users.map(|(_, it)| it.user_id.clone()).collect();
        let was_in_play = self.scene.in_play();
        let document = &self.scene.document;
        // A rated round is never played against a bot.
        let is_short =
            document.is_on_ladder() && document.seats.len() < document.seat_range.min.into();
        if !was_in_play {
            let document = self.edit();
            document.close_gaps();
            for seat in Seat::all(document.seat_range.min).skip(document.seats.len()) {
                document.put(seat, Holder::Bot(Level::default()));
            }
            self.deal()?;
        }
        if !self.scene.in_play() {
            self.finish();
            self.announce(None);
            return Ok(());
        }
        let document = self.edit();
        let seats: Vec<Seat> = users.iter().filter_map(|it| document.seat_of(it)).collect();
        for seat in &seats {
            document.note_lapse(*seat, cause);
        }
        let stays = |side: &[Seat]| {
            let mut people = document.people();
            people.any(|(seat, _)| side.contains(&seat) && !seats.contains(&seat))
        };
        let sides = document.sides();
        let deserted = sides.iter().filter(|side| !stays(side));
        let deserted = deserted.filter_map(|side| side.iter().find(|it| seats.contains(it)));
        let deserted: Vec<Seat> = deserted.copied().collect();
        let can_begin = cause != Lapse::Left && sides.iter().any(|side| stays(side));
        match deserted[..] {
            [seat] if sides.len() == 2 && !is_short => {
                let by = match cause {
                    Lapse::Left => Actor::Player,
                    _ => Actor::Timeout,
                };
                self.finish();
                self.answer_for(seat, by, Some(&Action::bare(Action::SURRENDER)))
            }
            _ if was_in_play || can_begin && !is_short => {
                let absent = document
                    .everyone_mut()
                    .filter(|it| users.contains(&it.user_id));
                absent.for_each(|it| it.autoplay = true);
                self.announce(None);
                Ok(())
            }
            _ => {
                document.contest = None;
                self.finish();
                self.take_step(Move::Void)
            }
        }
    }

    fn finish(&mut self) {
        let document = self.edit();
        (document.status, document.paused_by) = (TableStatus::Finished, None);
    }
}
