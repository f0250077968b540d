//! The server, tested from outside: the real binary, its database, and real sockets.

mod accounts;
mod actions;
mod admin;
mod backups;
mod bad_input;
mod clocks;
mod company;
mod durability;
mod embedding;
mod growth;
mod harness;
mod hosting;
mod invites;
mod limits;
mod lobby;
mod logic_files;
mod matchmaking;
mod monitoring;
mod personal;
mod presence;
mod rounds;
mod rules;
mod seats;
mod sites;
mod sockets;
mod upkeep;
