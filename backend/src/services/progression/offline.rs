//! Whether the record of a round that was played on a device deserves pay.

use std::collections::BTreeMap;
use std::fmt::Display;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Actor, Record, RuleRevision, Rules, Seat, Witness};
use paizhuo_shared::progression::{Company, Denial, Finish, Played};
use paizhuo_shared::protocol::{ApiError, RuleId, UserId};

use super::Growth;
use crate::base::errors::{Answer, illegal};
use crate::store::{StoreError, Stored, StoredRule, Work};

const PERSON: Seat = Seat(0);

/// Why a record is not paid: for good, or until it is sent again.
enum Unpaid {
    Refused(ApiError),
    Store(StoreError),
}

impl From<ApiError> for Unpaid {
    fn from(error: ApiError) -> Self {
        Self::Refused(error)
    }
}

impl From<StoreError> for Unpaid {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl Growth {
    pub(super) async fn judge(&self, user: &UserId, record: Json) -> Stored<Work> {
        match self.verify(user, record).await {
            Ok(work) => Ok(work),
            Err(Unpaid::Refused(error)) => Ok(Work::Refused(error)),
            Err(Unpaid::Store(error)) => Err(error),
        }
    }

    async fn verify(&self, user: &UserId, record: Json) -> Result<Work, Unpaid> {
        if !self.is_on() {
            return Err(Unpaid::Refused(Denial::ProgressionOff.into()));
        }
        let record = self
            .off_thread(move || Record::read(record.as_str()).map_err(invalid))
            .await?;
        let rule = self.stored_revision(&record.rule).await?;
        let rulebook = self.rulebook.clone();
        let (record, rules) = self
            .off_thread(move || {
                let playable = rulebook.load_unhashed(&rule, Some(record.logic_version));
                let rules = playable.map_err(|_| unknown_rule())?.rules;
                (record.verify(&*rules, &Witness::default())).map_err(invalid)?;
                check_bots(&record, &*rules)?;
                Ok((record, rules))
            })
            .await?;
        if let Some(loadout) = record.setup.loadouts.get(PERSON.index()) {
            (self.check_owned(user, &record.rule.game, &*rules, loadout)).await??;
        }
        let played = Played {
            commitment: record.commitment,
            company: Company::Offline,
            finish: Finish::of(&record.outcome, PERSON).ok_or_else(|| invalid("it is void"))?,
            actions: record.actions.len() as u32,
        };
        let rule = record.rule.id;
        Ok(Work::Round { rule, played })
    }

    async fn off_thread<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let done = self.verifier.clone().run(job).await;
        done.unwrap_or_else(|| Err(invalid("the game failed on it")))
    }

    /// The revision that a record names, with the record's house rules and the server's own source.
    async fn stored_revision(&self, named: &RuleRevision) -> Result<RuleRevision, Unpaid> {
        let id = RuleId::from(named.id.as_str());
        self.rulebook.stored(&id).map_err(|_| unknown_rule())?;
        let stored: Option<StoredRule> = match named.revision {
            // A page that has never seen the server's list plays its own build's rule.
            0 => self.store.built_in_rule(&id).await?,
            number => (self.store.revision(&id, Some(number)).await?).map(|it| it.rule),
        };
        let stored = stored.ok_or_else(unknown_rule)?;
        let config: BTreeMap<String, Json> = named.config_json.parse().unwrap_or_default();
        let own = RuleRevision {
            id: named.id.clone(),
            revision: named.revision,
            name: stored.names.en,
            game: stored.game,
            config_json: Json::canonical(&stored.config_json),
            source: stored.source,
        };
        let own = (own.with_house_rules(config.get("house_rules"))).map_err(|_| unknown_rule())?;
        let same = own.game == named.game && own.config_json == named.config_json;
        Ok(same.then_some(own).ok_or_else(unknown_rule)?)
    }
}

/// Every other seat must be a bot with the default loadout.
fn check_bots(record: &Record, rules: &dyn Rules) -> Answer<()> {
    let mut others = record.actions.iter().filter(|it| it.seat != Some(PERSON));
    let mut loadouts = record.setup.loadouts.iter().skip(1);
    if others.any(|entry| entry.by == Actor::Player)
        || loadouts.any(|loadout| rules.loadout(Some(loadout)) != rules.loadout(None))
    {
        return Err(invalid("only seat 0 may be a person or bring a loadout"));
    }
    Ok(())
}

fn invalid(cause: impl Display) -> ApiError {
    illegal("record_invalid", format!("record: {cause}"))
}

fn unknown_rule() -> ApiError {
    let message = "record: this server does not store that revision of the rule";
    illegal("rule_unknown", message)
}
