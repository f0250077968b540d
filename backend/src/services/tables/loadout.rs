//! The loadout that a player may bring to a table.

use paizhuo_shared::protocol::UserId;
use paizhuo_shared::table::{Document, Request, consult};

use super::Tables;
use crate::base::errors::Answer;

impl Tables {
    /// Holds a loadout to its sender's profile. In rated play, and with progression off, nothing is
    /// locked and all of it goes to level 0 instead.
    pub(super) async fn vet_loadout(
        &self,
        document: &Document,
        user: &UserId,
        request: &mut Request,
    ) -> Answer<()> {
        let (Request::Ready(ready, _), Some(_)) = (request, document.seat_of(user)) else {
            return Ok(());
        };
        let Some(chosen) = &mut ready.loadout else {
            return Ok(());
        };
        let (playable, _) = document.playable(self)?;
        let rules = &*playable.rules;
        if rules.gear().is_empty() {
            return Ok(());
        }
        let loadout = consult(|| rules.loadout(Some(chosen)))?;
        if document.is_rated() || document.is_on_ladder() || !self.growth.is_on() {
            *chosen = rules.levelled_down(&loadout);
            return Ok(());
        }
        let game = &playable.revision.game;
        self.growth.check_owned(user, game, rules, &loadout).await?
    }
}
