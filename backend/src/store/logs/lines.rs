//! A round's log as text, and packed.
//!
//! An entry is one line: its hash in hex, a JSON array, and U+001E, which no JSON holds. The array is
//! `[sequence_number, user, action_id, seat, by, action_type, action_data, events, next_step, outcome]`,
//! where `user` is whose `action_id` it is. A line without its hash has the one that follows from the line before.

use std::borrow::Cow;
use std::io::{Read, Write};
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use paizhuo_shared::engine::{Digest, Entry};
use serde::de::IgnoredAny;

use crate::base::locked::Locked;
use crate::store::{StoreError, Stored};

const END: char = '\u{1e}';
const HASH_LENGTH: usize = 64;
/// How the last line ends while the round has no outcome.
const OPEN_END: &str = ",null]\u{1e}";

/// Consecutive entries of one round.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::store) struct Lines(String);

/// A user, and an `action_id` of theirs.
type UsedId<'a> = (Cow<'a, str>, Cow<'a, str>);

impl Lines {
    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(in crate::store) fn push(&mut self, user: Option<&str>, entry: &Entry) -> Stored<()> {
        let fields = (
            entry.sequence_number,
            user,
            &entry.action_id,
            entry.seat,
            entry.by,
            &entry.action_type,
            &entry.action_data,
            &entry.events,
            entry.next_step,
            &entry.outcome,
        );
        let mut line = Vec::with_capacity(512);
        line.resize(HASH_LENGTH, 0);
        hex::encode_to_slice(entry.hash.0, &mut line).map_err(|_| corrupt("a hash"))?;
        serde_json::to_writer(&mut line, &fields)?;
        let line = str::from_utf8(&line).map_err(|_| corrupt("a line"))?;
        self.0.reserve(line.len() + 1);
        self.0.push_str(line);
        self.0.push(END);
        Ok(())
    }

    /// Adds those of `later` that come after its own. The two may overlap, but must leave no gap.
    pub(super) fn extend(&mut self, later: &str) -> Stored<()> {
        let last = self.lines().next_back().map(number).transpose()?;
        let mut rest = later;
        while !rest.is_empty() {
            match (last, number(rest)?) {
                (Some(last), first) if first <= last => {
                    rest = rest.split_once(END).ok_or_else(|| corrupt("a line"))?.1;
                }
                (Some(last), first) if first - last > 1 => return Err(corrupt("a gap")),
                _ if !rest.ends_with(END) => return Err(corrupt("a line")),
                _ => break,
            }
        }
        self.0.push_str(rest);
        Ok(())
    }

    pub(super) fn first_number(&self) -> Stored<u32> {
        number(&self.0)
    }

    /// Whether they end the round.
    pub(super) fn is_finished(&self) -> bool {
        !self.0.is_empty() && !self.0.ends_with(OPEN_END)
    }

    /// Those after the one numbered `after`.
    pub(in crate::store) fn entries(&self, after: u32) -> Stored<Vec<Entry>> {
        // Otherwise a snapshot would pass for all that was played.
        if self.lines().next_back().map_or(Ok(0), number)? < after {
            return Err(corrupt("its end"));
        }
        let (mut entries, mut previous) = (Vec::new(), None);
        let is_packed = self.lines().any(|line| line.starts_with('['));
        for line in self.lines() {
            if !is_packed && number(line)? <= after {
                continue;
            }
            let (hash, array) = split(line)?;
            let (
                sequence_number,
                IgnoredAny,
                action_id,
                seat,
                by,
                action_type,
                action_data,
                events,
                next_step,
                outcome,
            ) = serde_json::from_str(array)?;
            let mut entry = Entry {
                sequence_number,
                seat,
                by,
                action_type,
                action_data,
                action_id,
                events,
                next_step,
                outcome,
                hash: Digest([0; 32]),
            };
            entry.hash = match (hash, previous) {
                ("", Some(previous)) => entry.link(previous),
                _ => hash.parse().map_err(|_| corrupt("a hash"))?,
            };
            // A hash that was worked out is vouched for by the next that was kept.
            if let Some(previous) = previous.filter(|_| is_packed && !hash.is_empty())
                && entry.link(previous) != entry.hash
            {
                return Err(corrupt("the chain of hashes"));
            }
            previous = Some(entry.hash);
            if sequence_number > after {
                entries.push(entry);
            }
        }
        Ok(entries)
    }

    /// Each `action_id` with its user, behind the number of its entry.
    pub(super) fn used_ids(&self) -> Stored<Vec<(u32, UsedId<'_>)>> {
        type Rest = IgnoredAny;
        let mut used = Vec::new();
        for line in self.lines() {
            let (number, user, id, ..): (_, _, _, Rest, Rest, Rest, Rest, Rest, Rest, Rest) =
                serde_json::from_str(split(line)?.1)?;
            used.extend(Option::zip(user, id).map(|id| (number, id)));
        }
        Ok(used)
    }

    /// Leaves out all hashes but the first and the last, since they do not compress.
    pub(super) fn thinned(&self) -> Self {
        let (mut text, last) = (
            String::with_capacity(self.0.len()),
            self.lines().count().saturating_sub(1),
        );
        for (index, line) in self.lines().enumerate() {
            let array = split(line).map_or(line, |(_, array)| array);
            text.push_str(if index == 0 || index == last {
                line
            } else {
                array
            });
            text.push(END);
        }
        Self(text)
    }

    pub(super) fn compressed(&self) -> Stored<Vec<u8>> {
        /// Making one costs as much as using it.
        static ENCODER: LazyLock<Locked<ZlibEncoder<Vec<u8>>>> =
            LazyLock::new(|| Locked::new(ZlibEncoder::new(Vec::new(), Compression::default())));
        let mut encoder = ENCODER.lock();
        let written = encoder.write_all(self.0.as_bytes());
        (written.and(encoder.reset(Vec::new()))).map_err(|_| corrupt("its compression"))
    }

    pub(super) fn decompressed(packed: &[u8]) -> Stored<Self> {
        let mut text = String::new();
        let read = ZlibDecoder::new(packed).read_to_string(&mut text);
        let is_whole = read.is_ok() && text.ends_with(END);
        (is_whole.then_some(Self(text))).ok_or_else(|| corrupt("its compression"))
    }

    fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_terminator(END)
    }
}

/// A line's hash, which may be empty, and its array.
fn split(line: &str) -> Stored<(&str, &str)> {
    let hash = if line.starts_with('[') {
        0
    } else {
        HASH_LENGTH
    };
    line.split_at_checked(hash).ok_or_else(|| corrupt("a line"))
}

/// That of the first line.
fn number(lines: &str) -> Stored<u32> {
    let array = split(lines)?.1.strip_prefix('[');
    let number = array.and_then(|array| array.split_once(',')?.0.parse().ok());
    number.ok_or_else(|| corrupt("a line"))
}

pub(super) fn corrupt(what: &str) -> StoreError {
    StoreError::Corrupt(format!("a round's log, at {what}"))
}

#[cfg(test)]
mod tests {
    use paizhuo_shared::Json;
    use paizhuo_shared::engine::{Actor, Addressed, Audience, Outcome, Seat, Step};

    use super::*;

    /// Its texts hold all that could pass for a separator.
    fn log(length: u32) -> Vec<Entry> {
        let mut hash = Digest([7; 32]);
        let entry = |number: u32| {
            let mut entry = Entry {
                sequence_number: number,
                seat: Some(Seat(1)),
                by: Actor::Player,
                action_type: "将".to_owned(),
                action_data: Json::from_text("{\n\"a\": 1.50}".to_owned()).unwrap(),
                action_id: number
                    .is_multiple_of(2)
                    .then(|| format!("\u{1d}\u{1e}\",null]{number}")),
                events: vec![Addressed {
                    event: Json::of(&number),
                    to: Audience::NOBODY,
                }],
                next_step: Step(number),
                outcome: (number == length).then(|| Outcome::void(2)),
                hash,
            };
            entry.hash = entry.link(hash);
            hash = entry.hash;
            entry
        };
        (1..=length).map(entry).collect()
    }

    fn lines(entries: &[Entry]) -> Lines {
        let mut lines = Lines::default();
        entries
            .iter()
            .for_each(|entry| lines.push(Some("mei"), entry).unwrap());
        lines
    }

    #[test]
    fn a_packed_log_gives_back_every_entry_with_its_hash() {
        for length in [1, 2, 3, 40] {
            let log = log(length);
            let packed = lines(&log).thinned().compressed().unwrap();
            for read in [lines(&log), Lines::decompressed(&packed).unwrap()] {
                assert_eq!(read.entries(0).unwrap(), log);
                assert_eq!(read.entries(1).unwrap(), log[1..]);
                assert!(read.is_finished());
                let used = read.used_ids().unwrap();
                assert_eq!(used.len() as u32, length / 2);
                for (number, (user, id)) in used {
                    assert_eq!(user, "mei");
                    assert_eq!(Some(&*id), log[number as usize - 1].action_id.as_deref());
                }
            }
            assert!(!lines(&log[..length as usize - 1]).is_finished());
        }
    }

    #[test]
    fn stretches_join_where_they_overlap_but_not_across_a_gap() {
        let log = log(9);
        let mut joined = lines(&log[..4]);
        for stretch in [&log[..2], &log[2..6], &log[6..7]] {
            joined.extend(lines(stretch).as_str()).unwrap();
        }
        assert_eq!(joined, lines(&log[..7]));
        assert!(joined.extend(lines(&log[8..]).as_str()).is_err());
        let cut = lines(&log[7..]).0.replace("]\u{1e}", "\0\0");
        assert!(joined.extend(&cut).is_err());
    }

    #[test]
    fn a_changed_or_cut_pack_is_damage() {
        let thinned = lines(&log(9)).thinned();
        let changed = Lines(thinned.0.replace(r#""event":5"#, r#""event":6"#));
        assert!(changed.entries(0).unwrap_err().is_damage());
        let packed = thinned.compressed().unwrap();
        for end in 0..packed.len() - 4 {
            let mut zeroed = packed.clone();
            zeroed[end..].fill(0);
            assert!(Lines::decompressed(&zeroed).unwrap_err().is_damage());
        }
    }
}
