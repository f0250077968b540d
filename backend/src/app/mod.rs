//! The server's parts, put together, and the chores that keep them small.

mod duties;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::games::built_in_rules;
use paizhuo_shared::protocol::Access;
use tokio::sync::watch;

pub(crate) use self::duties::Duties;
use crate::base::address::Address;
use crate::base::limits::Limits;
use crate::base::passwords::Passwords;
use crate::base::rates::Rates;
use crate::base::wall_clock;
use crate::services::accounts::Accounts;
use crate::services::admin::{Moderation, Trials};
use crate::services::appearance::Wardrobe;
use crate::services::calls::Calls;
use crate::services::cluster::Cluster;
use crate::services::invites::Invites;
use crate::services::lobby::Lobby;
use crate::services::matchmaking::{Desk, Matchmaker};
use crate::services::other_sites;
use crate::services::progression::{self, Growth};
use crate::services::push::{Push, PushServices};
use crate::services::room_feed::RoomFeed;
use crate::services::rooms::Rooms;
use crate::services::roster::Roster;
use crate::services::rules::Rulebook;
use crate::services::scripts::{LogicFiles, Scripts};
use crate::services::tables::Tables;
use crate::services::upkeep;
use crate::store::{Store, Stored};
use crate::transport::http::{Origins, Started, Wiring};
use crate::transport::site::Site;
use crate::transport::socket::{Gate, Sockets};

/// How soon a server notices what a command has changed.
const WATCH: Duration = Duration::from_secs(1);
const SWEEP: Duration = Duration::from_secs(60);

/// The flags of `serve` that shape the server's parts.
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Settings {
    /// The folder of logic files, which is watched for changes. It need not exist
    #[arg(long, value_name = "DIR", default_value = "./game_logics")]
    game_logics: PathBuf,
    /// The folder of clips that are played in place of the device's speech. It need not exist
    #[arg(long, value_name = "DIR", default_value = "./calls")]
    calls: PathBuf,
    /// Who may come in: anyone, or only those with a link from `paizhuo invite create`
    #[arg(long, value_name = "open|invite", default_value = "open", value_parser = access)]
    access: Access,
    #[command(flatten)]
    origins: Origins,
    #[command(flatten)]
    push_services: PushServices,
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
    /// The services that routes reach.
    pub(crate) parts: Arc<Wiring>,
    lobby: Arc<Lobby>,
    matchmaker: Arc<Matchmaker>,
}

impl App {
    /// No table is loaded before [`Self::do_chores`] runs, or a request comes.
    pub(crate) async fn new(
        store: Arc<Store>,
        cluster: Option<Arc<Cluster>>,
        address: Address,
        settings: Settings,
        extra: Option<crate::services::rules::ExtraGame>,
    ) -> Stored<Arc<Self>> {
        upkeep::keep_time(&store).await?;
        let scripts = Scripts::for_server();
        let (mut rules, mut loader) = (built_in_rules(), scripts.loader());
        if let Some(extra) = extra {
            loader = extra.beside(loader);
            rules.push(extra.rule);
        }
        let rulebook = Arc::new(Rulebook::open(&store, rules, loader).await?);
        let limits = Arc::new(settings.limits);
        let lobby = Arc::new(Lobby::new(cluster.clone()));
        let passwords = Arc::new(Passwords::new(limits.password_threads));
        let logic_files = LogicFiles::open(
            scripts,
            store.clone(),
            rulebook.clone(),
            settings.game_logics,
        )
        .await;
        let time_zone = settings.progression.zone();
        let growth = Growth::open(
            store.clone(),
            rulebook.clone(),
            cluster.clone(),
            settings.progression,
        )
        .await?;
        let (roster, desk) = (
            Arc::<Roster>::default(),
            Arc::new(Desk::new(cluster.is_some())),
        );
        let accounts = Arc::new(Accounts::new(
            store.clone(),
            passwords.clone(),
            limits.clone(),
            roster.clone(),
            cluster.clone(),
        ));
        let push = Arc::new(
            Push::open(
                store.clone(),
                roster.clone(),
                limits.clone(),
                settings.push_services,
            )
            .await,
        );
        let room_feed = Arc::new(RoomFeed::new(cluster.clone()));
        let queues = desk.clone();
        let tables = Tables::new(
            store.clone(),
            rulebook.clone(),
            growth.clone(),
            lobby.clone(),
            room_feed.clone(),
            push.clone(),
            passwords,
            limits.clone(),
            cluster.clone(),
            Box::new(move |user, rule, since| queues.give_place_back(user, rule, since)),
        );
        let rooms = Arc::new(Rooms {
            store: store.clone(),
            tables: tables.clone(),
            roster: roster.clone(),
            feed: room_feed,
            push: push.clone(),
            limits: limits.clone(),
            time_zone,
        });
        let matchmaker = Arc::new(Matchmaker {
            desk,
            tables: tables.clone(),
            rulebook: rulebook.clone(),
            store: store.clone(),
            limits: limits.clone(),
        });
        let moderation = Arc::new(Moderation {
            store: store.clone(),
            accounts: accounts.clone(),
            tables: tables.clone(),
            roster: roster.clone(),
            cluster: cluster.clone(),
        });
        let site = Arc::new(Site::new(address.base_path()));
        let rates = Arc::new(Rates::new(&limits));
        let sockets = Arc::new(Sockets {
            gate: Gate::new(
                limits.gate_key_life,
                cluster.is_some().then(|| store.clone()),
            ),
            stop: watch::Sender::new(false),
            limits: limits.clone(),
            rates: rates.clone(),
            site: site.clone(),
            accounts: accounts.clone(),
            roster: roster.clone(),
            lobby: lobby.clone(),
            rooms: rooms.clone(),
            tables: tables.clone(),
            matchmaker: matchmaker.clone(),
            growth: growth.clone(),
        });
        let calls = Calls(settings.calls);
        calls.report();
        let parts = Arc::new(Wiring {
            calls: calls.into(),
            address: address.into(),
            origins: settings.origins.into(),
            invites: Arc::new(Invites {
                store: store.clone(),
                access: settings.access,
            }),
            wardrobe: Wardrobe::open(store.clone()).await?.into(),
            trials: Trials::new().into(),
            started: Started(wall_clock::now()).into(),
            accounts,
            cluster,
            growth,
            limits,
            logic_files,
            moderation,
            push,
            rates,
            rooms,
            roster,
            rulebook,
            site,
            sockets,
            store,
            tables,
        });
        Ok(Arc::new(Self {
            parts,
            lobby,
            matchmaker,
        }))
    }

    pub(crate) async fn do_chores(self: Arc<Self>) {
        let parts = &self.parts;
        let sweep = async {
            loop {
                // A failure has been logged, and the next sweep tries again.
                let _ = parts.tables.sweep().await;
                tokio::time::sleep(SWEEP.min(parts.limits.table_keep)).await;
                let _ = parts.accounts.sweep().await;
                let _ = parts.growth.sweep().await;
                if parts.cluster.is_some() {
                    let _ = parts.store.sweep_cluster().await;
                }
                parts.sockets.gate.sweep();
                parts.rates.sweep();
            }
        };
        tokio::select! {
            () = sweep => {}
            // A node follows every change, and not only those of commands.
            () = self.follow_commands(), if parts.cluster.is_none() => {}
            () = parts.invites.enforce(&parts.roster) => {}
            () = self.lobby.feed(&parts.roster) => {}
            () = parts.rooms.keep_feeding() => {}
            () = other_sites::deliver_results(&parts.store, parts.limits.hook_retry) => {}
            () = self.matchmaker.run() => {}
        }
    }

    /// Commands change the database from another process, and each leaves an entry in the audit log.
    /// When one appears, the server drops what it has cached.
    async fn follow_commands(&self) {
        let (parts, mut seen) = (&self.parts, 0);
        loop {
            tokio::time::sleep(WATCH).await;
            // After a failure, the next look tries again.
            if let Ok(last) = parts.store.last_command().await
                && last != seen
                && parts.rulebook.reload(&parts.store).await.is_ok()
                && parts.accounts.shut_out_revoked().await.is_ok()
            {
                parts.accounts.forget_all();
                seen = last;
            }
        }
    }
}
