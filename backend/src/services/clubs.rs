//! A site's server pairs its members, and they see their ladder.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::engine::{Level, SeatRange};
use paizhuo_shared::protocol::{
    KeptSeat, LadderLine, Liberty, List, Locked, NewSiteTable, RuleId, Table, UserId,
};

use super::accounts::{Accounts, Tongue};
use super::other_sites::{self, Warrant};
use super::tables::Tables;
use crate::base::errors::{Answer, bad_request, forbidden};
use crate::base::wall_clock;
use crate::store::{Page, Store};

const FORFEIT_SECONDS: u32 = 120;
/// A table stays loaded until its forfeit.
const LONGEST_WAIT: Duration = Duration::from_secs(30 * 86_400);

/// A member's `sub` and name, or else a bot's level.
type Holder = Result<(String, Option<String>), Level>;

/// No user is made for a table that is refused.
pub(crate) async fn open_table(
    (accounts, tables): (&Accounts, &Arc<Tables>),
    warrant: &Warrant,
    (address, tongue): (IpAddr, Tongue),
    asked: NewSiteTable,
) -> Answer<Table> {
    let locked = terms(&warrant.site, &asked)?;
    let (mut document, best) = tables
        .draft_for_site(&warrant.site, address, &asked)
        .await?;
    let mut seats = Vec::new();
    for holder in holders(asked, document.seat_range)? {
        seats.push(match holder {
            Ok((subject, name)) => Ok(accounts
                .enrol(&warrant.vouch_for(subject, name), tongue)
                .await?),
            Err(level) => Err(best.map_or(level, |best| level.min(best))),
        });
    }
    document.lock(locked, &seats);
    tables.begin(&document).await
}

fn terms(site: &str, asked: &NewSiteTable) -> Answer<Locked> {
    let ahead = wall_clock::now()..=wall_clock::after(LONGEST_WAIT);
    if asked.forfeit_at.is_some_and(|time| !ahead.contains(&time)) {
        return Err(bad_request(
            "forfeit_at",
            "expected milliseconds since 1970, within the next 30 days",
        ));
    }
    let (forfeit_seconds, most) = (
        asked.forfeit_seconds.unwrap_or(FORFEIT_SECONDS),
        LONGEST_WAIT.as_secs(),
    );
    if !(1..=most).contains(&forfeit_seconds.into()) {
        return Err(bad_request(
            "forfeit_seconds",
            format!("must be from 1 to {most}"),
        ));
    }
    let mut allow = asked.allow.clone();
    allow.sort_by_key(|it| *it as u8);
    allow.dedup();
    Ok(Locked {
        site: site.to_owned(),
        rated: asked.rated,
        members_only: asked.members_only.unwrap_or(true),
        allow,
        forfeit_at: asked.forfeit_at,
        forfeit_seconds,
        forfeit: None,
    })
}

fn holders(asked: NewSiteTable, SeatRange { min, max }: SeatRange) -> Answer<Vec<Holder>> {
    let refusal = |field: &str, cause: String| bad_request(field, cause).because("seats_invalid");
    let least = if asked.allow.contains(&Liberty::Invite) {
        1
    } else {
        min
    };
    if !(usize::from(least)..=max.into()).contains(&asked.seats.len()) {
        return Err(refusal(
            "seats",
            format!("expected {least} to {max} for this rule"),
        ));
    }
    let mut holders: Vec<Holder> = Vec::new();
    for (place, KeptSeat { sub, name, bot }) in asked.seats.into_iter().enumerate() {
        let refusal = |cause: String| refusal(&format!("seats[{place}]"), cause);
        holders.push(match (sub, bot) {
            (Some(sub), None) => {
                let subject = other_sites::subject(sub.parse().unwrap_or_default());
                let subject = subject.map_err(|cause| refusal(format!("`sub` {cause}")))?;
                if holders.iter().flatten().any(|(other, _)| *other == subject) {
                    return Err(refusal("that member has a seat already".to_owned()));
                }
                Ok((subject, name))
            }
            (None, Some(_)) if asked.rated => {
                return Err(refusal("a rated table has no bots".to_owned()));
            }
            (None, Some(level)) => Err(level),
            _ => return Err(refusal("expected either `sub` or `bot`".to_owned())),
        });
    }
    let empty = || refusal("seats", "one must be a member's".to_owned());
    holders
        .iter()
        .any(Result::is_ok)
        .then_some(holders)
        .ok_or_else(empty)
}

/// That of the user's own site, with nobody else's `sub`.
pub(crate) async fn own_ladder(
    store: &Store,
    user: &UserId,
    rule: &RuleId,
    page: Page,
) -> Answer<List<LadderLine>> {
    let stranger = || {
        forbidden(
            "members_only",
            "only a user whom a site signs in has a ladder",
        )
    };
    let (site, own) = store.site_of(user).await?.ok_or_else(stranger)?;
    let mut ladder = store.ladder(&site, rule, page).await?;
    for line in &mut ladder.items {
        line.sub.take_if(|sub| *sub != own);
    }
    Ok(ladder)
}
