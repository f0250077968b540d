//! The routes of progression.

use paizhuo_shared::progression::Change;
use paizhuo_shared::protocol::{
    ApiError, Edition, Leaderboards, Redeem, RuleId, SyncRequest, Synced,
};

use super::http::Call;
use crate::platform::address::segment;

pub(crate) async fn edition() -> Result<Edition, ApiError> {
    Call::get("economy").by_anyone().await
}

pub(crate) async fn sync(request: &SyncRequest) -> Result<Synced, ApiError> {
    Call::post("profile/sync").with(request).by_anyone().await
}

pub(crate) async fn redeem(code: String) -> Result<Change, ApiError> {
    let call = Call::post("profile/redeem").with(&Redeem { code });
    call.by_user().await
}

pub(crate) async fn leaderboards(rule: &RuleId) -> Result<Leaderboards, ApiError> {
    let path = format!("leaderboards/{}", segment(rule.as_str()));
    Call::get(&path).by_anyone().await
}
