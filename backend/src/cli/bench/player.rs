//! One player of the load: it folds its events as the page does, and chooses as the easy bot does.
//! In a logic file's game it chooses at random, and so runs no script itself.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use paizhuo_shared::engine::{Action, Digest, Level, Rng, Rules, Seat, Step, Viewer, script};
use paizhuo_shared::protocol::compact::{self, Unpacker};
use paizhuo_shared::protocol::{
    ActionRequest, Channel, FromClient, FromServer, GateKey, Hello, PROTOCOL, RoundHeader, State,
    Subscription, Table, TableId, Update,
};
use serde_json::json;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, interval_at, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;
use tungstenite::protocol::frame::FrameHeader;

use super::dialling::dial;
use super::meter::{Meter, Phase};
use super::peer_game;
use super::server::Api;
use crate::base::random;
use crate::services::logic_names::file_of;
use crate::services::scripts::{Scripts, shipped_source};

const HEARTBEAT: Duration = Duration::from_secs(5);

#[derive(PartialEq)]
enum Pause {
    Dealt,
    Over,
}

pub(super) struct Player {
    api: Api,
    token: String,
    table: TableId,
    socket: WebSocketStream<TcpStream>,
    unpacker: Unpacker,
    /// For each state that it has asked for, whether the driver waits for that one.
    asked: VecDeque<bool>,
    /// Set from a deal or a round's end until the player has gone on from it.
    pause: Option<Pause>,
    seat: Option<Seat>,
    step: Step,
    view: Option<Box<dyn Viewer>>,
    level: Level,
    rng: Rng,
    /// An action that waits for its time.
    booked: Option<(Instant, Action)>,
    /// When the action that is not yet acknowledged was sent.
    sent: Option<Instant>,
    /// They run by themselves, so that the heartbeat goes on while one waits for its turn.
    requests: JoinSet<anyhow::Result<Table>>,
}

impl Player {
    pub(super) async fn connect(
        api: Api,
        token: String,
        table: TableId,
        plain: bool,
    ) -> anyhow::Result<Self> {
        let GateKey { url, key, .. } = api.post("gate/key", Some(&token), json!({})).await?;
        let socket = dial(&url).await.context("cannot open a socket")?;
        let mut player = Self {
            api,
            token,
            table,
            socket,
            unpacker: Unpacker::default(),
            asked: VecDeque::new(),
            pause: None,
            seat: None,
            step: Step::default(),
            view: None,
            level: Level::Easy,
            rng: Rng::from_key(random::bytes()),
            booked: None,
            sent: None,
            requests: JoinSet::new(),
        };
        let (protocol, compact) = (PROTOCOL, (!plain).then_some(compact::VERSION));
        player
            .send(FromClient::Hello(Hello {
                protocol,
                key,
                compact,
            }))
            .await?;
        player.ask_for_state(false).await?;
        Ok(player)
    }

    /// Plays until something goes wrong, and says what.
    pub(super) async fn play(mut self, meter: Arc<Meter>) -> anyhow::Error {
        let Err(error) = self.converse(&meter).await;
        error
    }

    async fn converse(&mut self, meter: &Meter) -> anyhow::Result<Infallible> {
        let spread = HEARTBEAT * self.rng.below(1000) / 1000;
        let mut heartbeat = interval_at(Instant::now() + spread, HEARTBEAT);
        let mut awaited = Some(Phase::WarmingUp);
        let mut phase = pin!(meter.reached(Phase::WarmingUp));
        loop {
            let due = self.booked.as_ref().map(|(at, _)| *at);
            tokio::select! {
                message = self.socket.next() => {
                    let message = message.context("the server closed a socket")??;
                    meter.tally.lock().bytes += FrameHeader::default().len(message.len() as u64) + message.len();
                    let message = match message {
                        Message::Text(text) => FromServer::parse(&text)?,
                        Message::Binary(frame) => {
                            FromServer::parse(&self.unpacker.unpack(&frame).context("a frame cannot be read")?)?
                        }
                        _ => None,
                    };
                    self.hear(message, meter).await?;
                }
                () = async { sleep_until(due.unwrap_or_else(Instant::now)).await }, if due.is_some() => {
                    if let Some((_, action)) = self.booked.take() {
                        self.act(action).await?;
                    }
                }
                Some(answer) = self.requests.join_next() => drop(answer??),
                _ = heartbeat.tick() => self.send(FromClient::Ping).await?,
                () = &mut phase, if awaited.is_some() => {
                    if awaited.take() == Some(Phase::Checking) {
                        self.ask_for_state(true).await?;
                    } else {
                        awaited = Some(Phase::Checking);
                        phase.set(meter.reached(Phase::Checking));
                        self.get_ready();
                    }
                }
            }
        }
    }

    async fn hear(&mut self, message: Option<FromServer>, meter: &Meter) -> anyhow::Result<()> {
        match message {
            Some(FromServer::State(state)) => self.check(state.state, meter)?,
            Some(FromServer::Update(update)) => self.fold(*update, meter).await?,
            Some(FromServer::Ack(_)) => {
                let sent = self.sent.take().context("an ack answered nothing")?;
                meter.tally.lock().waits.push(sent.elapsed());
            }
            Some(FromServer::Error(error)) => bail!("the server refused: {}", error.message),
            _ => return Ok(()),
        }
        if let Some(pause) = self.pause.take_if(|_| self.sent.is_none()) {
            meter.keep_step().await;
            if pause == Pause::Over {
                self.get_ready();
            }
        }
        if self.sent.is_none()
            && self.booked.is_none()
            && let Some(view) = &self.view
            && let Some(action) = view.bot(self.level, &mut self.rng)
        {
            match meter.book() {
                Some(at) => self.booked = Some((at, action)),
                None => self.act(action).await?,
            }
        }
        Ok(())
    }

    async fn fold(&mut self, update: Update, meter: &Meter) -> anyhow::Result<()> {
        self.step = update.step;
        if let Some(round) = &update.round {
            if round.rule.game == script::GAME {
                self.level = Level::Random;
            }
            let blank = rules(round)?.machine(round.seats, Digest([0; 32]));
            let is_first = self.view.replace(blank.viewer(self.seat)).is_none();
            meter.arrived.add_permits(is_first.into());
            self.pause = Some(Pause::Dealt);
        }
        for event in &update.events {
            let view = self
                .view
                .as_mut()
                .context("an event came before any round")?;
            view.fold(event)
                .map_err(|cause| anyhow!("an event cannot be folded: {cause}"))?;
        }
        if update.outcome.is_some() {
            meter.tally.lock().rounds += u64::from(self.seat == Some(Seat(0)));
            if *meter.phase.borrow() == Phase::WarmingUp {
                self.ask_for_state(false).await?;
            }
            self.pause = Some(Pause::Over);
        }
        Ok(())
    }

    /// A state comes in its place among the updates, so it must have what they add up to.
    fn check(&mut self, state: State, meter: &Meter) -> anyhow::Result<()> {
        let folded = self.view.as_ref().map(|view| view.view());
        ensure!(
            folded == state.view,
            "a player folded {folded:?}, and the server has {:?}",
            state.view
        );
        let is_awaited = self.asked.pop_front() == Some(true);
        meter.arrived.add_permits(is_awaited.into());
        self.seat = state.seat;
        Ok(())
    }

    fn get_ready(&mut self) {
        let (api, token) = (self.api.clone(), self.token.clone());
        let path = format!("tables/{}/ready", self.table);
        self.requests
            .spawn(async move { api.post(&path, Some(&token), json!({"ready": true})).await });
    }

    async fn ask_for_state(&mut self, is_awaited: bool) -> anyhow::Result<()> {
        self.asked.push_back(is_awaited);
        let (channel, views) = (Channel::Table(self.table.clone()), false);
        self.send(FromClient::Subscribe(Subscription { channel, views }))
            .await
    }

    async fn act(&mut self, action: Action) -> anyhow::Result<()> {
        // As long as a page's.
        let id = hex::encode(&self.rng.next_key()[..8]);
        self.sent = Some(Instant::now());
        self.send(FromClient::Action(ActionRequest {
            table_id: self.table.clone(),
            action_type: action.action_type,
            action_data: action.action_data,
            action_id: Some(id),
            step: Some(self.step),
        }))
        .await
    }

    async fn send(&mut self, message: FromClient) -> anyhow::Result<()> {
        let text = serde_json::to_string(&message)?;
        Ok(self.socket.send(text.into()).await?)
    }
}

/// All tables of a run play one rule.
fn rules(round: &RoundHeader) -> anyhow::Result<&'static Arc<dyn Rules>> {
    static RULES: OnceLock<Result<Arc<dyn Rules>, String>> = OnceLock::new();
    let load = || {
        let mut rule = round.rule.clone();
        rule.source = shipped_source(&file_of(&rule.id)).map(str::to_owned);
        let loader = peer_game::game().beside(Scripts::standalone().loader());
        loader(&rule, None).map_err(|error| error.to_string())
    };
    RULES
        .get_or_init(load)
        .as_ref()
        .map_err(|cause| anyhow!("only the games in this binary can be played: {cause}"))
}
