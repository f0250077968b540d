//! A picker: the dials that the choices of one type share, and which of their combinations are allowed.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Action;
use paizhuo_shared::engine::script::Dial;
use serde_json::Value;

use super::moves::Move;
use super::words::Words;
use super::zone::{Piece, items};

const MOST_KNOBS: usize = 6;
const MOST_OPTIONS: usize = 500;
/// Of one type. Any more are left out of its picker.
const MOST_CHOICES: usize = 200;
/// A range that shares its field with a list adds this many of its numbers at most.
const MOST_SPELT_OUT: u64 = 100;

/// One field of `action_data`, with every value that any of the choices has for it.
#[derive(Clone)]
pub(super) struct Knob {
    pub(super) key: String,
    pub(super) label: Words,
    pub(super) values: Values,
}

#[derive(Clone)]
pub(super) enum Values {
    Range(i64, i64),
    Options(Vec<Opt>),
}

#[derive(Clone)]
pub(super) struct Opt {
    value: Value,
    pub(super) label: Words,
    pub(super) piece: Option<Piece>,
}

impl Opt {
    fn read(option: &Value) -> Self {
        let value = option.get("value").unwrap_or(option);
        let piece = Some(&option["piece"]).filter(|piece| piece.is_object());
        let label = Some(&option["label"]).filter(|label| !label.is_null());
        Self {
            value: value.clone(),
            label: Words::read(label.unwrap_or(value)),
            piece: piece.map(|piece| Piece::read(piece, None)),
        }
    }
}

fn dial_of<'a>(play: &'a Move, key: &str) -> Option<Dial<'a>> {
    play.choice().dials().find(|dial| dial.key() == key)
}

fn range_of(dial: Dial<'_>) -> Option<(i64, i64)> {
    dial.0["min"].as_i64().zip(dial.0["max"].as_i64())
}

impl Knob {
    fn all(moves: &[&Move]) -> Vec<Self> {
        let mut knobs: Vec<Self> = Vec::new();
        for dial in moves.iter().flat_map(|play| play.choice().dials()) {
            if knobs.len() < MOST_KNOBS && knobs.iter().all(|knob| knob.key != dial.key()) {
                knobs.push(Self {
                    key: dial.key().to_owned(),
                    label: Words::read(&dial.0["label"]),
                    values: Values::of(moves, dial.key()),
                });
            }
        }
        knobs
    }

    pub(super) fn of_first_picker(moves: &[Move]) -> Vec<Self> {
        let moves: Vec<_> = moves.iter().collect();
        let first = moves.iter().find(|play| play.has_dials());
        first.map_or_else(Vec::new, |it| Picker::new(&moves, it.kind(), &[]).knobs)
    }

    pub(super) fn count(&self) -> u64 {
        match &self.values {
            Values::Range(min, max) => max.abs_diff(*min).saturating_add(1),
            Values::Options(options) => options.len() as u64,
        }
    }

    pub(super) fn option(&self, nth: u64) -> Opt {
        match &self.values {
            Values::Range(min, _) => Opt::read(&min.saturating_add_unsigned(nth).into()),
            Values::Options(options) => {
                (options.get(nth as usize).cloned()).unwrap_or_else(|| Opt::read(&Value::Null))
            }
        }
    }

    fn position(&self, value: &Value) -> Option<u64> {
        match &self.values {
            Values::Range(min, max) => Some(value.as_i64()?.max(*min).min(*max).abs_diff(*min)),
            Values::Options(options) => {
                Some(options.iter().position(|it| it.value == *value)? as u64)
            }
        }
    }
}

impl Values {
    fn of(moves: &[&Move], key: &str) -> Self {
        let dials: Vec<_> = moves.iter().filter_map(|it| dial_of(it, key)).collect();
        let fixed = moves.iter().filter(|play| dial_of(play, key).is_none());
        let fixed: Vec<_> = fixed.filter_map(|play| play.data().get(key)).collect();
        let points = fixed.iter().map(|it| it.as_i64().map(|it| (it, it)));
        let ranges = dials.iter().copied().map(range_of).chain(points);
        let joined = ranges.reduce(|all, one| Some((all?.0.min(one?.0), all?.1.max(one?.1))));
        if let Some((min, max)) = joined.flatten() {
            return Self::Range(min, max);
        }
        // The longest list most likely has the order that the script means.
        let longest = dials.iter().rev().max_by_key(|dial| dial.count());
        let listed = longest.into_iter().chain(&dials).flat_map(|dial| {
            let numbers = range_of(*dial).map_or(0, |_| dial.count().min(MOST_SPELT_OUT));
            let numbers = (0..numbers).map(|nth| Opt::read(&dial.nth(nth)));
            numbers.chain(items(&dial.0["options"]).iter().map(Opt::read))
        });
        let mut options: Vec<Opt> = Vec::new();
        let all = listed.chain(fixed.into_iter().map(Opt::read));
        for option in all.take(20 * MOST_OPTIONS) {
            if options.len() < MOST_OPTIONS && options.iter().all(|it| it.value != option.value) {
                // Numbers keep their places from turn to turn, however the choices split them.
                let is_later = |it: &Opt| match (it.value.as_i64(), option.value.as_i64()) {
                    (Some(other), Some(own)) => dials.len() > 1 && other > own,
                    _ => dials.len() > 1 && it.value == true && option.value == false,
                };
                let place = options.iter().position(is_later).unwrap_or(options.len());
                options.insert(place, option);
            }
        }
        Self::Options(options)
    }
}

pub(super) struct Picker<'a> {
    pub(super) moves: Vec<&'a Move>,
    pub(super) knobs: Vec<Knob>,
    /// Which of its values each knob shows.
    pub(super) set: Vec<u64>,
}

impl<'a> Picker<'a> {
    /// For the choices of one type. Until the player has `set` it, it shows the first combination.
    pub(super) fn new(moves: &[&'a Move], kind: &str, set: &[u64]) -> Self {
        let alike = || moves.iter().copied().filter(|play| play.kind() == kind);
        let dialled: Vec<_> = (alike().filter(|it| it.has_dials()).take(MOST_CHOICES)).collect();
        let keys = Knob::all(&dialled);
        let has_all = |play: &Move| keys.iter().all(|it| play.data().get(&it.key).is_some());
        let moves = alike().filter(|play| play.has_dials() || has_all(play));
        let moves: Vec<_> = moves.take(MOST_CHOICES).collect();
        let knobs = Knob::all(&moves);
        let mut picker = Self {
            set: (set.iter().zip(&knobs))
                .map(|(nth, knob)| knob.count().saturating_sub(1).min(*nth))
                .collect(),
            moves,
            knobs,
        };
        if picker.set.len() < picker.knobs.len() {
            let first = picker
                .moves
                .first()
                .and_then(|it| it.choice().data().next());
            picker.set = picker.showing(&first.unwrap_or_default());
        }
        picker
    }

    /// The setting that shows an action's data.
    pub(super) fn showing(&self, data: &Value) -> Vec<u64> {
        let position = |knob: &Knob| knob.position(&data[&knob.key]).unwrap_or(0);
        self.knobs.iter().map(position).collect()
    }

    /// The data that a choice has with this setting, if it allows that.
    fn data(&self, play: &Move, set: &[u64]) -> Option<Value> {
        let mut data = play.data().clone();
        for (knob, nth) in self.knobs.iter().zip(set) {
            if dial_of(play, &knob.key).is_some() || data.get(&knob.key).is_some() {
                (data.as_object_mut()?).insert(knob.key.clone(), knob.option(*nth).value);
            }
        }
        play.choice().allows(play.kind(), &data).then_some(data)
    }

    /// The setting with one knob turned. If that is not allowed and numbers can make it so, they
    /// go as little further as they must.
    pub(super) fn turned(&self, knob: usize, nth: u64) -> Vec<u64> {
        let mut wanted = self.set.clone();
        wanted[knob] = nth;
        let nearest = |play: &&Move| {
            let mut set = wanted.clone();
            for (other, (it, nth)) in self.knobs.iter().zip(&mut set).enumerate() {
                let range = dial_of(play, &it.key).and_then(range_of);
                if let (Values::Range(least, _), Some((min, max))) = (&it.values, range)
                    && other != knob
                {
                    *nth = (*nth).max(min.abs_diff(*least)).min(max.abs_diff(*least));
                }
            }
            self.data(play, &set).map(|_| set)
        };
        let distance = |set: &Vec<u64>| {
            let gaps = set.iter().zip(&wanted).map(|(a, b)| a.abs_diff(*b));
            gaps.fold(0, u64::saturating_add)
        };
        let best = self.moves.iter().filter_map(nearest).min_by_key(distance);
        best.unwrap_or(wanted)
    }

    pub(super) fn allows(&self, set: &[u64]) -> bool {
        self.moves.iter().any(|it| self.data(it, set).is_some())
    }

    /// One choice for each way of confirming, which differ in a field that has no dial, and the
    /// action if the setting is allowed that way.
    pub(super) fn confirmations(&self) -> Vec<(&'a Move, Option<Action>)> {
        let rest = |play: &'a Move| {
            let fields = play.data().as_object().into_iter().flatten();
            fields.filter(|(key, _)| self.knobs.iter().all(|knob| knob.key != **key))
        };
        let mut ways: Vec<(&Move, Option<Action>)> = Vec::new();
        for &play in &self.moves {
            let action = self.data(play, &self.set).map(|data| Action {
                action_type: play.kind().to_owned(),
                action_data: Json::of(&data),
            });
            match ways.iter_mut().find(|way| rest(way.0).eq(rest(play))) {
                Some(way) if way.1.is_none() && action.is_some() => *way = (play, action),
                Some(_) => {}
                None => ways.push((play, action)),
            }
        }
        ways
    }
}
