//! Each person's running total as a line, with their name at its end.

use leptos::prelude::*;
use paizhuo_shared::protocol::ScoreSheet;

use crate::pages::wording;
use crate::platform::i18n::{t, tf};
use crate::widgets::{group, nothing, text};

/// More lines than this cannot be told apart, so those who are furthest from zero are drawn.
const MOST_LINES: usize = 8;
pub(super) const SIZE: (f64, f64) = (320.0, 180.0);
/// The room for the scale, for the names, and over and under the lines.
const LEFT: f64 = 38.0;
pub(super) const RIGHT: f64 = 246.0;
const EDGE: f64 = 10.0;
const NAME_HEIGHT: f64 = 15.0;
const NAME_WIDTH: usize = 10;

pub(super) struct Curve {
    /// The token of its colour.
    pub(super) ink: String,
    pub(super) path: String,
    pub(super) name: String,
    pub(super) name_at: f64,
}

pub(super) struct Plot {
    pub(super) curves: Vec<Curve>,
    /// The highest total, zero and the lowest, each with its height.
    pub(super) scale: Vec<(i64, f64)>,
}

/// `None` if there is only one step, which the figures show as well.
pub(super) fn plot(sheet: &ScoreSheet) -> Option<Plot> {
    let (chart, steps) = (&sheet.chart, sheet.chart.steps.len());
    let mut drawn = Vec::from_iter(sheet.lines.iter().zip(&chart.running));
    while drawn.len() > MOST_LINES {
        let nearest = (0..drawn.len()).min_by_key(|at| drawn[*at].0.points.unsigned_abs())?;
        drawn.remove(nearest);
    }
    let totals = || {
        drawn
            .iter()
            .flat_map(|(_, running)| *running)
            .copied()
            .chain([0])
    };
    let (high, low) = (totals().max()?, totals().min()?);
    let y = |total: i64| {
        EDGE + (SIZE.1 - 2.0 * EDGE) * (high - total) as f64 / (high - low).max(1) as f64
    };
    let mut curves: Vec<Curve> = Vec::new();
    for &(line, running) in &drawn {
        let point = |(step, total): (usize, &i64)| {
            let x = LEFT + (RIGHT - LEFT) * step as f64 / steps as f64;
            format!(
                "{}{} {}",
                if step == 0 { 'M' } else { 'L' },
                x as i32,
                y(*total) as i32
            )
        };
        // The lines are in order of their ends, so each name only has to clear the one before, and leave room for the rest.
        let below = curves.last().map_or(0.0, |it| it.name_at + NAME_HEIGHT);
        let lowest = SIZE.1 - EDGE - NAME_HEIGHT * (drawn.len() - curves.len() - 1) as f64;
        curves.push(Curve {
            ink: format!("--ink-{}", curves.len()),
            path: running.iter().enumerate().map(point).collect(),
            name: shortened(&line.nickname),
            name_at: y(line.points).max(below).min(lowest),
        });
    }
    let is_clear = |total: &i64| (y(*total) - y(0)).abs() > NAME_HEIGHT;
    let scale = [high, low]
        .into_iter()
        .filter(is_clear)
        .chain([0])
        .map(|it| (it, y(it)))
        .collect();
    (steps > 1).then_some(Plot { curves, scale })
}

fn shortened(name: &str) -> String {
    let mut width = 0;
    let fits = |letter: &char| {
        width += if letter.is_ascii() { 1 } else { 2 };
        width <= NAME_WIDTH
    };
    let mut short: String = name.chars().take_while(fits).collect();
    if short != name {
        short.pop();
        short.push('…');
    }
    short
}

pub(super) fn chart(sheet: &ScoreSheet) -> AnyView {
    let Some(Plot { curves, scale }) = plot(sheet) else {
        return nothing();
    };
    let whole = |at: f64| (at as i32).to_string();
    let rule = |(total, y): (i64, f64)| {
        view! {
            <path class="chart-rule" d=format!("M{} {}H{}", LEFT as i32, y as i32, RIGHT as i32) />
            <text x=whole(LEFT - 4.0) y=whole(y + 4.0) class="chart-scale">{wording::score(total)}</text>
        }
        .into_any()
    };
    let curve = |Curve {
                     ink,
                     path,
                     name,
                     name_at,
                 }| {
        view! { <g prop:style=format!("color:var({ink})")><path d=path /><text x=whole(RIGHT + 6.0) y=whole(name_at + 4.0)>{name}</text></g> }.into_any()
    };
    let parts = Vec::from_iter(
        scale
            .into_iter()
            .map(rule)
            .chain(curves.into_iter().map(curve)),
    );
    let (steps, title) = (&sheet.chart.steps, t("积分走势", "Running totals"));
    // Within one evening a step is a time, and no date has so many digits.
    let caption = match (steps.first(), steps.last()) {
        (Some(first), Some(last)) if first.len() <= "2026-01-31".len() => {
            format!("{first} – {last}")
        }
        _ => tf!("最近 {} 局", "The last {} rounds", steps.len()),
    };
    let picture = view! { <svg class="chart" viewBox="0 0 320 180" role="img" aria-label=title.live()>{parts}</svg> };
    group(
        "section",
        "panel",
        vec![
            text("h2", "", title),
            picture.into_any(),
            text("p", "soft small centred", caption),
        ],
    )
}
