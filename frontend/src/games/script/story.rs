//! How a change of the view is told: its lines, its voice and the time that it takes.

use paizhuo_shared::engine::Seat;

use super::sight::{Sight, Told};
use super::words::{lasting, shortened};
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names};

/// How many milliseconds a move is given, each line that tells of it, each hop and a throw.
const MOVE_TIME: f64 = 300.0;
const LINE_TIME: f64 = 350.0;
const HOP_TIME: f64 = 150.0;
const THROW_TIME: f64 = 300.0;
/// A bubble holds no more ems.
const LONGEST_CALL: f64 = 40.0;

pub(super) struct Story {
    news: Vec<Told>,
    sound: Sound,
    hold: f64,
}

pub(super) fn sentences(lines: &[Told], names: &Names) -> String {
    let lines: Vec<_> = lines.iter().map(|line| line.text.show(names)).collect();
    lines.join("\u{2002}")
}

impl Told {
    fn speaker(&self) -> Option<Seat> {
        self.seat.or_else(|| Some(self.text.deed()?.0))
    }
}

impl Story {
    pub(super) fn new(before: &Sight, now: &Sight) -> Self {
        let news = now.news_since(before).to_vec();
        let (mut hops, mut thrown) = (0, false);
        for (zone, pieces) in now.zones.iter().map(|zone| &zone.pieces).enumerate() {
            for (index, piece) in pieces.iter().enumerate() {
                thrown |= before.sees_thrown(piece, zone, index);
                if !piece.via.is_empty() && before.sees_moved(piece) {
                    hops = hops.max(piece.via.len().min(10));
                }
            }
        }
        Self {
            sound: match () {
                () if before.zones.is_empty() => Sound::Deal,
                () if news.iter().any(|line| line.shout.given().is_some()) => Sound::Call,
                () if thrown => Sound::Flip,
                () => Sound::Place,
            },
            hold: MOVE_TIME
                + LINE_TIME * news.len().min(3) as f64
                + HOP_TIME * hops as f64
                + if thrown { THROW_TIME } else { 0.0 },
            news,
        }
    }

    /// A shout is heard before a call, and a call before a line's own words.
    pub(super) fn beat(&self, names: &Names) -> Beat {
        let mut beat = Beat {
            line: (!self.news.is_empty()).then(|| sentences(&self.news, names)),
            sound: Some(self.sound),
            hold: self.hold,
            ..Beat::default()
        };
        let lines = || self.news.iter();
        let shouted = lines().find(|line| line.shout.given().is_some());
        let called = lines().find_map(|line| Some((line.speaker()?, line.call.given()?.clone())));
        let deed = || {
            let mut deeds = lines().filter_map(|line| line.text.deed());
            deeds.find(|(_, words)| words.given().is_some() && shouted.is_none())
        };
        if let Some((seat, words)) = called.or_else(deed) {
            beat.seat = Some(seat);
            beat.bubble = Some(shortened(&words.show(names), LONGEST_CALL));
            beat.voice = Some(words.spoken(names));
        }
        if let Some(line) = shouted {
            let seat = line.speaker().or(beat.seat).unwrap_or_default();
            beat.bubble = beat.bubble.filter(|_| beat.seat == Some(seat));
            beat.seat = Some(seat);
            beat.call = Some(lasting(&line.shout.show(names)));
            beat.voice = Some(line.shout.spoken(names));
        }
        beat
    }
}
