//! What admins can do, by a route or by a command. Each change goes into the audit log.

mod draft;
mod rules;
mod trial;
mod users;

pub(crate) use self::draft::{config as draft_config, exported, read_draft};
pub(crate) use self::rules::RuleDesk;
pub(crate) use self::trial::Trials;
pub(crate) use self::users::{Moderation, fresh_password};
