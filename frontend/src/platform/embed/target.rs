//! What a frame shows, as its address and the element's attributes name it.

use paizhuo_shared::protocol::{RoundId, RuleId, TableId, link};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A game against bots, for each visitor.
    Rule(RuleId),
    Table(TableId),
    Replay(RoundId),
    /// The ratings of the visitor's own site.
    Ladder(RuleId),
}

impl Target {
    /// `path` is relative to the site's root. Ids are lower case, however they were typed.
    pub(super) fn parse(path: &str) -> Option<Self> {
        let (kind, id) = path.strip_prefix("embed/")?.split_once('/')?;
        let tidy = [kind, &id.trim().to_ascii_lowercase()].join("/");
        let (_, id) = link::path(&tidy).split_once('/')?;
        let id = id.trim_end_matches('/');
        match kind {
            _ if id.is_empty() => None,
            "rule" => Some(Self::Rule(id.into())),
            "table" => Some(Self::Table(id.into())),
            "ladder" => Some(Self::Ladder(id.into())),
            "replay" => Some(Self::Replay(id.into())),
            _ => None,
        }
    }

    /// The attribute's name, which is also the path's segment, and its value.
    pub(crate) fn attribute(&self) -> (&'static str, &str) {
        match self {
            Self::Rule(id) => ("rule", id.as_str()),
            Self::Table(id) => ("table", id.as_str()),
            Self::Ladder(id) => ("ladder", id.as_str()),
            Self::Replay(id) => ("replay", id.as_str()),
        }
    }

    pub(crate) fn path(&self) -> String {
        let (kind, id) = self.attribute();
        format!("embed/{kind}/{id}")
    }
}
