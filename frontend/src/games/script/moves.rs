//! One entry of `legal`, and how the player makes it.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Action;
use paizhuo_shared::engine::script::Choice;
use serde_json::Value;

use super::sight::Sight;
use super::words::{Words, plain};
use super::zone::items;
use crate::stage::Names;

const MOST_PICKS: usize = 32;

pub(super) struct Move {
    listed: Value,
    /// Without the fields that a picker sets.
    pub(super) action: Action,
    pub(super) label: Words,
    pub(super) way: Way,
    /// The spot or the zone where its pieces land.
    pub(super) to: Option<String>,
}

/// A move that names something that is not on the table gets a button.
#[derive(Debug, PartialEq)]
pub(super) enum Way {
    /// These pieces are selected, in any order.
    Cards(Vec<String>),
    /// These pieces and spots are picked, one after another.
    Picks(Vec<String>),
    Button,
}

/// The ids or names in a field of `action_data`.
pub(super) fn names_in(field: &Value) -> Vec<String> {
    let all = std::iter::once(field).chain(items(field));
    all.filter_map(plain).collect()
}

impl Move {
    pub(super) fn read(listed: &Value, sight: &Sight) -> Option<Self> {
        let mut listed = listed.clone();
        let data = listed.as_object_mut()?.entry("action_data");
        let data = data.or_insert(Value::Null);
        if data.is_null() {
            *data = Value::Object(Default::default());
        }
        Some(Self {
            action: Action {
                action_type: listed["action_type"].as_str()?.to_owned(),
                action_data: Json::of(&listed["action_data"]),
            },
            label: Words::read(&listed["label"]),
            way: Way::of(&listed, sight),
            to: plain(&listed["to"]),
            listed,
        })
    }

    pub(super) fn choice(&self) -> Choice<'_> {
        Choice(&self.listed)
    }

    pub(super) fn kind(&self) -> &str {
        &self.action.action_type
    }

    pub(super) fn data(&self) -> &Value {
        &self.listed["action_data"]
    }

    /// Whether it has `example`, `fallback` or `human`.
    pub(super) fn is(&self, flag: &str) -> bool {
        self.choice().is(flag)
    }

    pub(super) fn has_dials(&self) -> bool {
        self.choice().dials().next().is_some()
    }

    pub(super) fn cards(&self) -> &[String] {
        match &self.way {
            Way::Cards(cards) => cards,
            _ => &[],
        }
    }

    pub(super) fn picks(&self) -> &[String] {
        match &self.way {
            Way::Picks(picks) => picks,
            _ => &[],
        }
    }

    /// Without a label: its type, and whatever sets it apart besides what is picked for it.
    pub(super) fn title(&self, names: &Names) -> String {
        if let Some(label) = self.label.given() {
            return label.show(names);
        }
        let is_shown = |key: &str| match self.way {
            Way::Cards(_) => key == "cards",
            Way::Picks(_) => items(&self.listed["pick"]).iter().any(|it| it == key),
            Way::Button => false,
        };
        let fields = self.data().as_object().into_iter().flatten();
        let details = fields.filter(|(key, _)| !is_shown(key));
        let details =
            details.map(|(_, value)| [" ", Json::of(value).as_str()].concat().replace('"', ""));
        self.kind().replace('_', " ") + &details.collect::<String>()
    }
}

impl Way {
    fn of(listed: &Value, sight: &Sight) -> Self {
        let (data, fields) = (&listed["action_data"], items(&listed["pick"]));
        let cards: Vec<_> = items(&data["cards"]).iter().filter_map(plain).collect();
        if fields.is_empty() {
            let is_there = !cards.is_empty() && cards.iter().all(|id| sight.exposes(id));
            return if is_there {
                Self::Cards(cards)
            } else {
                Self::Button
            };
        }
        let fields = fields.iter().take(MOST_PICKS).filter_map(Value::as_str);
        let named: Vec<_> = fields.flat_map(|key| names_in(&data[key])).collect();
        if named.len() + cards.len() > 2 * MOST_PICKS {
            return Self::Button;
        }
        // Cards that `pick` does not mention are picked first.
        let mut picks: Vec<_> = cards.into_iter().filter(|id| !named.contains(id)).collect();
        picks.extend(named);
        let is_there = |name: &String| sight.spot(name).is_some() || sight.exposes(name);
        match !picks.is_empty() && picks.iter().all(is_there) {
            true => Self::Picks(picks),
            false => Self::Button,
        }
    }
}

/// The listed move that stands for an action, and the action's data.
pub(super) fn find<'a>(sight: &'a Sight, action: &Action) -> (Option<&'a Move>, Value) {
    let data = action.action_data.tree().unwrap_or_default();
    let mut moves = sight.moves.iter();
    let found = moves.find(|it| it.choice().allows(&action.action_type, &data));
    (found, data)
}
