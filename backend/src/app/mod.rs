//! The server's parts, put together, and the chores that keep them small.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::games::built_in_rules;
use paizhuo_shared::protocol::{Access, ManagedUser, UserId};
use tokio::sync::watch;

use crate::base::limits::Limits;
use crate::base::passwords::Passwords;
use crate::base::rates::Rates;
use crate::services::accounts::Accounts;
use crate::services::admin::{self, Console};
use crate::services::cluster::{Cluster, Notice};
use crate::services::invites::Invites;
use crate::services::lobby::Lobby;
use crate::services::progression::{self, Growth};
use crate::services::roster::Roster;
use crate::services::rules::Rulebook;
use crate::services::scripts::{LogicFiles, Scripts};
use crate::services::tables::Tables;
use crate::store::{Store, Stored};
use crate::transport::http::{Address, Origins};
use crate::transport::site::Site;
use crate::transport::socket::Gate;

const SWEEP: Duration = Duration::from_secs(60);

/// The flags of `serve` that shape the server's parts.
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Settings {
    /// The folder of logic files, which is watched for changes. It need not exist
    #[arg(long, value_name = "DIR", default_value = "./game_logics")]
    game_logics: PathBuf,
    /// Who may come in: anyone, or only those with a link from `paizhuo invite create`
    #[arg(long, value_name = "open|invite", default_value = "open", value_parser = access)]
    access: Access,
    #[command(flatten)]
    origins: Origins,
    #[command(flatten)]
    progression: progression::Settings,
    #[command(flatten)]
    limits: Limits,
}

fn access(text: &str) -> Result<Access, &'static str> {
    match crate::base::input::folded(text).as_str() {
        "open" => Ok(Access::Open),
        "invite" => Ok(Access::Invite),
        _ => Err("expected open or invite"),
    }
}

pub(crate) struct App {
    pub(crate) limits: Arc<Limits>,
    pub(crate) address: Address,
    pub(crate) origins: Origins,
    pub(crate) site: Site,
    pub(crate) rates: Rates,
    pub(crate) store: Arc<Store>,
    /// Set if this server is one node of several.
    pub(crate) cluster: Option<Arc<Cluster>>,
    pub(crate) accounts: Accounts,
    pub(crate) invites: Invites,
    pub(crate) rulebook: Arc<Rulebook>,
    pub(crate) logic_files: Arc<LogicFiles>,
    pub(crate) tables: Arc<Tables>,
    pub(crate) growth: Arc<Growth>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) gate: Gate,
    pub(crate) roster: Roster,
    pub(crate) console: Console,
    /// Set when the server is stopping. Each connection holds a receiver until it has ended.
    pub(crate) stop: watch::Sender<bool>,
}

impl App {
    /// No table is loaded before [`Self::do_chores`] runs, or a request comes.
    pub(crate) async fn new(
        store: Arc<Store>,
        cluster: Option<Arc<Cluster>>,
        address: Address,
        settings: Settings,
    ) -> Stored<Arc<Self>> {
        let Settings {
            game_logics,
            progression,
            access,
            origins,
            limits,
        } = settings;
        crate::base::wall_clock::start(&store).await?;
        let scripts = Scripts::for_server();
        let rulebook = Arc::new(Rulebook::open(&store, built_in_rules(), scripts.loader()).await?);
        let (limits, lobby) = (Arc::new(limits), Arc::new(Lobby::new(cluster.clone())));
        let passwords = Arc::new(Passwords::new(limits.password_threads));
        let logic_files =
            LogicFiles::open(scripts, store.clone(), rulebook.clone(), game_logics).await;
        let growth = Growth::open(
            store.clone(),
            rulebook.clone(),
            cluster.clone(),
            progression,
        )
        .await?;
        Ok(Arc::new(Self {
            site: Site::new(address.base_path()),
            address,
            origins,
            rates: Rates::new(&limits, limits.rate_limits),
            accounts: Accounts::new(
                store.clone(),
                passwords.clone(),
                limits.clone(),
                cluster.clone(),
            ),
            invites: Invites::new(store.clone(), access),
            tables: Tables::new(
                store.clone(),
                rulebook.clone(),
                growth.clone(),
                lobby.clone(),
                passwords,
                limits.clone(),
                cluster.clone(),
            ),
            gate: Gate::new(
                limits.gate_key_life,
                cluster.is_some().then(|| store.clone()),
            ),
            roster: Roster::default(),
            console: Console::new(),
            stop: watch::Sender::new(false),
            limits,
            store,
            cluster,
            rulebook,
            logic_files,
            growth,
            lobby,
        }))
    }

    /// Has the other nodes close the sockets that this user opened with tokens that have ended.
    pub(crate) fn spread_sign_out(&self, user: &UserId) {
        if let Some(cluster) = &self.cluster {
            cluster.tell_others(Notice::SignedOut(user.clone()));
        }
    }

    /// Says of each whether they have a socket, at any node.
    pub(crate) async fn mark_online(&self, users: &mut [ManagedUser]) {
        let ids: Vec<_> = users.iter().map(|user| user.id.clone()).collect();
        let elsewhere = match &self.cluster {
            Some(cluster) => cluster.online(&ids).await,
            None => Vec::new(),
        };
        for user in users {
            user.online = self.roster.has(&user.id) || elsewhere.contains(&user.id);
        }
    }

    pub(crate) async fn do_chores(self: Arc<Self>) {
        let sweep = async {
            loop {
                // A failure has been logged, and the next sweep tries again.
                let _ = self.tables.sweep().await;
                tokio::time::sleep(SWEEP.min(self.limits.table_keep)).await;
                let _ = self.accounts.sweep().await;
                let _ = self.growth.sweep().await;
                if self.cluster.is_some() {
                    let _ = self.store.sweep_cluster().await;
                }
                self.gate.sweep();
                self.rates.sweep();
            }
        };
        tokio::select! {
            () = sweep => {}
            // A node follows every change, and not only those of commands.
            () = admin::follow_commands(&self), if self.cluster.is_none() => {}
            () = self.invites.enforce(&self.roster) => {}
            () = self.lobby.feed(&self.roster) => {}
            () = crate::services::matchmaking::run(&self) => {}
        }
    }
}
