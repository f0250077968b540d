//! Looks for the pieces of each seat's hand in the other viewers' views.
//!
//! A piece is no secret if every deal gives it to that seat, if it lay open before it was taken, or
//! if it has been hidden and is then turned up for all to see.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use paizhuo_shared::engine::script::{FACTS, LAST_LEGAL, LEGAL};
use paizhuo_shared::engine::{Round, Seat};
use serde_json::Value;

const SUITS: [char; 4] = ['♠', '♥', '♦', '♣'];

pub(super) struct Leak {
    owner: Seat,
    viewer: Option<Seat>,
    piece: String,
    /// The field of the view.
    pub(super) place: String,
    after: u32,
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            owner,
            piece,
            place,
            ..
        } = self;
        let viewer = (self.viewer).map_or("a spectator".to_owned(), |seat| format!("seat {seat}"));
        let when = match self.after {
            0 => "the deal".to_owned(),
            actions => format!("action {actions}"),
        };
        write!(
            f,
            "after {when}, {piece} in the hand of seat {owner} appears in the view of {viewer}, under `{place}`"
        )
    }
}

/// A card, a tile or a die whose face is given.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    /// As JSON.
    id: Option<String>,
    face: String,
}

impl Piece {
    fn read(value: &Value) -> Option<Self> {
        let face = match value["kind"].as_str() {
            None | Some("card" | "tile") => value.get("text").map(|it| it.get("en").unwrap_or(it)),
            Some("die") => value.get("value"),
            Some(_) => None,
        };
        let face = face.filter(|face| !face.is_null())?;
        Some(Self {
            id: value
                .get("id")
                .filter(|id| !id.is_null())
                .map(Value::to_string),
            face: face
                .as_str()
                .map_or_else(|| face.to_string(), str::to_owned),
        })
    }
}

fn zones(view: &Value) -> impl Iterator<Item = &Value> {
    view["zones"].as_array().into_iter().flatten()
}

fn items(zone: &Value) -> impl Iterator<Item = &Value> {
    let listed = zone["pieces"].as_array().or(zone["cards"].as_array());
    listed.into_iter().flatten()
}

fn face_up(zone: &Value) -> impl Iterator<Item = Piece> {
    items(zone)
        .filter(|it| it["hidden"] != true)
        .filter_map(Piece::read)
}

fn hand_zone(view: &Value, seat: Seat) -> Option<&Value> {
    zones(view).find(|zone| zone["seat"] == seat.0)
}

fn hand(view: &Value, seat: Seat) -> BTreeSet<Piece> {
    hand_zone(view, seat)
        .into_iter()
        .flat_map(face_up)
        .collect()
}

fn view_of(round: &Round, viewer: Option<Seat>) -> Value {
    round.view(viewer).parse().unwrap_or_default()
}

/// What several deals have in common, which every player can therefore know.
pub(super) struct Deals {
    /// By seat: what it is always dealt.
    given: BTreeMap<Seat, BTreeSet<Piece>>,
    /// An id always goes with the same face, so that it gives a piece away by itself.
    ids_tell: bool,
    /// The game hides nothing.
    is_open: bool,
}

impl Deals {
    pub(super) fn of(rounds: impl Iterator<Item = Round>) -> Self {
        let (mut given, mut faces) = (BTreeMap::new(), BTreeMap::new());
        let (mut recurs, mut varies, mut is_open) = (false, false, false);
        for round in rounds {
            is_open = view_of(&round, None)[FACTS].get("state").is_some();
            if is_open {
                break;
            }
            for seat in Seat::all(round.seats()) {
                let held = hand(&view_of(&round, Some(seat)), seat);
                for Piece { id, face } in held.iter().filter(|piece| piece.id.is_some()) {
                    let before = faces.insert(id.clone(), face.clone());
                    recurs |= before.is_some();
                    varies |= before.is_some_and(|before| before != *face);
                }
                let always = given.entry(seat).or_insert_with(|| held.clone());
                always.retain(|piece| held.contains(piece));
            }
        }
        Self {
            given,
            ids_tell: recurs && !varies,
            is_open,
        }
    }
}

/// Follows one round.
pub(super) struct Lookout<'a> {
    deals: &'a Deals,
    /// Pieces that have lain open on the table.
    public: BTreeSet<Piece>,
    /// Pieces that have been in a hand, out of a spectator's sight.
    hidden: BTreeSet<Piece>,
    /// The faces that each viewer has been shown. There may be several pieces with one face.
    known: BTreeMap<Option<Seat>, BTreeSet<String>>,
}

impl<'a> Lookout<'a> {
    pub(super) fn new(deals: &'a Deals) -> Self {
        Self {
            deals,
            public: BTreeSet::new(),
            hidden: BTreeSet::new(),
            known: BTreeMap::new(),
        }
    }

    /// Adds the first leak in each field of a view. The round must not have ended.
    pub(super) fn watch(&mut self, round: &Round, leaks: &mut Vec<Leak>) {
        if self.deals.is_open {
            return;
        }
        let spectator = view_of(round, None);
        let shown: BTreeSet<_> = zones(&spectator).flat_map(face_up).collect();
        let seats = Seat::all(round.seats()).map(|seat| (Some(seat), view_of(round, Some(seat))));
        let views: Vec<_> = seats.chain([(None, spectator)]).collect();
        let hands = views
            .iter()
            .filter_map(|(seat, view)| seat.map(|seat| (seat, hand(view, seat))));
        let hands: Vec<_> = hands.collect();
        let held: BTreeSet<_> = hands.iter().flat_map(|(_, hand)| hand).collect();
        let opened = shown
            .iter()
            .filter(|it| !held.contains(it) || self.hidden.contains(it));
        self.public.extend(opened.cloned());
        let unseen = held.iter().copied().filter(|it| !shown.contains(it));
        self.hidden.extend(unseen.cloned());
        for (viewer, view) in &views {
            let known = self.known.entry(*viewer).or_default();
            known.extend(zones(view).flat_map(face_up).map(|piece| piece.face));
            for (owner, hand) in hands.iter().filter(|(owner, _)| Some(*owner) != *viewer) {
                let is_given = |it| {
                    self.deals
                        .given
                        .get(owner)
                        .is_some_and(|given| given.contains(it))
                };
                let secrets = hand
                    .iter()
                    .filter(|it| !self.public.contains(it) && !is_given(*it));
                // An id that two hands share names no one piece.
                let is_shared = |piece: &Piece| {
                    let mut others = hands.iter().filter(|(other, _)| other != owner);
                    others.any(|(_, hand)| hand.iter().any(|it| it.id == piece.id))
                };
                for piece in secrets {
                    let sought = Sought {
                        piece,
                        hand,
                        id: (piece.id.as_deref().filter(|_| !is_shared(piece)))
                            .and_then(|id| serde_json::from_str(id).ok()),
                        id_tells: self.deals.ids_tell,
                        is_named: !known.contains(&piece.face) && piece.face.contains(SUITS),
                    };
                    for place in sought.places(view, *owner) {
                        if leaks.iter().all(|leak| leak.place != place) {
                            leaks.push(Leak {
                                owner: *owner,
                                viewer: *viewer,
                                piece: piece.face.clone(),
                                place: place.to_owned(),
                                after: round.sequence_number().saturating_sub(1),
                            });
                        }
                    }
                }
            }
        }
    }
}

struct Sought<'a> {
    piece: &'a Piece,
    hand: &'a BTreeSet<Piece>,
    id: Option<Value>,
    id_tells: bool,
    /// It is a playing card, and no other explains its name in a sentence.
    is_named: bool,
}

impl Sought<'_> {
    /// The fields of another's view that give it away.
    fn places<'v>(&self, view: &'v Value, owner: Seat) -> Vec<&'v str> {
        let fields = view.as_object().into_iter().flatten();
        let telling = fields.filter(|(key, value)| match key.as_str() {
            FACTS | LEGAL | LAST_LEGAL => false,
            "zones" => {
                let mut in_hand = hand_zone(view, owner).into_iter().flat_map(items);
                in_hand.any(|it| Piece::read(it).as_ref() == Some(self.piece))
                    || zones(view).flat_map(items).any(|it| self.is(it))
            }
            _ => self.is_in(value),
        });
        telling.map(|(key, _)| key.as_str()).collect()
    }

    fn is(&self, value: &Value) -> bool {
        let has_face = || Piece::read(value).as_ref() == Some(self.piece);
        self.id.as_ref() == Some(&value["id"]) && (self.id_tells || has_face())
    }

    fn is_in(&self, value: &Value) -> bool {
        match value {
            // A number may be anything else.
            Value::String(text) => {
                let is_id = self.id_tells && self.id.as_ref() == Some(value);
                is_id && text.parse::<f64>().is_err() || self.is_named && self.is_named_in(text)
            }
            Value::Array(all) => !self.is_pool(all) && all.iter().any(|it| self.is_in(it)),
            Value::Object(fields) => self.is(value) || fields.values().any(|it| self.is_in(it)),
            _ => false,
        }
    }

    fn is_named_in(&self, text: &str) -> bool {
        let face = &self.piece.face;
        let mut found = text.match_indices(face.as_str());
        face.chars().count() > 1
            && found.any(|(at, _)| !text[..at].ends_with(|it: char| it.is_ascii_digit()))
    }

    /// A list with the whole hand among more, as of all that has not been seen, tells nothing of the hand.
    fn is_pool(&self, all: &[Value]) -> bool {
        let has = |piece: &Piece| {
            let id = |it: &Value| it.get("id").unwrap_or(it).to_string();
            all.iter()
                .any(|it| Some(id(it)) == piece.id || *it == *piece.face)
        };
        all.len() > self.hand.len() && self.hand.iter().all(has)
    }
}
