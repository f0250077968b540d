//! Progression on the server: the host's terms, and who is told when a profile changes. The rules
//! are in `paizhuo_shared::progression`, and the transactions in `store::progression`.

mod gifts;
mod offline;
mod settings;
mod sheet;
mod sync;

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use jiff::tz::TimeZone;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Digest, Rules};
use paizhuo_shared::progression::{Economy, Terms, gear_key};
use paizhuo_shared::protocol::{Edition, FromServer, Leaderboards, RuleId, UserId};

pub(crate) use self::settings::Settings;
pub(crate) use self::sheet::PICTURE_PATH;
use self::sheet::Picture;
use crate::base::errors::{Answer, illegal};
use crate::base::locked::Locked;
use crate::base::outbox::{Outbox, SocketId};
use crate::base::wall_clock;
use crate::base::workers::Workers;
use crate::services::cluster::{Cluster, Notice};
use crate::services::rules::Rulebook;
use crate::store::{Board, EconomyPart, Store, Stored, Tariff};

/// After this an operation's id is forgotten. What it claimed stays claimed all the same.
const IDS_KEPT: Duration = Duration::from_secs(30 * 86_400);
const LEADERBOARD_LENGTH: u32 = 50;

pub(crate) struct Growth {
    store: Arc<Store>,
    rulebook: Arc<Rulebook>,
    cluster: Option<Arc<Cluster>>,
    on: bool,
    zone: TimeZone,
    current: Locked<Current>,
    /// Held from an edit's commit until `current` has it, so that both end with the same one.
    editing: tokio::sync::Mutex<()>,
    /// The sockets that have synced.
    followers: Locked<HashMap<UserId, Vec<Outbox>>>,
    verifier: Workers,
}

/// The host's economy, joined with the gear of the rules on offer.
#[derive(Clone)]
struct Current {
    terms: Arc<Terms>,
    /// The revisions from which the gear was taken.
    rules: Vec<(RuleId, u32)>,
    picture: Option<Arc<Picture>>,
    edition: String,
}

impl Current {
    fn name_edition(&mut self, on: bool) {
        let picture = self.picture.as_ref().map(|picture| picture.path());
        let all = Json::of(&(on, &self.terms, picture));
        self.edition = hex::encode(&Digest::of(&[all.as_str().as_bytes()]).0[..8]);
    }
}

/// What the host has set.
async fn read(store: &Store) -> Stored<(Economy, Option<Arc<Picture>>)> {
    let economy = store.economy(EconomyPart::Config).await?.and_then(|text| {
        let read = serde_json::from_str(&text).inspect_err(
            |error| tracing::error!(%error, "the economy cannot be read; using the standard one"),
        );
        read.ok()
    });
    let picture = store.economy(EconomyPart::Picture).await?;
    let picture = picture.and_then(|hex| Picture::read(&hex).ok().map(Arc::new));
    Ok((economy.unwrap_or_else(Economy::standard), picture))
}

impl Growth {
    pub(crate) async fn open(
        store: Arc<Store>,
        rulebook: Arc<Rulebook>,
        cluster: Option<Arc<Cluster>>,
        settings: Settings,
    ) -> Stored<Arc<Self>> {
        let (economy, picture) = read(&store).await?;
        let mut current = Current {
            terms: Terms::new(economy, []).into(),
            rules: Vec::new(),
            picture,
            edition: String::new(),
        };
        current.name_edition(settings.progression);
        Ok(Arc::new(Self {
            store,
            rulebook,
            cluster,
            on: settings.progression,
            zone: settings.zone(),
            current: Locked::new(current),
            editing: tokio::sync::Mutex::default(),
            followers: Locked::default(),
            verifier: Workers::new(NonZeroUsize::MIN),
        }))
    }

    fn current(&self) -> Current {
        let mut current = self.current.lock();
        let mut offered = self.rulebook.rules();
        offered.retain(|rule| rule.logic_file.is_none());
        let revisions = || offered.iter().map(|rule| (rule.id.clone(), rule.revision));
        if !revisions().eq(current.rules.iter().cloned()) {
            let gear = offered.iter().flat_map(|rule| {
                let playable = self.rulebook.for_table(&rule.id, None);
                let gear = playable.map(|it| it.rules.gear()).unwrap_or_default();
                gear.into_iter().map(|gear| (rule.game.clone(), gear))
            });
            current.terms = Terms::new(current.terms.economy.clone(), gear).into();
            current.rules = revisions().collect();
            current.name_edition(self.is_on());
        }
        current.clone()
    }

    pub(crate) fn is_on(&self) -> bool {
        self.on
    }

    pub(crate) fn tariff(&self) -> Tariff {
        Tariff {
            terms: self.is_on().then(|| self.current().terms),
            zone: self.zone.clone(),
        }
    }

    pub(crate) fn edition(&self) -> Edition {
        let current = self.current();
        let mut terms = self.is_on().then(|| Terms::clone(&current.terms));
        let mut sponsor_picture = current.picture.map(|picture| picture.path());
        // A sponsor who is being set up is not public yet.
        match terms.as_mut().map(|terms| &mut terms.economy.sponsor) {
            Some(sponsor) if sponsor.on => {}
            Some(sponsor) => (*sponsor, sponsor_picture) = (Economy::standard().sponsor, None),
            None => sponsor_picture = None,
        }
        Edition {
            id: current.edition,
            terms,
            sponsor_picture,
            calendar: self.tariff().calendar(),
        }
    }

    /// Refuses a loadout with gear that the user has not unlocked, or not raised so far.
    pub(crate) async fn check_owned(
        &self,
        user: &UserId,
        game: &str,
        rules: &dyn Rules,
        loadout: &Json,
    ) -> Stored<Answer<()>> {
        let picks = rules.gear_in(loadout);
        if picks.is_empty() {
            return Ok(Ok(()));
        }
        let (profile, terms) = (self.store.profile(user).await?, self.current().terms);
        for (id, level) in picks {
            let (reason, cause) = match profile.level(&terms, &gear_key(game, &id)) {
                Some(reached) if reached >= level => continue,
                Some(_) => (
                    "level_not_reached",
                    format!("has not reached level {level}"),
                ),
                None => ("locked", "is locked".to_owned()),
            };
            return Ok(Err(illegal(reason, format!("loadout: your {id} {cause}"))));
        }
        Ok(Ok(()))
    }

    pub(crate) async fn leaderboards(
        &self,
        rule_id: RuleId,
        caller: Option<&UserId>,
    ) -> Answer<Leaderboards> {
        self.rulebook.rule(&rule_id)?;
        let board = |board| (self.store).leaderboard(&rule_id, board, LEADERBOARD_LENGTH, caller);
        let rating = board(Board::Rating).await?;
        let (people, bots) = match self.is_on() {
            true => (
                Some(board(Board::People).await?),
                Some(board(Board::Bots).await?),
            ),
            false => (None, None),
        };
        Ok(Leaderboards {
            rule_id,
            rating,
            people,
            bots,
        })
    }

    pub(crate) fn follow(&self, user: &UserId, outbox: &Outbox) {
        let mut followers = self.followers.lock();
        let sockets = followers.entry(user.clone()).or_default();
        if sockets.iter().all(|known| known.id() != outbox.id()) {
            sockets.push(outbox.clone());
        }
    }

    pub(crate) fn unfollow(&self, user: &UserId, socket: SocketId) {
        let mut followers = self.followers.lock();
        if let Some(sockets) = followers.get_mut(user) {
            sockets.retain(|outbox| outbox.id() != socket);
            if sockets.is_empty() {
                followers.remove(user);
            }
        }
    }

    /// Tells these users' sockets to sync, but for the one that made the change. It must be committed.
    pub(crate) fn announce(&self, users: &[UserId], by: Option<SocketId>) {
        self.announce_here(users, by);
        if let Some(cluster) = self.cluster.as_ref().filter(|_| !users.is_empty()) {
            cluster.tell_others(Notice::ProfilesChanged(users.to_vec()));
        }
    }

    pub(crate) fn announce_here(&self, users: &[UserId], by: Option<SocketId>) {
        for user in users {
            for outbox in self.followers.lock().get(user).into_iter().flatten() {
                if Some(outbox.id()) != by {
                    outbox.tell(&FromServer::ProfileChanged);
                }
            }
        }
    }

    pub(crate) fn tell_everyone(&self) {
        for outbox in self.followers.lock().values().flatten() {
            outbox.tell(&FromServer::ProfileChanged);
        }
    }

    pub(crate) async fn sweep(&self) -> Answer<()> {
        let oldest = wall_clock::before(IDS_KEPT);
        Ok(self.store.forget_operations_before(oldest).await?)
    }
}
