//! Errors in the user's language.

use paizhuo_shared::protocol::{ApiError, ErrorCode};

use crate::i18n::{Text, t, tf};

/// A game's own refusals are worded by its part of the stage.
pub(crate) fn explain(error: &ApiError) -> String {
    let known = error.reason.as_deref().and_then(of_reason);
    match known.or_else(|| of_code(error.code)) {
        Some(text) => text.get().to_owned(),
        None => {
            let cause = &error.message;
            tf!("没有成功：{cause}", "That did not work: {cause}")
        }
    }
}

fn of_reason(reason: &str) -> Option<Text> {
    Some(match reason {
        "offline" => t(
            "连不上服务器，请检查网络。",
            "The server cannot be reached. Check your connection.",
        ),
        "unreadable_answer" => t(
            "读不懂服务器的回复，请刷新页面。",
            "The server's answer could not be read. Reload the page.",
        ),
        "no_worker" => t(
            "游戏程序没能加载，请联网后刷新页面。",
            "Part of the game did not load. Go online and reload the page.",
        ),
        "not_connected" => t(
            "这个窗口没有连着牌桌，这一步没有走。",
            "This window is not connected to the table, so the move was not made.",
        ),
        "needs_server" => t(
            "这个只能在联网的牌桌上用。",
            "That works only at an online table.",
        ),
        "unknown_game" => t(
            "这个页面还不会玩这种游戏。",
            "This page does not know that game.",
        ),
        "not_on_device" => t(
            "这一局是在某台设备上单机玩的，这里没有它的记录。",
            "That round was played on one device, and its record is not kept here.",
        ),
        "no_surrender" => t(
            "只有两人对局才能认输。",
            "Only a game for two can be surrendered.",
        ),
        _ => return None,
    })
}

/// `None` where only the message can name the cause.
fn of_code(code: ErrorCode) -> Option<Text> {
    Some(match code {
        ErrorCode::Unauthenticated => t(
            "用户名或密码不对，或者登录已过期。",
            "The username or password is wrong, or the sign-in has expired.",
        ),
        ErrorCode::Forbidden => t("你没有权限这样做。", "You are not allowed to do that."),
        ErrorCode::WrongPassword => t("牌桌密码不对。", "That is not the table's password."),
        ErrorCode::NotSeated => t("你没有坐在这一桌。", "You have no seat at this table."),
        ErrorCode::NotFound => t(
            "找不到了，可能已经关闭，或者链接不完整。",
            "Not found. It may have closed, or the link may be incomplete.",
        ),
        ErrorCode::TableFull => t("没有空位了。", "There is no free seat."),
        ErrorCode::NotYourTurn => t("还没轮到你。", "It is not your turn."),
        ErrorCode::StaleStep => t(
            "晚了一步，牌局已经往下走了。",
            "Too late: the game had moved on.",
        ),
        ErrorCode::RoundInPlay => t("这一局还没打完。", "The round is still being played."),
        ErrorCode::NameTaken => t("这个用户名已经有人用了。", "That username is taken."),
        ErrorCode::StaleCommitment => t(
            "牌桌刚有变动，请再点一次准备。",
            "The table has just changed. Press Ready again.",
        ),
        ErrorCode::Paused => t("牌桌暂停中。", "The table is paused."),
        ErrorCode::TooLarge => t("内容太长了。", "That is too long."),
        ErrorCode::IllegalAction => t("规则不允许这样走。", "The rules do not allow that."),
        ErrorCode::RateLimited => t(
            "操作太快了，请稍等再试。",
            "That was too fast. Wait a moment and try again.",
        ),
        ErrorCode::Unavailable => t(
            "服务器暂时忙不过来，请稍后再试。",
            "The server is busy. Try again in a moment.",
        ),
        _ => return None,
    })
}
