//! The last rounds that were played on this device, each leading to its replay.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Outcome;
use paizhuo_shared::protocol::{RoundId, RuleId};
use serde::Deserialize;

use super::history::figure;
use crate::pages::my_tables::entry;
use crate::pages::{catalogue, wording};
use crate::platform::i18n::t;
use crate::platform::route::Route;
use crate::session;
use crate::widgets::{dynamic, group, nothing, text};

/// As much of a record as a row shows.
#[derive(Deserialize)]
struct Outline {
    rule: Named,
    outcome: Outcome,
}

#[derive(Deserialize)]
struct Named {
    id: RuleId,
}

pub(super) fn rounds() -> AnyView {
    dynamic(|| {
        let rows: Vec<_> = session::local_records()
            .into_iter()
            .filter_map(row)
            .collect();
        if rows.is_empty() {
            return nothing();
        }
        let title = text(
            "h2",
            "",
            t("这台设备上最近的单机", "Last rounds on this device"),
        );
        group(
            "section",
            "stack on-device",
            vec![title, group("ul", "list", rows)],
        )
    })
}

/// On a device the person has the first seat.
fn row((id, record): (RoundId, Json)) -> Option<AnyView> {
    let Outline { rule, outcome } = record.parse().ok()?;
    let (points, bots) = outcome.scores.split_first()?;
    let (name, company) = (
        catalogue::rule_name(&rule.id),
        wording::with_bots(Vec::new(), bots.len()),
    );
    Some(entry(
        &Route::Replay(Some(id)),
        name,
        company,
        figure(*points),
    ))
}
