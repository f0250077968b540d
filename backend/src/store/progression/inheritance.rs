//! What becomes of a guest's profile and points when the guest is brought to another user.
//!
//! Guests cost nothing, and each starts with stamina and a day's gifts. So adding theirs to an
//! account must be rare, or else take as much play as the account has had.

use std::collections::BTreeSet;
use std::time::Duration;

use paizhuo_shared::progression::{Daily, Profile, Progress};
use paizhuo_shared::protocol::{User, UserId};

use super::purse::{read, write};
use crate::base::wall_clock;
use crate::store::{Stored, Transaction, signed, sql};

const CAUSE: &str = "guest";
/// How often an account may add the profile of a guest who has played less than it has.
const PERIOD: Duration = Duration::from_secs(30 * 86_400);

/// The transaction must have locked both users.
pub(in crate::store) async fn inherit(
    transaction: &mut Transaction,
    guest: &UserId,
    heir: &User,
) -> Stored<()> {
    let brought = read(&mut *transaction, guest).await?;
    let own = read(&mut *transaction, &heir.id).await?;
    let is_further = effort(&brought) > effort(&own);
    let mut profile = match heir.guest {
        _ if is_empty(&brought) => return Ok(()),
        // If guests added up, many could be made into one that is further than any account.
        true if is_further || is_empty(&own) => {
            let points = sql::query("DELETE FROM points WHERE user_id = $1");
            points
                .bind(heir.id.as_str())
                .execute(&mut *transaction)
                .await?;
            brought
        }
        false if is_further || !has_inherited_lately(transaction, &heir.id).await? => {
            sum(own.clone(), brought)
        }
        _ => return Ok(()),
    };
    profile.version = own.version.saturating_add(1);
    profile.changed_at = wall_clock::now();

    let gain = |before: u32, after: u32| i64::from(after) - i64::from(before);
    let gear: BTreeSet<_> = own.shards.keys().chain(profile.shards.keys()).collect();
    let shards =
        (gear.into_iter()).map(|key| (&**key, gain(own.shards_of(key), profile.shards_of(key))));
    // The row for gold is there even if it is zero, since it dates the inheritance.
    let mut rows = vec![("gold", gain(own.gold, profile.gold))];
    rows.extend(shards.filter(|(_, amount)| *amount != 0));
    write(transaction, &heir.id, &profile, &rows, CAUSE).await?;
    sql::query(
        "INSERT INTO points (rule_id, board, user_id, points, rounds) \
         SELECT rule_id, board, $2, points, rounds FROM points WHERE user_id = $1 \
         ON CONFLICT (user_id, rule_id, board) DO UPDATE \
         SET points = points.points + excluded.points, rounds = points.rounds + excluded.rounds",
    )
    .bind(guest.as_str())
    .bind(heir.id.as_str())
    .execute(transaction)
    .await?;
    Ok(())
}

async fn has_inherited_lately(transaction: &mut Transaction, user: &UserId) -> Stored<bool> {
    let lately = sql::query(
        "SELECT 1 FROM ledger WHERE user_id = $1 AND cause = $2 AND written_at >= $3 LIMIT 1",
    )
    .bind(user.as_str())
    .bind(CAUSE)
    .bind(signed(wall_clock::before(PERIOD)));
    lately.exists(transaction).await
}

fn is_empty(profile: &Profile) -> bool {
    effort(profile) == 0 && profile.gold == 0 && profile.shards.is_empty()
}

fn effort(profile: &Profile) -> u64 {
    u64::from(profile.lifetime.rounds) + u64::from(profile.lifetime.sign_ins)
}

/// Stamina stays the account's. What either has claimed cannot be claimed again.
fn sum(mut own: Profile, brought: Profile) -> Profile {
    own.gold = own.gold.saturating_add(brought.gold);
    for (key, count) in brought.shards {
        let held = own.shards.entry(key).or_default();
        *held = held.saturating_add(count);
    }
    for (key, level) in brought.levels {
        let held = own.levels.entry(key).or_default();
        *held = level.max(*held);
    }
    add_progress(&mut own.lifetime, brought.lifetime);
    if brought.today.day == own.today.day {
        add_day(&mut own.today, brought.today);
    } else if brought.today.day > own.today.day {
        own.today = brought.today;
    }
    own
}

fn add_day(own: &mut Daily, brought: Daily) {
    add_progress(&mut own.progress, brought.progress);
    unite(&mut own.bought, brought.bought);
    own.sponsor_views = own.sponsor_views.max(brought.sponsor_views);
    own.offline_rounds = own.offline_rounds.saturating_add(brought.offline_rounds);
}

fn add_progress(own: &mut Progress, brought: Progress) {
    own.rounds = own.rounds.saturating_add(brought.rounds);
    own.bot_wins = own.bot_wins.saturating_add(brought.bot_wins);
    own.people_wins = own.people_wins.saturating_add(brought.people_wins);
    own.upgrades = own.upgrades.saturating_add(brought.upgrades);
    // They may have been on the same days.
    own.sign_ins = own.sign_ins.max(brought.sign_ins);
    unite(&mut own.claimed, brought.claimed);
}

fn unite<T: PartialEq>(own: &mut Vec<T>, mut brought: Vec<T>) {
    brought.retain(|it| !own.contains(it));
    own.append(&mut brought);
}
