//! The rules on offer. The last list is kept, so that the page can offer them with no network.

use paizhuo_shared::protocol::{ApiError, ErrorCode, List, Rule, RuleId};

use super::address::segment;
use super::http::Call;
use crate::{session, storage};

const KEY: &str = "rules";

pub(crate) async fn rules() -> Result<Vec<Rule>, ApiError> {
    let call = Call::get("collections/rules/records?perPage=100");
    match call.by_anyone::<List<Rule>>().await {
        Ok(list) => {
            storage::set(KEY, &list.items);
            Ok(list.items)
        }
        Err(error) if error.code == ErrorCode::Unavailable => offline_rules().await.ok_or(error),
        Err(error) => Err(error),
    }
}

pub(crate) async fn rule(id: &RuleId) -> Result<Rule, ApiError> {
    let path = format!("collections/rules/records/{}", segment(id.as_str()));
    match Call::get(&path).by_anyone().await {
        Err(error) if error.code == ErrorCode::Unavailable => {
            let mut rules = offline_rules().await.into_iter().flatten();
            rules.find(|rule| rule.id == *id).ok_or(error)
        }
        answer => answer,
    }
}

async fn offline_rules() -> Option<Vec<Rule>> {
    match kept_rules() {
        None => session::built_in_rules().await.ok(),
        kept => kept,
    }
}

/// The list as it was last fetched, at once.
pub(crate) fn kept_rules() -> Option<Vec<Rule>> {
    storage::get(KEY)
}

pub(crate) fn kept_rule(id: &RuleId) -> Option<Rule> {
    kept_rules()?.into_iter().find(|rule| rule.id == *id)
}
