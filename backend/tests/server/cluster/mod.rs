//! Several nodes, with a PostgreSQL and a NATS of their own.

mod clubs;
mod counting;
mod crowd;
mod failures;
mod moving;
mod partitions;
mod rooms;
mod sharing;
mod starting;

use std::sync::Arc;

use serde_json::{Value, json};

use crate::harness::{Game, Scratch, Server, Service, wait_until};

const SHORT_LEASE: &str = "--lease-seconds=4";
const RULES: &str = "/api/collections/rules/records";

/// The fields are dropped in this order.
struct Cluster {
    nodes: Vec<Server>,
    database: Arc<Scratch>,
    nats: Service,
    postgres: Service,
}

impl Cluster {
    /// No lease runs out, however busy the machine is.
    fn steady(nodes: usize) -> Self {
        Self::start(nodes, &["--lease-seconds=600"])
    }

    fn start(nodes: usize, flags: &[&str]) -> Self {
        let (postgres, nats) = (Service::start("postgres"), Service::start("nats"));
        let database = Arc::new(Scratch::at(&postgres.url()));
        let mut cluster = Self {
            nodes: Vec::new(),
            database,
            nats,
            postgres,
        };
        cluster.nodes = (0..nodes).map(|_| cluster.node(flags)).collect();
        // All at once, as after a power cut, and on an empty database.
        std::thread::scope(|scope| {
            for node in &mut cluster.nodes {
                scope.spawn(|| node.run());
            }
        });
        cluster
    }

    /// One that has not been started.
    fn node(&self, flags: &[&str]) -> Server {
        let mut node = Server::on_file(&[&["--nats", &self.nats.url()], flags].concat());
        node.postgres = Some(self.database.clone());
        node
    }

    /// A table that the first node runs, with a person at each node in turn.
    fn game(&self, people: usize, settings: Value) -> Game {
        let nodes = self.nodes.iter().cycle().take(people);
        let people: Vec<_> = nodes.map(Server::local_guest).collect();
        let id = people[0].open(settings);
        for person in &people[1..] {
            person.tell(&id, "join");
        }
        people[0].ask(&id, "bots", json!({"level": "random"})).ok();
        Game { id, people }
    }

    /// The index of the live node that has a lease.
    fn holder(&self, name: &str) -> Option<usize> {
        let urls = self.nodes[0].sql(&format!(
            "SELECT url FROM leases JOIN nodes ON id = node WHERE name = '{name}' AND expires_at > now()"
        ));
        self.nodes.iter().position(|node| urls.contains(&node.url))
    }

    fn wait_for_count(&self, column: &str, sum: usize) {
        let query =
            format!("SELECT CAST(SUM({column}) AS TEXT) FROM nodes WHERE expires_at > now()");
        wait_until("the nodes' figures", || {
            self.nodes[0].sql(&query) == [sum.to_string()]
        });
    }
}
