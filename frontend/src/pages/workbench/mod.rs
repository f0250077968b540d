//! The page of `paizhuo dev`: every viewer's table side by side, and what the file's author needs around them.

mod inspector;
mod listing;
mod moves;
mod tables;
mod terms;
mod trouble;

use leptos::prelude::*;
use paizhuo_shared::engine::{Level, Seat};
use paizhuo_shared::protocol::workbench::{Command, Snapshot};

use self::tables::Shape;
use super::frame::name_tab;
use crate::platform::i18n::{t, tf};
use crate::session::Workbench;
use crate::widgets::{attempt, group, language_button, text, toasts, when, words};

/// The workbench, and what is set on this page alone.
#[derive(Clone, Copy)]
struct Desk {
    bench: Workbench,
    level: RwSignal<Level>,
    /// Until one is picked, it follows the number of seats.
    shape: RwSignal<Option<Shape>>,
}

impl Desk {
    /// A piece of the snapshot, which tells its readers only when it changes.
    fn piece<T: Default + PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Snapshot) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| {
            self.bench
                .snapshot()
                .as_deref()
                .map(&read)
                .unwrap_or_default()
        })
    }

    fn ask(self, command: Command) {
        attempt(self.bench.send(command));
    }

    fn bot(self, seat: Seat) -> Command {
        let level = self.level.get_untracked();
        Command::Bot { seat, level }
    }
}

pub(super) fn page() -> AnyView {
    let desk = Desk {
        bench: Workbench::follow(),
        level: RwSignal::default(),
        shape: RwSignal::new(None),
    };
    let file = desk.piece(|it| it.file.clone());
    name_tab(words(move || {
        tf!("{} · 工作台", "{} · Workbench", file.get())
    }));
    let title = vec![
        text("h1", "", t("工作台", "Workbench")),
        text("code", "soft", file),
    ];
    let is_dealt = desk.piece(|it| it.position.is_some());
    let bar = vec![
        group("div", "bench-title", title),
        when(move || is_dealt.get(), move || moves::controls(desk)),
        language_button(),
    ];
    let parts = vec![
        group("header", "bench-bar", bar),
        trouble::trouble(desk),
        tables::tables(desk),
        inspector::inspector(desk, is_dealt),
        toasts(),
    ];
    group("main", "bench", parts)
}
