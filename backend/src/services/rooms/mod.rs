//! Rooms: standing groups of people. To anybody who is no member, a room does not exist.

mod claims;
mod members;
mod scores;
mod spreadsheet;
mod talk;

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use jiff::tz::TimeZone;
use paizhuo_shared::protocol::{List, Member, Room, RoomId, RoomSettings, UserId};

pub(crate) use self::spreadsheet::spreadsheet;
use crate::base::errors::{Answer, bad_request, forbidden, not_found, too_many};
use crate::base::limits::Limits;
use crate::base::outbox::Outbox;
use crate::base::{evenings, input, random, wall_clock};
use crate::services::push::Push;
use crate::services::room_feed::RoomFeed;
use crate::services::roster::Roster;
use crate::services::tables::Tables;
use crate::store::{Page, RoomRow, Store};

/// Changes are gathered for this long, so that a busy room is read no more often than a quiet one.
const GATHER: Duration = Duration::from_millis(100);
const READS_AT_ONCE: usize = 4;

pub(crate) struct Rooms {
    pub(crate) store: Arc<Store>,
    pub(crate) tables: Arc<Tables>,
    pub(crate) roster: Arc<Roster>,
    pub(crate) feed: Arc<RoomFeed>,
    pub(crate) push: Arc<Push>,
    pub(crate) limits: Arc<Limits>,
    /// That of a room which is given none.
    pub(crate) time_zone: TimeZone,
}

impl Rooms {
    pub(crate) async fn found(&self, keeper: &UserId, asked: RoomSettings) -> Answer<Room> {
        let own = || self.time_zone.iana_name().unwrap_or("UTC").to_owned();
        let room = RoomRow {
            id: random::id().into(),
            name: self.name(asked.name.as_deref().unwrap_or_default())?,
            code: random::id(),
            time_zone: asked
                .time_zone
                .as_deref()
                .map(zone)
                .transpose()?
                .unwrap_or_else(own),
            sheet_version: 0,
        };
        self.check_has_space(keeper).await?;
        self.store.add_room(&room, keeper).await?;
        self.look(&room.id, keeper).await
    }

    pub(crate) async fn look(&self, id: &RoomId, user: &UserId) -> Answer<Room> {
        self.check_member(id, user).await?;
        let room = self.read(id).await?;
        (room.filter(|room| room.member(user).is_some())).ok_or_else(|| not_found("room"))
    }

    pub(crate) async fn of_user(&self, user: &UserId, page: Page) -> Answer<List<Room>> {
        let ids = page.of(self.store.rooms_of(user).await?);
        let mut items = Vec::new();
        for id in &ids.items {
            items.extend(
                self.read(id)
                    .await?
                    .filter(|room| room.member(user).is_some()),
            );
        }
        Ok(List {
            page: ids.page,
            per_page: ids.per_page,
            total_items: ids.total_items,
            items,
        })
    }

    pub(crate) async fn change(
        &self,
        id: &RoomId,
        keeper: &UserId,
        asked: RoomSettings,
    ) -> Answer<Room> {
        self.check_keeper(id, keeper).await?;
        let name = asked.name.map(|name| self.name(&name)).transpose()?;
        let zone = asked.time_zone.as_deref().map(zone).transpose()?;
        self.store
            .change_room(id, name.as_deref(), zone.as_deref())
            .await?;
        self.changed(id, keeper).await
    }

    pub(crate) async fn replace_code(&self, id: &RoomId, keeper: &UserId) -> Answer<Room> {
        self.check_keeper(id, keeper).await?;
        self.store.replace_room_code(id, &random::id()).await?;
        self.changed(id, keeper).await
    }

    /// For a user whose name or face has changed.
    pub(crate) async fn touch_those_of(&self, user: &UserId) -> Answer<()> {
        let rooms = self.store.rooms_of(user).await?;
        rooms.iter().for_each(|room| self.feed.touch(room));
        Ok(())
    }

    pub(crate) async fn follow(&self, id: &RoomId, user: UserId, outbox: Outbox) -> Answer<()> {
        self.check_member(id, &user).await?;
        self.feed.follow(id, user, outbox);
        Ok(())
    }

    /// Keeps the followers up to date. It never ends.
    pub(crate) async fn keep_feeding(&self) {
        let send = |(id, heard): (RoomId, u64)| async move {
            // The members are read last, so that one who has been removed gets nothing from after that.
            match (self.store.room_chat(&id, heard).await, self.read(&id).await) {
                (Ok(lines), Ok(room)) => self.feed.deliver(&id, room, &lines),
                _ => self.feed.touch_here(&id),
            }
        };
        loop {
            let due = self.feed.due(&self.roster).await;
            stream::iter(due)
                .for_each_concurrent(READS_AT_ONCE, send)
                .await;
            tokio::time::sleep(GATHER).await;
        }
    }

    /// Gives whether they are a keeper.
    pub(crate) async fn check_member(&self, id: &RoomId, user: &UserId) -> Answer<bool> {
        match self.store.role(id, user).await? {
            Some(keeper) => Ok(keeper),
            None => Err(self.tables.refusal_in(id, user, not_found("room")).await),
        }
    }

    async fn check_keeper(&self, id: &RoomId, user: &UserId) -> Answer<()> {
        let other = || forbidden("not_keeper", "only a keeper of the room may do this");
        (self.check_member(id, user).await?.then_some(())).ok_or_else(other)
    }

    async fn check_has_space(&self, user: &UserId) -> Answer<()> {
        let most = self.limits.rooms_per_user;
        if self.store.rooms_of(user).await?.len() >= most as usize {
            let message = format!("a user may be in {most} rooms; leave one");
            return Err(too_many("too_many_rooms", message));
        }
        Ok(())
    }

    /// Tells the followers, and gives the room as it is now.
    async fn changed(&self, id: &RoomId, user: &UserId) -> Answer<Room> {
        self.feed.touch(id);
        self.look(id, user).await
    }

    async fn read(&self, id: &RoomId) -> Answer<Option<Room>> {
        let Some(row) = self.store.room(id).await? else {
            return Ok(None);
        };
        Ok(Some(Room {
            tonight: evenings::written(evenings::evening_at(wall_clock::now(), &row.time_zone)),
            tables: self.tables.of_room(id).await?,
            house_rules: self.store.house_rules(id).await?,
            claims: self.store.claims(id).await?,
            members: self.members(id).await?,
            id: row.id,
            name: row.name,
            code: row.code,
            time_zone: row.time_zone,
            sheet_version: row.sheet_version,
        }))
    }

    async fn members(&self, id: &RoomId) -> Answer<Vec<Member>> {
        let mut members = self.store.room_members(id).await?;
        for member in &mut members {
            member.online = self.roster.is_online(&member.user_id);
        }
        Ok(members)
    }

    fn name(&self, typed: &str) -> Answer<String> {
        let name = input::line("name", typed, self.limits.table_name_chars)?;
        let empty = || bad_request("name", "must not be empty").because("name_empty");
        Some(name).filter(|name| !name.is_empty()).ok_or_else(empty)
    }
}

fn zone(typed: &str) -> Answer<String> {
    let zone = TimeZone::get(&input::typed(typed).replace(' ', "_")).ok();
    let name = zone.as_ref().and_then(TimeZone::iana_name);
    let unknown = || {
        bad_request("time_zone", "expected one such as Asia/Shanghai or UTC")
            .because("time_zone_unknown")
    };
    name.map(str::to_owned).ok_or_else(unknown)
}
