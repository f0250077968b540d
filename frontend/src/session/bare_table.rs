//! A table for a round that is played at none, which gives the stage its names and scores.

use paizhuo_shared::engine::{Pace, SeatRange, Teams};
use paizhuo_shared::protocol::{
    Absence, Player, RoundHeader, Sheet, Table, TableId, TableStatus, UserId,
};

pub(super) fn bare_table(round: &RoundHeader, players: Vec<Player>) -> Table {
    Table {
        id: TableId::default(),
        name: String::new(),
        rule_id: round.rule.id.as_str().into(),
        owner: UserId::default(),
        status: TableStatus::Finished,
        is_private: true,
        has_password: false,
        commitment: round.commitment,
        players,
        seats: SeatRange::exactly(round.seats),
        rounds: 1,
        rounds_played: 1,
        turn_seconds: Some(0),
        pace: Pace::Normal,
        absence: Absence::Wait,
        house_rules: None,
        paused_by: None,
        matched: None,
        locked: None,
        voided: None,
        teams: Teams::default(),
        r#match: None,
        newcomers: Vec::new(),
        sheet: Sheet::default(),
        has_removed: false,
        room_id: None,
        watchers: Vec::new(),
        rotates: false,
        queue: Vec::new(),
        claims: Vec::new(),
    }
}
