//! Errors in the user's language.

use paizhuo_shared::protocol::{ApiError, ErrorCode};

use crate::platform::i18n::{Language, Text, language, t, tf};
use crate::platform::part::{GROWTH_PART, Part};

pub(crate) const OUTDATED: Text = t(
    "有新版本，刷新后才能继续。",
    "There is a new version. Reload to go on.",
);

pub(crate) const NO_SITE_TOKEN: Text = t(
    "这个网站没能告诉我们你是谁。",
    "This site did not say who you are.",
);

/// Marks an error whose message is for the user as it stands.
const WORDED: &str = "worded";

type List = fn(&str) -> Option<Text>;

static OF_PROGRESSION: Part<List> = Part::new(GROWTH_PART, of_progression);
static OF_PROFILE: Part<List> = Part::new("profile", of_profile);

/// For a part of the page that has words of its own for an error, which the core then need not carry.
pub(crate) fn worded(code: ErrorCode, words: Text) -> ApiError {
    ApiError::new(code, leptos::prelude::untrack(|| words.get())).because(WORDED)
}

/// A game's own refusals are worded by its part of the stage.
pub(crate) fn explain(error: &ApiError) -> String {
    let reason = error.reason.as_deref();
    if matches!(
        reason,
        Some(paizhuo_shared::engine::script::REFUSED | WORDED)
    ) {
        let both = (error.message).split_once(paizhuo_shared::engine::script::BETWEEN_LANGUAGES);
        return match both {
            Some((zh, _)) if language() == Language::Zh => zh.to_owned(),
            Some((_, en)) => en.to_owned(),
            None => error.message.clone(),
        };
    }
    let of_progression: List = |reason| OF_PROGRESSION.get()?(reason);
    let of_profile: List = |reason| OF_PROFILE.get()?(reason);
    let lists = [of_own_reason, of_server_reason, of_progression, of_profile];
    let known = reason.and_then(|reason| lists.into_iter().find_map(|list| list(reason)));
    match known.or_else(|| of_code(error.code)) {
        Some(text) => text.get().to_owned(),
        None => {
            let cause = &error.message;
            tf!("没有成功：{cause}", "That did not work: {cause}")
        }
    }
}

/// Those that arise in the browser.
fn of_own_reason(reason: &str) -> Option<Text> {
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
        "no_part" => t(
            "这部分页面没能加载，请检查网络。",
            "This part of the page did not load. Check your connection.",
        ),
        "outdated" => OUTDATED,
        "no_site_token" => NO_SITE_TOKEN,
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

fn of_server_reason(reason: &str) -> Option<Text> {
    Some(match reason {
        "signed_out" => t(
            "登录已过期，请重新登录。",
            "Your sign-in has expired. Log in again.",
        ),
        "site_token_expired" => t(
            "这个网站给的登录凭证过期了，请刷新页面。",
            "This site's sign-in has expired. Reload the page.",
        ),
        "site_token_invalid" => t(
            "这个网站给的登录凭证不被接受，请告诉网站的管理员。",
            "This site's sign-in was not accepted. Tell the site's owner.",
        ),
        "download_invalid" => t("下载链接过期了。", "The download link has expired."),
        "banned" => t("你已被管理员封禁。", "An admin has banned you."),
        "muted" => t("你已被管理员禁言。", "An admin has muted you."),
        "nickname_empty" => t("请填一个昵称。", "Enter a nickname."),
        "nickname_too_long" => t("昵称太长了。", "That nickname is too long."),
        "matched_table" => t(
            "匹配的牌桌不能这样做。",
            "That cannot be done at a quick match table.",
        ),
        "locked_table" => t("这一桌不允许这样做。", "That is not allowed at this table."),
        "members_only" => t(
            "只有登录了那个网站的会员才能进。",
            "This is for members who are signed in to their site.",
        ),
        "removed" => t(
            "桌主把你请离了这一桌。",
            "The host has removed you from this table.",
        ),
        "opponent_left" => t("对手已经离开了。", "An opponent has left."),
        "name_too_long" => t("名字太长了。", "That name is too long."),
        "text_empty" => t("先写点什么吧。", "Write something first."),
        "text_too_long" => t(
            "这句话太长了，分开发吧。",
            "That is too long for one line. Send it in parts.",
        ),
        "invite_required" => t("这里需要邀请才能进。", "This site is by invitation only."),
        "invite_invalid" => t(
            "这个邀请不能用，请再要一个新的。",
            "This invite does not work. Ask for a new one.",
        ),
        "password_required" => t("这一桌要密码。", "This table needs its password."),
        "not_owner" => t(
            "只有桌主才能这样做。",
            "Only the table's owner can do that.",
        ),
        "table_finished" => t("这一桌已经打完了。", "This table has finished."),
        "not_playing" => t("这一桌现在没在打。", "This table is not playing."),
        "match_in_play" => t(
            "要等这一场全部打完。",
            "That has to wait until the last round has ended.",
        ),
        "seat_empty" => t("这个座位没有人。", "Nobody has that seat."),
        "seat_taken" => t("这个座位有人了。", "That seat is taken."),
        "table_closed" => t("这一桌已经散了。", "This table has closed."),
        "no_such_round" => t(
            "找不到这一局，链接可能不完整。",
            "There is no such round. The link may be incomplete.",
        ),
        "no_such_rule" => t("这里没有这种玩法。", "There is no such game here."),
        "strict_needs_clocks" => t("严格节奏需要开启计时。", "The strict pace needs a clock."),
        "house_rules_invalid" => t(
            "这些自定规矩不能用在这一桌。",
            "Those house rules do not work at this table.",
        ),
        "rounds_too_high" => t("局数太多了。", "That is too many rounds."),
        "turn_seconds_too_high" => t("每步的时间太长了。", "That is too long for a turn."),
        "too_many_sign_ups" => t(
            "这个网络上新来的人太多了，请稍后再试。",
            "Too many people have signed up from this network. Try again later.",
        ),
        "too_many_attempts" => t(
            "试错的次数太多了，请过一会儿再试。",
            "Too many wrong attempts. Try again later.",
        ),
        "too_many_tables" => t(
            "你的牌桌太多了，请先离开几桌。",
            "You are at too many tables. Leave one first.",
        ),
        "stored_too_much" => t(
            "今天打的局数太多了，请过一会儿再来。",
            "That is too many rounds for one day. Try again in a while.",
        ),
        "disk_full" => t(
            "服务器的磁盘快满了，暂时不能开新的一局。请告诉站长。",
            "The server's disk is nearly full, so no new round can begin. Tell the host.",
        ),
        "round_damaged" => t(
            "服务器上这一局的记录损坏了。",
            "The server's record of this round is damaged.",
        ),
        "window_closed" => t("这张牌已经过去了。", "That card has gone by."),
        "too_many_spectators" => t(
            "这一桌看的人太多了。",
            "Too many people are watching this table.",
        ),
        "chat_too_fast" => t(
            "说得太快了，歇一下再发。",
            "You are chatting too fast. Wait a moment.",
        ),
        "game_failed" => t(
            "游戏程序出了错，这一局不能继续。",
            "The game went wrong, and this round cannot go on.",
        ),
        _ => return None,
    })
}

fn of_progression(reason: &str) -> Option<Text> {
    Some(match reason {
        "day_over" => t(
            "已经是新的一天了，昨天的不能再领。",
            "A new day has begun, so that is no longer on offer.",
        ),
        "already_done" => t("这个已经到手了。", "You have that already."),
        "not_reached" => t("还没有达成。", "You have not reached that yet."),
        "not_offered" => t(
            "这个已经没有了，或者价格变了。",
            "That is no longer on offer, or its price has changed.",
        ),
        "not_enough_gold" => t("金币不够。", "You do not have enough gold."),
        "not_enough_shards" => t("碎片不够。", "You do not have enough shards."),
        "locked" => t(
            "配装里有还没解锁的东西。",
            "Your loadout has something that is still locked.",
        ),
        "level_not_reached" => t(
            "配装里有东西还没升到那一级。",
            "Your loadout has a level that you have not reached.",
        ),
        "rule_unknown" => t(
            "服务器上没有那局单机用的规则，所以没有奖励。",
            "The server does not have that offline round's rule, so it earned nothing.",
        ),
        "record_invalid" => t(
            "那局单机没有通过核对，所以没有奖励。",
            "That offline round did not verify, so it earned nothing.",
        ),
        "already_counted" => t("那一局已经算过了。", "That round has been counted already."),
        "too_much_saved" => t(
            "保存的东西太多了，这次没存上。",
            "You have too much saved, so that was not kept.",
        ),
        "write_refused" => t(
            "服务器没有接受这次改动，请告诉管理员。",
            "The server refused that change. Tell an admin.",
        ),
        _ => return None,
    })
}

/// Those that only the user's own pages and the console can meet.
fn of_profile(reason: &str) -> Option<Text> {
    Some(match reason {
        "site_user" => t(
            "由其他网站登录的用户不能注册账号。",
            "A user whom another site signs in cannot make an account.",
        ),
        "no_such_guest" => t("找不到这位游客。", "There is no such guest."),
        "wrong_credentials" => t("用户名或密码不对。", "The username or password is wrong."),
        "username_invalid" => t(
            "用户名要 2 到 32 个字，可以用文字、数字和 _ - . @，不能有空格。",
            "A username has 2 to 32 letters, digits or any of _ - . @, and no spaces.",
        ),
        "password_too_short" => t(
            "密码至少要 8 位。",
            "A password needs at least 8 characters.",
        ),
        "password_too_long" => t("密码太长了。", "That password is too long."),
        "transfer_invalid" => t(
            "这个链接已经用过或过期了，请在原来的设备上重新生成。",
            "This link has been used or has expired. Make a new one on the other device.",
        ),
        "not_your_password" => t("这不是你的密码。", "That is not your password."),
        "progression_off" => t("这个站点没有开启奖励。", "This site has no rewards."),
        "no_such_code" => t("没有这个兑换码。", "There is no such code."),
        "code_redeemed" => t(
            "这个兑换码你已经用过了。",
            "You have redeemed that code already.",
        ),
        "code_expired" => t("这个兑换码过期了。", "That code has expired."),
        "code_used_up" => t("这个兑换码已经被领完了。", "That code has been used up."),
        _ => return None,
    })
}

/// `None` where only the message can name the cause.
fn of_code(code: ErrorCode) -> Option<Text> {
    Some(match code {
        ErrorCode::Unauthenticated => t("请先登录。", "Log in first."),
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
