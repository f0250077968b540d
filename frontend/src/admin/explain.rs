//! The refusals that only admins meet, in the admin's language.

use leptos::prelude::untrack;
use paizhuo_shared::protocol::{ApiError, ErrorCode};

use crate::platform::i18n::{Text, t, tf};

/// Words the error as its message, which is what the page's own forms and toasts then show.
pub(super) fn worded(error: ApiError) -> ApiError {
    let key = match error.code {
        ErrorCode::StaleRevision => Some("stale_revision"),
        _ => error.reason.as_deref(),
    };
    match key.and_then(of_reason) {
        Some(text) => ApiError::new(ErrorCode::BadRequest, untrack(|| text.get())),
        None => error,
    }
}

fn of_reason(reason: &str) -> Option<Text> {
    Some(match reason {
        "not_admin" => t("你已经不是管理员了。", "You are no longer an admin."),
        "no_such_user" => t("没有这个用户。", "There is no such user."),
        "user_is_admin" => t(
            "对方是管理员。请先在服务器上运行 paizhuo admin revoke。",
            "That user is an admin. Run paizhuo admin revoke on the server first.",
        ),
        "site_user" => t(
            "这个用户只能由他的网站登录。",
            "Only their own site signs this user in.",
        ),
        "notice_too_long" => t(
            "公告最多 200 个字。",
            "A notice has at most 200 characters.",
        ),
        "user_is_guest" => t("游客没有密码。", "A guest has no password."),
        "stale_revision" => t(
            "这个规则刚被别人改过。你的草稿已保留，请刷新页面再看。",
            "Somebody has just changed this rule. Your draft is kept; reload the page.",
        ),
        "rule_id_taken" => t(
            "已经有这个标识的规则了，请换一个。",
            "A rule has that id already. Choose another.",
        ),
        "rule_id_invalid" => t(
            "标识最多 64 个字，只能用文字、数字、- 和 _。",
            "An id has up to 64 letters, digits, - or _.",
        ),
        "name_empty" => t("请填一个名称。", "Enter a name."),
        "name_too_long" => t("名称太长了。", "That name is too long."),
        "description_too_long" => t("简介太长了。", "That description is too long."),
        "site_name_invalid" => t(
            "网站名称只能用字母、数字、.、- 和 _。",
            "A site's name has only letters, digits, ., - or _.",
        ),
        "site_has_secret" => t(
            "这个网站已有密钥。要换新的，请先撤销。",
            "That site has a secret. Revoke it before you issue another.",
        ),
        "no_such_delivery" => t("没有这条结果。", "There is no such result."),
        "no_hook" => t(
            "这个网站没有接收结果的地址。请在服务器上用 paizhuo site hook 设置。",
            "That site has no address for results. Set one on the server, with paizhuo site hook.",
        ),
        "no_such_site" => t("没有这个网站。", "There is no such site."),
        "code_invalid" => t(
            "兑换码要 4 到 32 个文字或数字。",
            "A code has 4 to 32 letters or digits.",
        ),
        "code_taken" => t("已经有一样的兑换码了。", "There is such a code already."),
        "reward_empty" => t("请至少填一样奖励。", "Enter some gold, stamina or shards."),
        "note_empty" => t("请填写原因。", "Give a reason."),
        "picture_invalid" => t(
            "图片要是 PNG、JPEG、GIF 或 WebP，最大 400 KB。",
            "The picture must be a PNG, JPEG, GIF or WebP file of up to 400 KB.",
        ),
        "trial_running" => t(
            "另一场试打还没结束，请稍等几秒。",
            "Another trial is running. Wait a few seconds.",
        ),
        _ => return None,
    })
}

/// A game words its own complaints, in English. The usual kinds get a gloss in either language.
pub(super) fn gloss(cause: &str) -> Option<String> {
    let leads = ["must be from ", "needs from ", "a whole number from "];
    let range = leads.iter().find_map(|lead| {
        let (least, rest) = cause.split_once(lead)?.1.split_once(" to ")?;
        Some((least, rest.split([',', ' ']).next()?))
    });
    if let Some((least, most)) = range {
        return Some(tf!(
            "要是 {least} 到 {most} 之间的整数。",
            "Choose a whole number from {least} to {most}."
        ));
    }
    let kinds = [
        (
            "unknown field",
            t("没有这个设置项。", "There is no such setting."),
        ),
        (
            "missing field",
            t("少了一个必填项。", "A setting is missing."),
        ),
        (
            "duplicate field",
            t("有一项写了两次。", "A setting is there twice."),
        ),
        (
            "unknown variant",
            t("没有这个选项。", "There is no such option."),
        ),
        (
            "invalid type",
            t("这里不能填这种内容。", "That is the wrong kind of value."),
        ),
        (
            "invalid value",
            t("这个值不能用。", "That value cannot be used."),
        ),
        (
            "quotes",
            t("请改用英文直双引号。", "Use straight double quotes."),
        ),
        (
            "line ",
            t("这段文字不是有效的 JSON。", "The text is not valid JSON."),
        ),
    ];
    let found = kinds.iter().find(|(sign, _)| cause.contains(sign));
    found.map(|(_, gloss)| gloss.get().to_owned())
}
