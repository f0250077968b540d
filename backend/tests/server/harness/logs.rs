//! The logs of rounds, read behind the server's back.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::read::ZlibDecoder;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Digest, Entry};

use super::Server;

/// A round's entries by number, each with the user whose `action_id` it has.
pub(crate) type Log = BTreeMap<u32, (Option<String>, Entry)>;

fn read_into(log: &mut Log, lines: &str) {
    for line in lines.split_terminator('\u{1e}') {
        let (hash, array) = line.split_at(line.find('[').unwrap());
        let (
            number,
            user,
            action_id,
            seat,
            by,
            action_type,
            action_data,
            events,
            next_step,
            outcome,
        ) = serde_json::from_str(array).unwrap();
        let mut entry = Entry {
            sequence_number: number,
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
        entry.hash = (hash.parse()).unwrap_or_else(|_| entry.link(log[&(number - 1)].1.hash));
        log.insert(number, (user, entry));
    }
}

impl Server {
    /// By round, from wherever their lines are.
    pub(crate) fn stored_logs(&self) -> BTreeMap<String, Log> {
        let (hex, journal) = self.either(
            (
                "group_concat(hex(packed), '' ORDER BY slice)",
                "UNION ALL SELECT rounds || '=' || lines FROM journal",
            ),
            ("string_agg(encode(packed, 'hex'), '' ORDER BY slice)", ""),
        );
        let mut logs = BTreeMap::<String, Log>::new();
        for row in self.sql(&format!(
            "SELECT round_id || '=' || {hex} FROM packed_logs GROUP BY round_id UNION ALL SELECT round_id || '=' || lines FROM open_logs {journal}"
        )) {
            let (rounds, stored) = row.split_once('=').unwrap();
            let mut lines = String::new();
            match hex::decode(stored) {
                Ok(packed) => drop(ZlibDecoder::new(&packed[..]).read_to_string(&mut lines).unwrap()),
                Err(_) => lines.push_str(stored),
            }
            for (round, lines) in rounds.split(' ').zip(lines.split('\u{1d}')) {
                read_into(logs.entry(round.to_owned()).or_default(), lines);
            }
        }
        logs
    }

    pub(crate) fn stored_entries(&self) -> Vec<Entry> {
        let entries = self.stored_logs().into_values().flat_map(Log::into_values);
        entries.map(|(_, entry)| entry).collect()
    }

    /// Stores every log as the first releases did, with a row in `game_actions` for each action.
    pub(crate) fn unpack_logs(&self) {
        let text = |text: Option<&str>| {
            text.map_or("NULL".to_owned(), |it| {
                format!("'{}'", it.replace('\'', "''"))
            })
        };
        let mut sql = "BEGIN; DELETE FROM open_logs; DELETE FROM packed_logs;".to_owned();
        sql += self.either("DELETE FROM journal;", "");
        // In the order of play, which is not that of the ids of one second.
        let played = self.sql("SELECT id FROM game_states ORDER BY started_at, round_number");
        let mut logs = Vec::from_iter(self.stored_logs());
        logs.sort_by_key(|(round, _)| played.iter().position(|id| id == round));
        for (round, log) in logs {
            for (number, (user, entry)) in log {
                let texts = [
                    Some(Json::of(&entry.by).as_str().trim_matches('"')),
                    user.as_deref(),
                    entry.action_id.as_deref(),
                    Some(&entry.action_type),
                    Some(entry.action_data.as_str()),
                    Some(Json::of(&entry.events).as_str()),
                ]
                .map(text);
                sql += &format!(
                    "INSERT INTO game_actions VALUES ('{round}', {number}, {}, {}, {}, {}, '{}');",
                    Json::of(&entry.seat).as_str(),
                    texts.join(", "),
                    entry.next_step.0,
                    text(
                        entry
                            .outcome
                            .as_ref()
                            .map(Json::of)
                            .as_ref()
                            .map(Json::as_str)
                    ),
                    entry.hash,
                );
            }
        }
        self.sql(&(sql + "COMMIT"));
    }
}
