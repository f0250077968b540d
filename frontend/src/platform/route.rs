//! The site's addresses, relative to its root, which the host may have put under a prefix.

use paizhuo_shared::protocol::{RoomId, RoundId, RuleId, TableId, link};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Front,
    /// A game's own page, with this variant chosen.
    Game(RuleId),
    Lobby,
    /// The user's rooms, and a new one.
    Rooms,
    /// With what follows its id: nothing, its code, or [`SCORES`].
    Room(RoomId, String),
    Table(TableId),
    /// A game on this device.
    Local(RuleId),
    /// A stored round, or else a record file to open.
    Replay(Option<RoundId>),
    /// Its replay, opened at the review.
    Review(RoundId),
    /// With the code of a pair, or else an empty one.
    QuickMatch(RuleId, String),
    Learn(RuleId, Topic),
    Rewards(Section),
    Leaderboards(Option<RuleId>),
    Me,
    /// Takes over the user whose code follows the `#`.
    Move,
    /// The way onto a phone's home screen, for the user whose code follows the `#`.
    Keep,
    /// Signs in the user whose personal key follows the `#`.
    Key,
    NotFound,
}

pub(crate) const SCORES: &str = "scores";

/// One of the pages that teach a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Rules,
    FirstRound,
    Calculator,
}

/// One of the reward screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Today,
    Shop,
    Gear,
    Milestones,
}

impl Section {
    pub(crate) const ALL: [Self; 4] = [Self::Today, Self::Shop, Self::Gear, Self::Milestones];
}

impl Route {
    /// `path` has no query and no fragment.
    pub(crate) fn parse(path: &str) -> Self {
        let parts = link::path(path).split('/');
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        match parts[..] {
            [] => Self::Front,
            ["games", rule] => Self::Game(rule.into()),
            ["lobby"] => Self::Lobby,
            ["keep"] => Self::Keep,
            ["key"] => Self::Key,
            ["r"] => Self::Rooms,
            ["r", room] => Self::room(&room.into()),
            ["r", room, rest] => Self::Room(room.into(), rest.to_owned()),
            ["t", table] => Self::Table(table.into()),
            ["local", rule] => Self::Local(rule.into()),
            ["match", rule] => Self::QuickMatch(rule.into(), String::new()),
            ["match", rule, pair] => Self::QuickMatch(rule.into(), pair.to_owned()),
            ["replay"] => Self::Replay(None),
            ["replay", round] => Self::Replay(Some(round.into())),
            ["replay", round, "review"] => Self::Review(round.into()),
            ["learn", rule] => Self::Learn(rule.into(), Topic::Rules),
            ["learn", rule, "first-round"] => Self::Learn(rule.into(), Topic::FirstRound),
            ["learn", rule, "calculator"] => Self::Learn(rule.into(), Topic::Calculator),
            ["rewards"] => Self::Rewards(Section::Today),
            ["rewards", "shop"] => Self::Rewards(Section::Shop),
            ["rewards", "gear"] => Self::Rewards(Section::Gear),
            ["rewards", "milestones"] => Self::Rewards(Section::Milestones),
            ["leaderboards"] => Self::Leaderboards(None),
            ["leaderboards", rule] => Self::Leaderboards(Some(rule.into())),
            ["me"] => Self::Me,
            ["move"] => Self::Move,
            _ => Self::NotFound,
        }
    }

    pub(crate) fn room(id: &RoomId) -> Self {
        Self::Room(id.clone(), String::new())
    }

    /// For a link, which the document's `<base>` completes.
    pub(crate) fn href(&self) -> String {
        match self {
            Self::Front | Self::NotFound => "./".to_owned(),
            Self::Game(rule) => format!("games/{rule}"),
            Self::Lobby => "lobby".to_owned(),
            Self::Keep => "keep".to_owned(),
            Self::Key => "key".to_owned(),
            Self::Rooms => "r".to_owned(),
            Self::Room(room, rest) => format!("r/{room}/{rest}"),
            Self::Table(table) => format!("t/{table}"),
            Self::Local(rule) => format!("local/{rule}"),
            Self::QuickMatch(rule, pair) if pair.is_empty() => format!("match/{rule}"),
            Self::QuickMatch(rule, pair) => format!("match/{rule}/{pair}"),
            Self::Replay(None) => "replay".to_owned(),
            Self::Replay(Some(round)) => format!("replay/{round}"),
            Self::Review(round) => format!("replay/{round}/review"),
            Self::Learn(rule, Topic::Rules) => format!("learn/{rule}"),
            Self::Learn(rule, Topic::FirstRound) => format!("learn/{rule}/first-round"),
            Self::Learn(rule, Topic::Calculator) => format!("learn/{rule}/calculator"),
            Self::Rewards(Section::Today) => "rewards".to_owned(),
            Self::Rewards(Section::Shop) => "rewards/shop".to_owned(),
            Self::Rewards(Section::Gear) => "rewards/gear".to_owned(),
            Self::Rewards(Section::Milestones) => "rewards/milestones".to_owned(),
            Self::Leaderboards(None) => "leaderboards".to_owned(),
            Self::Leaderboards(Some(rule)) => format!("leaderboards/{rule}"),
            Self::Me => "me".to_owned(),
            Self::Move => "move".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_leads_to_its_own_route() {
        for route in [
            Route::Game("a-rule".into()),
            Route::Lobby,
            Route::Keep,
            Route::Key,
            Route::Rooms,
            Route::room(&"x1".into()),
            Route::Room("x1".into(), "c0de".to_owned()),
            Route::Table("x1".into()),
            Route::Local("a-rule".into()),
            Route::QuickMatch("a-rule".into(), String::new()),
            Route::QuickMatch("a-rule".into(), "c0de".to_owned()),
            Route::Replay(None),
            Route::Replay(Some("r1".into())),
            Route::Review("r1".into()),
            Route::Learn("a-rule".into(), Topic::Rules),
            Route::Learn("a-rule".into(), Topic::FirstRound),
            Route::Learn("a-rule".into(), Topic::Calculator),
            Route::Leaderboards(None),
            Route::Leaderboards(Some("a-rule".into())),
            Route::Me,
            Route::Move,
        ]
        .into_iter()
        .chain(Section::ALL.map(Route::Rewards))
        {
            assert_eq!(Route::parse(&route.href()), route);
            for after in ["/", "。", ". Come!"] {
                assert_eq!(Route::parse(&format!("{}{after}", route.href())), route);
            }
        }
        assert_eq!(Route::parse(""), Route::Front);
        assert_eq!(Route::parse("t/x1/more"), Route::NotFound);
    }
}
