//! The result: what decided it, where each side's points came from, and how each hero fared.

use leptos::prelude::AnyView;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::tactics::{Phase, Unit, Verdict, opponent};

use super::token::Piece;
use super::{Sight, words};
use crate::platform::i18n::{t, tf};
use crate::stage::{Names, drawing};
use crate::widgets::{group, nothing, text};

pub(super) fn breakdown(view: &Sight, names: &Names) -> AnyView {
    let (config, public, near) = (&*view.config, &view.public, view.seat().unwrap_or_default());
    let hero = |unit: &Unit| {
        let piece = Piece::new(config, unit, near);
        let face = drawing("", (100, 100), &|pen, rect| {
            pen.faded(if unit.out { 0.4 } else { 1.0 }, &|| {
                piece.paint_bare(pen, rect)
            });
        });
        let state = if unit.out {
            tf!("倒下", "out")
        } else {
            tf!("生命 {}", "health {}", unit.health)
        };
        let lines = vec![
            text("b", "", words::hero(config, unit.hero)),
            text(
                "span",
                "soft",
                words::list([state, tf!("伤敌 {}", "dealt {}", unit.dealt)]),
            ),
        ];
        group("li", "", vec![face, group("span", "small", lines)])
    };
    let column = |seat: Seat| {
        let (side, felled) = (
            public.side(seat),
            public.squad(opponent(seat)).filter(|unit| unit.out).count(),
        );
        let parts = vec![
            text("h3", "", names.of(seat)),
            text(
                "p",
                "tactics-points",
                tf!("{} 分", "Points: {}", side.points),
            ),
            text(
                "p",
                "small soft",
                tf!(
                    "神坛 {} 次，击倒 {felled} 人",
                    "Shrines {}, knock-outs {felled}",
                    side.shrines
                ),
            ),
            group("ul", "", public.squad(seat).map(hero).collect()),
        ];
        group("section", "", parts)
    };
    let verdict = match public.phase {
        Phase::Over { winner: None, .. } => {
            Some(t("分数和生命都相同", "Points and health were level"))
        }
        Phase::Over {
            verdict: Verdict::WipeOut,
            ..
        } => Some(t("一方全员倒下", "A whole squad was knocked out")),
        Phase::Over {
            verdict: Verdict::Points,
            ..
        } => Some(t("按分数定胜负", "Decided on points")),
        Phase::Over {
            verdict: Verdict::Health,
            ..
        } => Some(t(
            "分数相同，按剩余生命定胜负",
            "Points were level, so health decided",
        )),
        _ => None,
    };
    let verdict = verdict.map_or_else(nothing, |verdict| {
        text("p", "tactics-verdict soft", verdict)
    });
    group(
        "div",
        "tactics-results",
        vec![verdict, column(near), column(opponent(near))],
    )
}
