//! The plain URLs of files, which work with no token.

use paizhuo_shared::protocol::{ApiError, DownloadKey, WantedFile};

use super::http::Call;
use super::{identity, invite};
use crate::platform::address::own_url;

/// `path` is below `api/`.
pub(crate) async fn file_url(path: &str) -> Result<String, ApiError> {
    let path = format!("/api/{path}");
    let url = own_url(&path);
    if identity::present().await?.is_none() {
        return Ok(invite::carried(url));
    }
    let call = Call::post("downloads").with(&WantedFile { path });
    let DownloadKey { key, .. } = call.by_anyone().await?;
    Ok(format!("{url}?key={key}"))
}
