//! What a driver may read. Unless the table is stale, all of it has been committed.

use std::sync::Arc;

use paizhuo_protocol::refusals::{Answer, busy};
use paizhuo_protocol::{self as protocol, ChatLine, State, UserId};

use super::Table;
use crate::document::Document;
use crate::host::Moment;
use crate::live_round::{LiveRound, consult};

impl Table {
    pub fn is_stale(&self) -> bool {
        self.recovery.stale
    }

    /// Whether nothing would be lost if the table were dropped and loaded on demand.
    pub fn is_dormant(&self) -> bool {
        !self.scene.document.awake && self.audience.is_empty() && !self.bots.is_thinking()
    }

    pub fn document(&self) -> &Document {
        &self.scene.document
    }

    /// The newest round, which may be over.
    pub fn round(&self) -> Option<&LiveRound> {
        self.scene.live.as_ref()
    }

    /// When the open step's clock was started.
    pub fn step_opened(&self) -> Option<Moment> {
        self.scene.clock.map(|clock| clock.opened)
    }

    /// The people for whom the open step waits. It is for nobody's eyes but their own.
    pub fn awaited(&self) -> Vec<UserId> {
        let people = self.scene.document.people();
        let awaited = people.filter(|(seat, _)| self.scene.is_deciding(*seat));
        awaited.map(|(_, person)| person.user_id.clone()).collect()
    }

    /// The table as everybody sees it. The same `Arc` means the same table.
    pub fn shown(&self) -> &Arc<protocol::Table> {
        &self.scene.shown
    }

    pub fn last_said(&self) -> Option<&ChatLine> {
        self.audience.chat.back()
    }

    /// If the game fails at this, the table is stale, and wants a tick at once.
    pub fn state(&mut self, user: &UserId) -> Answer<State> {
        if self.recovery.stale {
            return Err(busy());
        }
        self.members.check(&self.scene.document, user)?;
        let seat = self.scene.document.seat_of(user);
        consult(|| Ok(self.audience.state(&self.scene, seat))).map_err(|error| {
            self.confirm();
            self.fail(error)
        })
    }
}
