//! A table from its door to its last result. It needs only a `Session`, so it also works without the site around it.

mod banner;
mod bar;
mod chat;
mod coach;
mod company;
mod door;
mod drawer;
mod embed_code;
mod embed_events;
mod emotes;
mod evening;
mod keepsake;
mod lines;
mod matched;
mod menu;
mod news;
mod play;
mod result;
mod rules;
mod scores;
mod seat_map;
pub(super) mod trial;
mod verdict;
mod waiting;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use paizhuo_shared::protocol::{Liberty, Player, Room, Table, TableId, TableStatus};

use self::lines::Drawer;
use self::menu::Sheet;
use super::frame::{name_tab, notice, way_home};
use super::loadout::loadout_line;
use super::watching::was_watching;
use super::{EXTRAS, catalogue, replay, rooms, wording};
use crate::games;
use crate::games::guide::Lesson;
use crate::platform::api;
use crate::platform::effect::effect;
use crate::platform::i18n::t;
use crate::platform::part::Part;
use crate::platform::route::Route;
use crate::session::{Link, Session, TableRequest};
use crate::stage::StageStatus;
use crate::widgets::{attempt, button, element, group, keyed, nothing, text, when, words};

/// By then a table that was dealt at once has shown its hands.
const EXTRAS_PREFETCH_MS: u32 = 1_500;

static DOOR: Part<fn(Screen) -> AnyView> = Part::new("door", door::door);
static WAITING_ROOM: Part<fn(Screen) -> AnyView> = Part::new("door", waiting::waiting_room);

static NEWS: Part<fn(Screen) -> AnyView> = Part::new(EXTRAS, news::follow);

static COMPANY: Part<fn(Screen, chat::Chat) -> AnyView> = Part::new(rooms::PART, company::follow);
static THATS_ME: Part<fn(Screen) -> AnyView> = Part::new(rooms::PART, company::thats_me);
static MOVED: Part<fn(Screen) -> AnyView> = Part::new(rooms::PART, company::moved);

/// What the table is shown in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    /// The site, to whose other pages it leads.
    Site,
    /// Somebody else's page, where there is nowhere else to go.
    Frame,
}

/// What the parts of the screen share.
#[derive(Clone, Copy)]
struct Screen {
    session: Session,
    setting: Setting,
    id: StoredValue<Option<TableId>>,
    status: StageStatus,
    /// The visitor has chosen to look on.
    watching: RwSignal<bool>,
    sheet: RwSignal<Option<Sheet>>,
    drawer: RwSignal<Option<Drawer>>,
    /// The table's, once it has come.
    room: RwSignal<Option<Room>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Connecting,
    Closed,
    Dissolved,
    Surrendered,
    Door,
    Waiting,
    Playing,
}

/// Fills the window. `id` is that of a server's table, which the session cannot tell until it is let in.
pub(crate) fn table_screen(session: Session, id: Option<TableId>, setting: Setting) -> AnyView {
    screen_with(session, id, setting, &|_| nothing())
}

/// A table with a coach, who sends the learner on to `afterwards`.
pub(super) fn lesson_screen(session: Session, lesson: Lesson, afterwards: Route) -> AnyView {
    let coach = move |screen| coach::coach(screen, lesson, afterwards.clone());
    screen_with(session, None, Setting::Site, &coach)
}

fn screen_with(
    session: Session,
    id: Option<TableId>,
    setting: Setting,
    coach: &dyn Fn(Screen) -> AnyView,
) -> AnyView {
    let screen = Screen {
        session,
        setting,
        watching: RwSignal::new(id.as_ref().is_some_and(was_watching)),
        id: StoredValue::new(id),
        status: StageStatus::new(),
        sheet: RwSignal::new(None),
        drawer: RwSignal::new(None),
        room: RwSignal::new(None),
    };
    let name = Memo::new(move |_| screen.of_table(wording::table_name));
    name_tab(name.into());
    prefetch(screen);
    door::notice_removal(screen);
    embed_events::report_play(session, screen.status);
    matched::follow(screen);
    effect(move || {
        let greeted = screen.status.greeted.get();
        if greeted.is_some() && session.can.chat {
            screen.open(Sheet::Emotes(greeted));
        }
    });
    let chat = chat::Chat::follow(screen);
    let room = keyed(
        move || screen.phase(),
        move |phase| match phase {
            Phase::Connecting => text(
                "p",
                "notice soft patient",
                t("正在摆桌……", "Setting the table…"),
            ),
            Phase::Closed => closed(screen),
            Phase::Dissolved => matched::dissolved(screen),
            Phase::Surrendered => surrendered(screen),
            Phase::Door => DOOR.show(move |door| door(screen)),
            Phase::Waiting => WAITING_ROOM.show(move |room| room(screen)),
            Phase::Playing => play::play(screen),
        },
    );
    let middle = vec![
        banner::banner(screen),
        matched::countdown(screen),
        news(screen),
        company(screen, chat),
        coach(screen),
        group("div", "table-room", vec![room]),
    ];
    let body = vec![
        group("div", "table-middle", middle),
        drawer::drawer(screen, chat),
    ];
    let parts = vec![
        bar::bar(screen, chat),
        group("main", "table-body", body),
        menu::sheets(screen),
    ];
    element("div", "table-screen")
        .class_if("on-device", screen.id.read_value().is_none())
        .class_while("in-play", move || screen.phase() == Phase::Playing)
        .holding(parts)
}

/// From when another person has had a seat.
fn news(screen: Screen) -> AnyView {
    let has_company = Memo::new(move |had: Option<&bool>| {
        let people = |table: &Table| table.players.iter().flat_map(|it| &it.user_id).count();
        let others = screen
            .of_table(people)
            .saturating_sub(screen.me().iter().count());
        had == Some(&true) || others > 0 && screen.is_inside()
    });
    when(
        move || has_company.get(),
        move || NEWS.show_or(nothing, move |follow| follow(screen)),
    )
}

/// In a room, and elsewhere from when a seat is first claimed.
fn company(screen: Screen, chat: chat::Chat) -> AnyView {
    let is_needed = Memo::new(move |was: Option<&bool>| {
        was == Some(&true)
            || screen.of_table(|table| table.room_id.is_some() || !table.claims.is_empty())
    });
    when(
        move || is_needed.get() && !matches!(*screen.session.link.read(), Link::Gone(_)),
        move || COMPANY.show_or(nothing, move |follow| follow(screen, chat)),
    )
}

/// The game as soon as it is known, and the rest before the network may be lost in mid-round.
fn prefetch(screen: Screen) {
    effect(move || {
        let rule = screen.of_table(|table| catalogue::rule(&table.rule_id));
        rule.inspect(|rule| games::prefetch(&rule.game));
    });
    let around = || {
        play::RESULT.prefetch();
        DOOR.prefetch();
    };
    if screen.id.read_value().is_none() {
        // A game on this device must need no network to its end.
        around();
        replay::FAIRNESS.prefetch();
        crate::platform::signals::prefetch();
        // A reward may be a shard of any game's gear.
        games::prefetch_kits();
    } else {
        Timeout::new(EXTRAS_PREFETCH_MS, around).forget();
    }
}

impl Screen {
    fn phase(self) -> Phase {
        let session = self.session;
        let overdue = self
            .id
            .read_value()
            .as_ref()
            .is_some_and(api::is_surrender_overdue);
        if overdue && session.outcome.read().is_none() {
            return Phase::Surrendered;
        }
        match *session.link.read() {
            Link::Outside => return Phase::Door,
            Link::Gone(_) | Link::Refused(_) => return Phase::Closed,
            _ => {}
        }
        let table = session.table.read();
        let Some(table) = &*table else {
            return Phase::Connecting;
        };
        // After a rematch is called the result stays up, unless seats have to be filled.
        let last_seats = session
            .round
            .read()
            .as_ref()
            .filter(|round| {
                table.status != TableStatus::Waiting || round.rule.id == table.rule_id.as_str()
            })
            .map(|round| usize::from(round.seats));
        if self.is_dissolved() {
            Phase::Dissolved
        } else if self.is_visitor() && !self.watching.get() {
            Phase::Door
        } else if (table.matched.is_some() || !session.can.invite) && last_seats.is_none() {
            // Such a table deals by itself.
            Phase::Connecting
        } else if table.status == TableStatus::Waiting && last_seats != Some(table.players.len())
            || table.status != TableStatus::Finished && !session.in_play() && is_reseated(table)
        {
            Phase::Waiting
        } else {
            Phase::Playing
        }
    }

    /// Something about the table, or a blank until it has come. Reactive, as are all of these.
    fn of_table<T: Default>(self, read: impl FnOnce(&Table) -> T) -> T {
        self.session
            .table
            .read()
            .as_ref()
            .map(read)
            .unwrap_or_default()
    }

    fn me(self) -> Option<Player> {
        let seat = self.session.seat.get()?;
        self.of_table(|table| {
            table
                .players
                .iter()
                .find(|player| player.seat == seat)
                .cloned()
        })
    }

    /// Whether the viewer will take a bot's seat at the next deal.
    fn is_newcomer(self) -> bool {
        api::user().is_some_and(|me| {
            self.of_table(|table| table.newcomers.iter().any(|each| each.user_id == me.id))
        })
    }

    /// Whether the viewer has no seat, now or promised.
    fn is_visitor(self) -> bool {
        let seated = api::user().is_some_and(|me| {
            self.of_table(|table| {
                table
                    .players
                    .iter()
                    .any(|each| each.user_id.as_ref() == Some(&me.id))
            })
        });
        self.session.seat.read().is_none() && !seated && !self.is_newcomer()
    }

    /// Whether the viewer could say "that's me" of somebody here.
    fn may_claim(self) -> bool {
        let is_closed = |it: &Table| {
            (it.is_private || it.has_password) && it.matched.is_none() && it.locked.is_none()
        };
        self.session.seat.read().is_none()
            && self.setting == Setting::Site
            && self.of_table(|table| is_closed(table) && table.players.iter().any(|it| !it.online))
    }

    /// Where the viewer goes from here.
    fn way_out(self) -> Route {
        let room = self.of_table(|table| table.room_id.clone());
        room.map_or(Route::Front, |room| Route::room(&room))
    }

    /// Whether the viewer runs the table, and may do this there.
    fn may(self, liberty: Liberty) -> bool {
        self.session.is_owner() && self.session.allows(liberty)
    }

    /// Whether a site opened the table.
    fn is_locked(self) -> bool {
        self.of_table(|table| table.locked.is_some())
    }

    fn is_inside(self) -> bool {
        matches!(self.phase(), Phase::Waiting | Phase::Playing)
    }

    fn ask(self, request: TableRequest) {
        attempt(self.session.request(request));
    }

    fn open(self, sheet: Sheet) {
        self.sheet.set(Some(sheet));
    }
}

/// Whether somebody has another seat than in the last round, which could then no longer be shown as they saw it.
fn is_reseated(table: &Table) -> bool {
    table.players.iter().any(|player| {
        let mut lines = table.sheet.lines.iter().filter(|it| it.last.is_some());
        lines.any(|it| {
            it.user_id.is_some() && it.user_id == player.user_id && it.seat != player.seat
        })
    })
}

fn ready(ready: bool) -> TableRequest {
    TableRequest::Ready(ready)
}

/// What a seated player brings to the next round. They can change it until they are ready.
fn next_loadout(screen: Screen) -> AnyView {
    let occasion = move || {
        let table = screen
            .session
            .table
            .get()
            .filter(|_| screen.me().is_some())?;
        Some((catalogue::rule(&table.rule_id)?, table.is_rated()))
    };
    keyed(occasion, move |occasion| {
        let editable = move || screen.me().is_some_and(|me| !me.ready);
        occasion.map_or_else(nothing, |(rule, rated)| loadout_line(rule, rated, editable))
    })
}

/// In place of a duel whose surrender has had no answer.
fn surrendered(screen: Screen) -> AnyView {
    let detail = t(
        "服务器还没有回应。页面会一直重发，你可以先离开。",
        "The server has not answered yet. The page keeps sending it, and you are free to go.",
    );
    let ways_on = (screen.setting == Setting::Site).then(way_home);
    notice(
        t("你认输了", "You have surrendered"),
        detail.into(),
        ways_on.into_iter().collect(),
    )
}

fn closed(screen: Screen) -> AnyView {
    if matches!(screen.session.link.get(), Link::Gone(error) if rooms::claims::has_moved(&error)) {
        return MOVED.show(move |moved| moved(screen));
    }
    let cause = words(move || match screen.session.link.get() {
        Link::Gone(error) | Link::Refused(error) => api::explain(&error),
        _ => String::new(),
    });
    let gone = move || matches!(screen.session.link.get(), Link::Gone(_));
    let again = move || {
        button(
            "button primary",
            t("再试一次", "Try again"),
            move || screen.session.take_back(),
        )
    };
    let ways_on = vec![when(move || !gone(), again), way_home()];
    notice(
        t("进不了这张牌桌", "This table is not open"),
        cause,
        ways_on,
    )
}
