//! What a welcomed socket may say, and what it follows.

use std::net::IpAddr;
use std::sync::Arc;

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::{
    ActionRequest, ApiError, Channel, Envelope, FromServer, Pong, Progress, Subscription, Synced,
    TableId, UserId, Welcome,
};
use serde::Deserialize;

use super::Sockets;
use crate::base::errors::{Answer, bad_request, too_many};
use crate::base::metrics::METRICS;
use crate::base::outbox::{Outbox, Receipt};
use crate::base::{input, wall_clock};
use crate::services::accounts::Caller;

pub(super) struct Session {
    shared: Arc<Sockets>,
    user: UserId,
    token: Digest,
    address: IpAddr,
    outbox: Outbox,
    /// The tables and rooms that it follows.
    channels: Vec<Channel>,
    compact: Compact,
}

/// A compact frame does not name its table, so a socket gets them from one table only.
enum Compact {
    Never,
    FromFirstTable,
    From(TableId),
}

impl Compact {
    fn is_for(&mut self, table: &TableId) -> bool {
        if let Self::FromFirstTable = self {
            *self = Self::From(table.clone());
        }
        matches!(self, Self::From(first) if first == table)
    }
}

impl Session {
    pub(super) fn open(
        shared: Arc<Sockets>,
        caller: Caller,
        reads_compact: bool,
        address: IpAddr,
        outbox: Outbox,
    ) -> Answer<Self> {
        shared.roster.enter(
            &caller.user.id,
            caller.token,
            &outbox,
            shared.limits.sockets_per_user,
        )?;
        shared.lobby.recount();
        METRICS.sockets.inc();
        let user = caller.user.id.clone();
        outbox.tell(&FromServer::Welcome(Welcome {
            user: caller.user,
            build: shared.site.build(),
            now: wall_clock::now(),
        }));
        Ok(Self {
            shared,
            user,
            token: caller.token,
            address,
            outbox,
            channels: Vec::with_capacity(1),
            compact: match reads_compact {
                true => Compact::FromFirstTable,
                false => Compact::Never,
            },
        })
    }

    pub(super) async fn close(self) {
        let (shared, socket) = (&self.shared, self.outbox.id());
        shared.roster.leave(&self.user, socket);
        shared.lobby.unfollow(socket);
        shared.lobby.recount();
        METRICS.sockets.dec();
        shared.growth.unfollow(&self.user, socket);
        let desk = &shared.matchmaker.desk;
        desk.socket_closed(&self.user, socket).await;
        for channel in &self.channels {
            self.stop_following(channel).await;
        }
    }

    pub(super) fn fall_silent(&self) {
        self.outbox.fall_silent();
    }

    pub(super) fn complain(&self, error: ApiError) {
        self.outbox.tell(&FromServer::Error(error.into()));
    }

    pub(super) async fn hear(&mut self, text: &str) {
        if let Err(error) = self.obey(text).await {
            self.complain(error);
        }
    }

    async fn obey(&mut self, text: &str) -> Answer<()> {
        let Envelope { kind } = input::object("message", text)?;
        let shallow = input::check_depth(text.as_bytes(), self.shared.limits.json_depth);
        match kind.as_str() {
            "action" => self.act(text, shallow),
            _ if shallow.is_err() => return shallow,
            "ping" => self.outbox.tell(&FromServer::Pong(Pong {
                now: wall_clock::now(),
            })),
            "subscribe" => {
                let Subscription { channel, views } = input::object("message", text)?;
                if let Err(error) = Box::pin(self.subscribe(&channel, views)).await {
                    self.outbox.refuse(channel, error);
                }
            }
            "unsubscribe" => {
                let Subscription { channel, .. } = input::object("message", text)?;
                Box::pin(self.unsubscribe(&channel)).await;
            }
            "sync" => self.outbox.tell(&match Box::pin(self.sync(text)).await {
                Ok(answer) => FromServer::Synced(Box::new(answer)),
                Err(error) => FromServer::SyncFailed(error),
            }),
            "progress" => self.progress(input::object("message", text)?)?,
            "queue" => Box::pin(self.queue(text)).await?,
            "unqueue" => {
                Box::pin(self.shared.matchmaker.desk.cancel(&self.user, &self.outbox)).await
            }
            _ => {
                return Err(bad_request(
                    "type",
                    "expected `action`, `progress`, `ping`, `subscribe`, `unsubscribe`, `sync`, `queue` or `unqueue`",
                ));
            }
        }
        Ok(())
    }

    async fn sync(&self, text: &str) -> Answer<Synced> {
        let (Sockets { growth, rates, .. }, request) =
            (&*self.shared, input::object("message", text)?);
        growth.follow(&self.user, &self.outbox);
        (growth.sync(&self.user, request, rates, Some(self.outbox.id()))).await
    }

    /// The table answers by itself, so that the socket goes on reading meanwhile.
    fn act(&self, text: &str, shallow: Answer<()>) {
        #[derive(Deserialize)]
        struct Named {
            action_id: Option<String>,
        }
        let receipt = |action_id| Receipt::new(self.outbox.clone(), action_id);
        let Sockets { rates, tables, .. } = &*self.shared;
        let allowed = rates.action(&self.user, self.address).and(shallow);
        let request = allowed.and_then(|()| input::object::<ActionRequest>("message", text));
        match request {
            Ok(request) => {
                let receipt = receipt(request.action_id.clone());
                tables.act_for_socket(self.user.clone(), request, receipt);
            }
            Err(error) => {
                let named = input::object::<Named>("message", text).ok();
                receipt(named.and_then(|named| named.action_id)).send(Err(error));
            }
        }
    }

    fn progress(&self, progress: Progress) -> Answer<()> {
        let Sockets { rates, tables, .. } = &*self.shared;
        rates.action(&self.user, self.address)?;
        if progress.percent > Progress::DONE {
            return Err(bad_request("percent", "must be from 0 to 100"));
        }
        if !self
            .channels
            .contains(&Channel::Table(progress.table_id.clone()))
        {
            return Err(bad_request("table_id", "subscribe to the table first"));
        }
        tables.progress(&progress.table_id, self.user.clone(), progress.percent);
        Ok(())
    }

    async fn queue(&self, text: &str) -> Answer<()> {
        let request = input::object("message", text)?;
        let caller = self.shared.accounts.authenticate(self.token).await?;
        self.shared.rates.actions.spend(&self.user)?;
        self.shared
            .matchmaker
            .enter(caller.user, request, self.outbox.clone())
            .await
    }

    async fn subscribe(&mut self, channel: &Channel, views: bool) -> Answer<()> {
        self.shared.rates.action(&self.user, self.address)?;
        if *channel != Channel::Lobby && !self.channels.contains(channel) {
            let most = self.shared.limits.subscriptions_per_socket;
            if self.channels.len() >= most {
                return Err(too_many(
                    "too_many_subscriptions",
                    format!("a socket may follow {most} tables and rooms"),
                ));
            }
            // Noted first, so that a table hears of the close even if this wait is cut short.
            self.channels.push(channel.clone());
        }
        let (user, outbox) = (self.user.clone(), self.outbox.clone());
        let subscribed = match channel {
            Channel::Table(table) => {
                let compact = self.compact.is_for(table);
                self.shared
                    .tables
                    .subscribe(table, user, outbox, views, compact)
                    .await
            }
            Channel::Room(room) => self.shared.rooms.follow(room, user, outbox).await,
            Channel::Lobby => {
                self.shared.lobby.follow(&outbox, &self.shared.roster);
                Ok(())
            }
        };
        if subscribed.is_err() {
            self.unsubscribe(channel).await;
        }
        subscribed
    }

    async fn unsubscribe(&mut self, channel: &Channel) {
        if *channel == Channel::Lobby || self.channels.contains(channel) {
            self.stop_following(channel).await;
            self.channels.retain(|followed| followed != channel);
        }
    }

    async fn stop_following(&self, channel: &Channel) {
        let (shared, socket) = (&self.shared, self.outbox.id());
        match channel {
            Channel::Table(table) => shared.tables.unsubscribe(table, socket).await,
            Channel::Room(room) => shared.rooms.feed.unfollow(room, socket),
            Channel::Lobby => shared.lobby.unfollow(socket),
        }
    }
}
