//! The table's menu, and the dialogs that it leads to.

use leptos::prelude::*;
use paizhuo_shared::engine::{Action, Seat};
use paizhuo_shared::protocol::{ApiError, Join, Liberty, TableStatus};

use super::embed_code::{CODE, EMBED, embed_code};
use super::{Screen, Setting, THATS_ME, emotes, evening, keepsake, rules, seat_map};
use crate::pages::passing_on::pass_on;
use crate::pages::settings::settings;
use crate::pages::table_form::{Draft, table_form};
use crate::pages::{
    EXTRAS, catalogue, easel, identity, me::keep, rooms, totals, watching, wording,
};
use crate::platform::device::{self, Parcel};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::navigation::navigate;
use crate::platform::part::Part;
use crate::platform::route::{Route, SCORES};
use crate::platform::{api, embed};
use crate::session::TableRequest;
use crate::widgets::{
    Icon, attempt, confirm, dialog, dynamic, group, icon_button, keyed, nothing, switch, text,
};

pub(super) const INVITE: Text = t("邀请朋友", "Invite");
const DISPLAY: Text = t("显示和声音", "Display and sound");
const RULES: Text = t("看规则", "Rules");
const SURRENDER: Text = t("认输", "Surrender");
const LEAVE: Text = t("离开牌桌", "Leave the table");

/// The one dialog that is open.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sheet {
    Menu,
    Invite,
    Embed,
    Settings,
    Rules,
    Display,
    Totals,
    Keepsake,
    Identity,
    /// The same, unasked, for somebody whose name was made up.
    Introduction,
    Seats,
    ChangeGame,
    GiveSeat,
    ThatsMe,
    Emotes(Option<Seat>),
    Surrender,
    Remove(Seat),
    /// Going to another page in a rated round.
    StepOut,
    Leave,
}

static SHEET: Part<fn(Screen, Sheet) -> AnyView> = Part::new(EXTRAS, sheet);

pub(super) fn sheets(screen: Screen) -> AnyView {
    let close = move || _ = screen.sheet.try_set(None);
    keyed(
        move || screen.sheet.get(),
        move |open| {
            open.map_or_else(nothing, |open| {
                SHEET.show_over(close, move |sheet| sheet(screen, open))
            })
        },
    )
}

fn sheet(screen: Screen, sheet: Sheet) -> AnyView {
    let close = move || _ = screen.sheet.try_set(None);
    match sheet {
        Sheet::Menu => dialog(
            MENU,
            close,
            vec![dynamic(move || group("div", "menu", items(screen)))],
        ),
        // A stranger could make nothing of the table's own link.
        Sheet::Invite if screen.way_out() != Route::Front => {
            dialog(INVITE, close, vec![rooms::sharing::invitation(screen.room)])
        }
        Sheet::ChangeGame => dialog(evening::CHANGE_GAME, close, evening::games(screen)),
        Sheet::GiveSeat => dialog(evening::GIVE_SEAT, close, evening::watchers(screen)),
        Sheet::ThatsMe => dialog(
            rooms::claims::THATS_ME,
            close,
            vec![THATS_ME.show(move |offer| offer(screen))],
        ),
        Sheet::Invite => dialog(INVITE, close, invitation(screen)),
        Sheet::Rules => dialog(RULES, close, rules::rules(screen)),
        Sheet::Embed => dialog(EMBED, close, embed_code(screen)),
        Sheet::Display => dialog(DISPLAY, close, settings()),
        Sheet::Settings => screen.session.table.get().map_or_else(nothing, |table| {
            table_form(Draft::of(&table), close, move |settings| async move {
                screen
                    .session
                    .request(TableRequest::Settings(settings))
                    .await
                    .map(|()| close())
            })
        }),
        Sheet::Totals => {
            let body =
                dynamic(move || totals::whole(&screen.of_table(|table| table.sheet.clone())));
            dialog(totals::TITLE, close, vec![body])
        }
        Sheet::Keepsake => dialog(easel::SHARE, close, keepsake::keepsake(screen)),
        Sheet::Identity => identity::choose(identity::TITLE, close),
        Sheet::Introduction => {
            identity::choose(t("大家怎么称呼你？", "What shall we call you?"), close)
        }
        Sheet::Seats => dialog(
            seat_map::TITLE,
            close,
            vec![seat_map::seat_map(screen, drop)],
        ),
        Sheet::Emotes(to) => dialog(emotes::TITLE, close, emotes::picker(screen, to)),
        Sheet::StepOut => confirm(
            t("先回首页", "Go to the front page"),
            consequence_of_stepping_out(screen),
            close,
            || navigate(&Route::Front),
        ),
        Sheet::Remove(seat) => confirm(
            t("请离座", "Remove"),
            match screen.way_out() {
                Route::Front => t(
                    "电脑会接替这个座位。你允许之后，对方才能再坐下。",
                    "A bot takes the seat, and they cannot sit down again until you let them back.",
                ),
                _ => t(
                    "电脑会接替这个座位。对方的分数还在。",
                    "A bot takes the seat. Their points stay theirs.",
                ),
            },
            close,
            move || screen.ask(TableRequest::Remove(seat)),
        ),
        Sheet::Surrender => confirm(
            SURRENDER,
            t("这一局算你输。", "You lose this round."),
            close,
            move || {
                screen.session.act(Action::bare(Action::SURRENDER));
            },
        ),
        Sheet::Leave => confirm(LEAVE, consequence_of_leaving(screen), close, move || {
            attempt(leave(screen))
        }),
    }
}

fn items(screen: Screen) -> Vec<AnyView> {
    const ITEM: &str = "button quiet";
    let session = screen.session;
    let Some(table) = session.table.get() else {
        return Vec::new();
    };
    let opens =
        |picture, label: Text, sheet| icon_button(ITEM, picture, label, move || screen.open(sheet));
    let asks = |picture, label: Text, request: TableRequest| {
        icon_button(ITEM, picture, label, move || {
            screen.ask(request.clone());
            screen.sheet.set(None);
        })
    };
    let mut items = Vec::new();
    if session.can.invite && table.allows(Liberty::Invite) {
        items.push(opens(Icon::INVITE, INVITE, Sheet::Invite));
    }
    if screen.is_visitor() && wording::has_room(&table) {
        items.push(asks(
            Icon::PERSON,
            t("入座", "Take a seat"),
            TableRequest::Join(Join::default()),
        ));
    }
    if screen.may_claim() {
        items.push(opens(Icon::PERSON, rooms::claims::THATS_ME, Sheet::ThatsMe));
    }
    items.extend(between_rounds(screen));
    if let Some(room) = table.room_id.clone() {
        let scores = Route::Room(room, SCORES.to_owned());
        items.push(icon_button(
            ITEM,
            Icon::CHART,
            t("房间积分表", "The room's scores"),
            move || navigate(&scores),
        ));
    }
    if let Some(me) = screen.me().filter(|_| table.status == TableStatus::Playing) {
        items.extend(match table.paused_by {
            None if !table.allows(Liberty::Pause) => None,
            None => Some(asks(
                Icon::PAUSE,
                t("暂停", "Pause"),
                TableRequest::Pause(true),
            )),
            Some(_) => Some(asks(
                Icon::PLAY,
                t("继续", "Resume"),
                TableRequest::Pause(false),
            )),
        });
        let label = if me.autoplay {
            t("取消托管", "Stop autoplay")
        } else {
            t("托管（电脑替我打）", "Autoplay")
        };
        if me.autoplay || table.allows(Liberty::Autoplay) {
            items.push(asks(Icon::BOT, label, TableRequest::Autoplay(!me.autoplay)));
        }
    }
    if screen.status.may_wait.get() {
        let cost = t(
            "别人会看出你有牌可要。",
            "Others will see when you could claim.",
        );
        items.push(switch(
            t("有牌可要时都等我", "Always wait for me"),
            Some(cost),
            move || session.claims.always_wait.get(),
            move |on| session.claims.choose(on),
        ));
    }
    if table.sheet.rounds > 0 {
        items.push(opens(Icon::LIST, totals::TITLE, Sheet::Totals));
    }
    if table.has_removed && session.is_owner() {
        let label = t("允许被请离的人回来", "Let removed players back");
        items.push(asks(Icon::PERSON, label, TableRequest::Readmit));
    }
    if session.can.invite && screen.me().is_some() {
        let is_fixed = !table.allows(Liberty::Settings)
            || table.status == TableStatus::Finished
            || table.r#match.is_some() && table.status == TableStatus::Playing;
        if !is_fixed && !session.in_play() {
            items.push(opens(Icon::SWAP, seat_map::TITLE, Sheet::Seats));
        }
        if !embed::signs_in() {
            items.push(opens(Icon::PERSON, identity::TITLE, Sheet::Identity));
        }
    }
    if keep::is_needed() && !session.in_play() {
        items.push(icon_button(ITEM, Icon::HOME, keep::TITLE, keep::begin));
    }
    items.push(opens(Icon::BOOK, RULES, Sheet::Rules));
    items.push(opens(Icon::SUN, DISPLAY, Sheet::Display));
    if session.can.invite && screen.may(Liberty::Settings) && !session.in_play() {
        items.push(opens(
            Icon::SLIDERS,
            t("牌桌设置", "Table settings"),
            Sheet::Settings,
        ));
    }
    if screen.setting == Setting::Site && table.room_id.is_none() {
        items.push(opens(CODE, EMBED, Sheet::Embed));
    }
    let duel = session
        .round
        .read()
        .as_ref()
        .is_some_and(|round| round.seats == 2);
    if duel && session.in_play() && screen.me().is_some() {
        items.push(opens(Icon::FLAG, SURRENDER, Sheet::Surrender));
    }
    if !screen.is_visitor() {
        items.push(opens(Icon::LEAVE, LEAVE, Sheet::Leave));
    }
    items
}

/// The ways to change the game or the company, as far as the viewer has them now.
pub(super) fn between_rounds(screen: Screen) -> Vec<AnyView> {
    let (session, mut items) = (screen.session, Vec::new());
    let opens = |picture, label: Text, sheet| {
        icon_button("button quiet", picture, label, move || screen.open(sheet))
    };
    if session.can.invite
        && !session.in_play()
        && screen.matched().is_none()
        && !screen.is_locked()
        && screen.setting == Setting::Site
    {
        items.extend(
            session
                .is_owner()
                .then(|| opens(Icon::CARDS, evening::CHANGE_GAME, Sheet::ChangeGame)),
        );
        let has_takers =
            screen.me().is_some() && screen.of_table(|table| !table.watchers.is_empty());
        items.extend(has_takers.then(|| opens(Icon::SWAP, evening::GIVE_SEAT, Sheet::GiveSeat)));
    }
    items
}

fn invitation(screen: Screen) -> Vec<AnyView> {
    let Some(table) = screen.session.table.get() else {
        return Vec::new();
    };
    let (path, game) = (
        Route::Table(table.id).href(),
        catalogue::rule_name(&table.rule_id),
    );
    let words = tf!("来一起玩{game}吧！", "Come and play {game}!");
    // A link that is also an invite to the site is sent only once that has been read.
    if let Some(parcel) = Parcel::link(&words, &api::site_url(&path))
        && device::is_handheld()
        && !api::invite::is_needed()
    {
        leptos::task::spawn_local(async { _ = parcel.share().await });
    }
    let mut parts = vec![
        text(
            "p",
            "",
            t(
                "把链接发给朋友，或者让他们扫码。点开就能入座，不用注册。",
                "Send the link, or let friends scan the code. They need no account.",
            ),
        ),
        pass_on(path, words),
    ];
    if table.has_password {
        parts.push(text(
            "p",
            "soft",
            t("别忘了告诉他们密码。", "Tell them the password too."),
        ));
    }
    parts
}

fn consequence_of_stepping_out(screen: Screen) -> Text {
    match screen.matched() {
        None => t(
            "不及时回来就算你弃权。",
            "You forfeit unless you are back in time.",
        ),
        Some(matched) if matched.preparing => t(
            "不马上回来的话，这一桌会解散。等级分不变。",
            "Unless you come right back, the table is dissolved. No rating changes.",
        ),
        _ if screen.in_rated_duel() => t(
            "这是排位赛。倒计时结束前不回来就算你输。",
            "This game is rated. You forfeit unless you are back before the countdown ends.",
        ),
        _ => t(
            "这是排位赛。你不在时由电脑代打，结果照样计入等级分。",
            "This game is rated. A bot plays while you are away, and the result counts.",
        ),
    }
}

fn consequence_of_leaving(screen: Screen) -> Text {
    let others = screen.of_table(|table| {
        table
            .players
            .iter()
            .filter(|player| player.user_id.is_some())
            .count()
            > 1
    });
    let is_at_stake =
        screen.is_locked() && screen.of_table(|table| table.status != TableStatus::Finished);
    if screen.me().is_some() && is_at_stake {
        t(
            "这算你弃权，结果会记下来。",
            "You forfeit, and the result says so.",
        )
    } else if screen.me().is_some() && !others {
        t(
            "这一桌会结束，不能再回来接着打。",
            "This game ends, and you cannot come back to it.",
        )
    } else if screen.matched().is_some_and(|matched| matched.preparing) {
        t(
            "还没开打，这一桌会解散，等级分不变。",
            "Play has not begun, so the table is dissolved and no rating changes.",
        )
    } else if screen.in_rated_duel() {
        t("这一局算你输。", "You lose this round.")
    } else if screen.in_rated_round() {
        t(
            "电脑会接替你打完这一局，等级分按最后一名算。",
            "A bot finishes the round, and for your rating you come last.",
        )
    } else if screen.me().is_some() && screen.session.in_play() {
        t(
            "电脑会接替你打完这一局，座位不再保留。",
            "A bot finishes the round for you, and you give up your seat.",
        )
    } else {
        t("你的座位会让出来。", "You give up your seat.")
    }
}

async fn leave(screen: Screen) -> Result<(), ApiError> {
    // As a spectator, the leaver is shown neither the door nor word of having been removed.
    let (was_watching, way_out) = (
        screen.watching.get_untracked(),
        untrack(|| screen.way_out()),
    );
    screen.watching.set(true);
    let left = screen.session.request(TableRequest::Leave).await;
    if left.is_err() {
        screen.watching.try_set(was_watching);
    } else {
        watching::remember_watching(None);
        navigate(&way_out);
    }
    left
}

pub(super) const MENU: Text = t("菜单", "Menu");
