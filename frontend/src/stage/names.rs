//! How players and their scores are written.

use leptos::prelude::*;
use paizhuo_shared::engine::{Level, Seat};
use paizhuo_shared::protocol::Player;

use crate::platform::i18n::{Text, t, tf};
use crate::session::Session;

/// A score, with its sign.
pub(crate) fn signed(points: i64) -> String {
    let sign = match points.signum() {
        1 => "+",
        -1 => "−",
        _ => "",
    };
    format!("{sign}{}", points.unsigned_abs())
}

pub(crate) fn player_name(player: &Player) -> String {
    match player.user_id {
        Some(_) => player.nickname.clone(),
        None => bot_name(player.seat),
    }
}

/// The table's own bots are the animals of the zodiac, one to a seat.
const CHARACTERS: [Text; 12] = [
    t("米粒", "Pip"),
    t("阿牛", "Bruno"),
    t("虎妞", "Tess"),
    t("团团", "Clover"),
    t("龙叔", "Drake"),
    t("小青", "Jade"),
    t("追风", "Dash"),
    t("绵绵", "Woolly"),
    t("毛毛", "Momo"),
    t("花花", "Rusty"),
    t("旺财", "Biscuit"),
    t("福宝", "Truffle"),
];

/// For where something else says that it is a bot.
pub(super) fn character(seat: Seat) -> &'static str {
    CHARACTERS[seat.index() % CHARACTERS.len()].get()
}

pub(crate) fn bot_name(seat: Seat) -> String {
    tf!("电脑{}", "Bot {}", character(seat))
}

pub(crate) fn level_name(level: Level) -> Text {
    match level {
        Level::Random => t("随手", "Random"),
        Level::Easy => t("简单", "Easy"),
        Level::Normal => t("普通", "Normal"),
        Level::Hard => t("高手", "Hard"),
    }
}

/// Who plays the round on the stage. Once it has ended they stay, whoever takes their seats. It is reactive.
pub(super) fn cast(session: Session) -> Vec<Player> {
    let (table, ended) = (session.table.read(), session.outcome.read().is_some());
    let Some(table) = &*table else {
        return Vec::new();
    };
    let player = |seat| {
        let seated = table.players.iter().find(|it| it.seat == seat);
        let Some(line) = table.sheet.credited(seat).filter(|_| ended) else {
            return seated.cloned();
        };
        let same = seated.filter(|it| it.user_id == line.user_id).cloned();
        Some(Player {
            seat,
            user_id: line.user_id.clone(),
            nickname: line.nickname.clone(),
            score: line.total,
            online: same.as_ref().is_none_or(|it| it.online),
            ..same.unwrap_or_default()
        })
    };
    Seat::all(table.seats.max).filter_map(player).collect()
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Names {
    nicknames: Vec<(Seat, String)>,
    /// The seat of the person who is playing. A replay has none, whoever's view it shows.
    own: Option<Seat>,
    /// Whether two or more of them are people.
    pub(crate) among_people: bool,
}

impl Names {
    /// It is reactive.
    pub(super) fn at(session: Session) -> Self {
        let (cast, table) = (cast(session), session.table.read());
        let is_dealt = |seat: &Seat| {
            let user = |all: &[Player]| all.iter().find(|it| it.seat == *seat)?.user_id.clone();
            table
                .iter()
                .any(|table| user(&table.players) == user(&cast))
        };
        Self {
            nicknames: cast.iter().map(|it| (it.seat, player_name(it))).collect(),
            own: session
                .seat
                .get()
                .filter(|seat| session.can.act && is_dealt(seat)),
            among_people: cast.iter().filter(|it| it.user_id.is_some()).count() > 1,
        }
    }

    /// By seat, for players who are at no table.
    pub(crate) fn given(names: &[Text]) -> Self {
        let named = |(seat, name): (u8, &Text)| (Seat(seat), name.get().to_owned());
        Self {
            nicknames: (0..).zip(names).map(named).collect(),
            ..Self::default()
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
