//! How players and their scores are written.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{Player, Table};

use crate::platform::i18n::{Text, t, tf};

/// A score, with its sign.
pub(crate) fn signed(points: i64) -> String {
    let sign = match points.signum() {
        1 => "+",
        -1 => "−",
        _ => "",
    };
    format!("{sign}{}", points.unsigned_abs())
}

/// The table's own bots are numbered, in the language on screen.
pub(crate) fn player_name(player: &Player) -> String {
    if player.user_id.is_none() {
        tf!("电脑 {}", "Bot {}", player.seat.index() + 1)
    } else {
        player.nickname.clone()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Names {
    nicknames: Vec<(Seat, String)>,
    /// The seat of the person who is playing. A replay has none, whoever's view it shows.
    own: Option<Seat>,
}

impl Names {
    pub(super) fn new(table: Option<&Table>, own: Option<Seat>) -> Self {
        let players = table.iter().flat_map(|table| &table.players);
        let nicknames = players
            .map(|player| (player.seat, player_name(player)))
            .collect();
        Self { nicknames, own }
    }

    /// By seat, for players who are at no table.
    pub(crate) fn given(names: &[Text]) -> Self {
        let named = |(seat, name): (u8, &Text)| (Seat(seat), name.get().to_owned());
        Self {
            nicknames: (0..).zip(names).map(named).collect(),
            own: None,
        }
    }

    pub(crate) fn is_own(&self, seat: Seat) -> bool {
        self.own == Some(seat)
    }

    pub(super) fn nickname(&self, seat: Seat) -> String {
        let named = self
            .nicknames
            .iter()
            .find(|(at, name)| *at == seat && !name.is_empty());
        named.map_or_else(
            || tf!("{}号位", "Seat {}", seat.index() + 1),
            |(_, name)| name.clone(),
        )
    }

    /// "You" for the player. English sentences keep to the past tense, which suits every subject.
    pub(crate) fn of(&self, seat: Seat) -> String {
        if self.is_own(seat) {
            t("你", "You").get().to_owned()
        } else {
            self.nickname(seat)
        }
    }
}
