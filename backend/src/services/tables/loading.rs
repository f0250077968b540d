//! Takes a table up from the store. Neither an upgrade nor damage may strand it: a round that
//! cannot go on is loaded in a state in which it can be voided.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{ActError, Opening, Round, Rules, Setup, Step};
use paizhuo_shared::protocol::{ApiError, ErrorCode, TableId, Voided};
use paizhuo_shared::table::{self, Document, LiveRound, Playable, StoredRound, consult};

use super::Tables;
use super::used_ids::UsedIds;
use super::whereabouts::Parting;
use crate::base::errors::{Answer, not_found};
use crate::base::random;
use crate::store::{StoreError, Stored};

/// More than any round takes. A table's step must not go back, even if a round's are not known.
const STEPS_OF_A_ROUND: u32 = 100_000;

impl Tables {
    pub(super) async fn load(&self, id: &TableId) -> Result<(table::Stored, UsedIds), Parting> {
        let document = (self.store.table(id).await?).ok_or_else(|| not_found("table"))?;
        let (mut members, mut live, mut used) = (Vec::new(), None, UsedIds::default());
        if !document.closed {
            (self.rulebook.look_for(&self.store, &document.rule_id)).await?;
            members = self.store.members(id).await?;
            if let Some(number) = self.store.last_round_number(id).await? {
                live = Some(self.load_round(&document, number).await?);
                let note = |round: &_, user: &str, id: &str| used.insert(round, user, id);
                self.store.action_ids(id, note).await?;
            }
        }
        let stored = table::Stored {
            document,
            members,
            live,
        };
        Ok((stored, used))
    }

    async fn load_round(&self, document: &Document, number: u32) -> Result<LiveRound, Parting> {
        let table = &document.id;
        let loaded = async {
            let (stored, snapshot) = self.store.numbered_round(table, number).await?;
            take_up(self, stored, snapshot).await
        };
        match loaded.await {
            Err(error) if error.is_damage() => {
                tracing::error!(%table, round_number = number, %error, "the table's last round is damaged, and is given up");
                in_place_of(self, document, number).await
            }
            loaded => Ok(loaded??),
        }
    }
}

/// The outer error is the store's.
async fn take_up(
    tables: &Tables,
    mut stored: StoredRound,
    snapshot: Option<Json>,
) -> Stored<Answer<LiveRound>> {
    let (table, id) = (stored.table.clone(), stored.id.clone());
    let pinned = Some(stored.opening.logic_version);
    let cause = match tables
        .rulebook
        .load(&stored.opening.rule, stored.rule_hash, pinned)
    {
        Ok(Playable {
            revision, rules, ..
        }) => {
            // The rulebook's copy is equal, and is shared by all the tables that play it.
            stored.opening.rule = revision;
            match fold(tables, &stored, &*rules, snapshot).await? {
                Some(round) => return Ok(Ok(LiveRound::played_by(rules, stored, round))),
                // The game's own words might quote a hidden card.
                None => "its events no longer fold".to_owned(),
            }
        }
        Err(error) if error.is_unavailable() => {
            tracing::error!(%table, round = %id, %error, "the table's logic file could not be run");
            let message = "this server cannot play the table's round";
            return Ok(Err(
                ApiError::new(ErrorCode::Unavailable, message).because("game_failed")
            ));
        }
        Err(error) => error.to_string(),
    };
    let log = tables.store.entries(&id, 0).await?;
    let chain = stored.opening.check_log(&log).map_err(|it| it.to_string());
    let round = chain.and_then(|()| Round::without_game(&stored.opening).after(&log));
    let round = round.map_err(StoreError::Corrupt)?;
    if round.sequence_number() == 0 {
        return Err(StoreError::Corrupt("the log is empty".to_owned()));
    }
    if round.outcome().is_none() {
        tracing::error!(%table, round = %id, cause, "this release cannot go on with the round, which is void");
    }
    Ok(Ok(LiveRound::without_game(Voided::Upgrade, stored, round)))
}

/// `None` if the game cannot read the log.
async fn fold(
    tables: &Tables,
    stored: &StoredRound,
    rules: &dyn Rules,
    snapshot: Option<Json>,
) -> Stored<Option<Round>> {
    let opening = &stored.opening;
    let restored = snapshot.and_then(|snapshot| {
        consult(|| Round::restore(rules, opening, &snapshot).map_err(ActError::Fault)).ok()
    });
    let folded = restored.as_ref().map_or(0, Round::sequence_number);
    let rest = tables.store.entries(&stored.id, folded).await?;
    let round = consult(|| {
        let start = restored.unwrap_or_else(|| Round::before_deal(rules, opening));
        start.after(&rest).map_err(ActError::Fault)
    });
    Ok(round.ok().filter(|round| round.sequence_number() > 0))
}

/// A damaged log cannot be added to. The table gets a next round with an empty one, to be voided.
async fn in_place_of(
    tables: &Tables,
    document: &Document,
    damaged: u32,
) -> Result<LiveRound, Parting> {
    let Playable {
        revision,
        hash,
        rules,
    } = tables.rulebook.for_table(&document.rule_id, None)?;
    let (known, Step(its_first)) = tables.store.last_known_step(&document.id, damaged).await?;
    let number = damaged.saturating_add(1);
    let seats = document.seats.len().max(1) as u8;
    tables.store.end_damaged(&document.id, damaged, seats).await;
    let stored = StoredRound {
        id: random::sorted_id().into(),
        table: document.id.clone(),
        number,
        first_step: Step(its_first.saturating_add(STEPS_OF_A_ROUND.saturating_mul(number - known))),
        players: vec![None; seats.into()],
        rule_hash: hash,
        opening: Opening {
            rule: revision,
            logic_version: rules.logic_version(),
            setup: Setup {
                carry: document.carry.clone(),
                ..Setup::first(seats)
            },
            secret: document.secret,
            entropy: vec![String::new(); seats.into()],
        },
    };
    let round = Round::without_game(&stored.opening);
    Ok(LiveRound::without_game(Voided::Damage, stored, round))
}
