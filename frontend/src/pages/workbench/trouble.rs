//! What has gone wrong: an error at its line, a move that no longer fits, or a command that has ended.

use leptos::prelude::*;
use paizhuo_shared::protocol::ErrorCode;
use paizhuo_shared::protocol::workbench::Fault;

use super::{Desk, moves};
use crate::platform::api;
use crate::platform::i18n::{t, tf};
use crate::widgets::{dynamic, group, nothing, several, text, when};

pub(super) fn trouble(desk: Desk) -> AnyView {
    let lost = t(
        "连不上 paizhuo dev。重新运行它，这一页会自己接上。",
        "paizhuo dev does not answer. Run it again, and this page will follow.",
    );
    let fault = desk.piece(|it| Some((it.file.clone(), it.fault.clone()?)));
    let slips = desk.piece(|it| it.slips.clone());
    let parts = vec![
        when(
            move || desk.bench.lost.get(),
            move || text("p", "bench-misfit", lost),
        ),
        dynamic(move || fault.get().map_or_else(nothing, error)),
        misfit(desk),
        dynamic(move || {
            let warning = |slip| text("p", "bench-misfit", slip);
            several(slips.get().into_iter().map(warning).collect())
        }),
    ];
    view! { <div class="bench-trouble" role="alert">{parts}</div> }.into_any()
}

fn error((file, fault): (String, Fault)) -> AnyView {
    let place = match fault.line {
        Some(line) => format!("{file}:{line}"),
        None => file,
    };
    let lines = fault.excerpt.into_iter().map(|(number, source)| {
        let is_it = Some(number) == fault.line;
        let parts = vec![text("i", "", number.to_string()), source.into_any()];
        group(if is_it { "mark" } else { "span" }, "", parts)
    });
    let headline = vec![text("b", "", place), fault.message.into_any()];
    let parts = vec![group("p", "", headline), group("pre", "", lines.collect())];
    group("div", "bench-fault", parts)
}

fn misfit(desk: Desk) -> AnyView {
    let misfit = desk.piece(|it| {
        let misfit = it.misfit.clone()?;
        Some((it.moves.get(misfit.index)?.clone(), misfit))
    });
    dynamic(move || {
        let Some((made, misfit)) = misfit.get() else {
            return nothing();
        };
        let (number, made) = (misfit.index + 1, moves::told(&made));
        let cause = match misfit.error.reason.as_deref() {
            Some("script_failed") => tf!("文件在这一步出错了。", "The file fails on it."),
            Some("not_listed") => tf!("legal 里没有它。", "It is not in legal."),
            _ if misfit.error.code == ErrorCode::NotYourTurn => {
                tf!("这个座位此时没有可走的。", "That seat has no move there.")
            }
            _ => api::explain(&misfit.error),
        };
        let words = tf!(
            "第 {number} 步走不通（{made}）。{cause}修改文件，或者从它前面接着走。",
            "Move {number} does not fit ({made}). {cause} Change the file, or play on from before it."
        );
        text("p", "bench-misfit", words)
    })
}
