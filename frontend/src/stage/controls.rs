//! Everything on the stage that can be pressed: twins, buttons, the picker, the hint and the aside.

use leptos::prelude::*;
use paizhuo_shared::protocol::Liberty;

use super::director::Director;
use super::drag::Grip;
use super::pointer::Slide;
use super::{Control, Intent, Overlay, Places, Rect, Tone, faces_view, placed};
use crate::platform::i18n::t;
use crate::platform::toast::toast;
use crate::widgets::{Icon, dynamic, group, icon, text, when};

const BULB: Icon = Icon("M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z");
const FORWARD: Icon = Icon("M5 6l6 6-6 6M13 6l6 6-6 6");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Twin,
    Button,
    Choice,
}

impl Kind {
    fn of(self, overlay: &Overlay) -> &[Control] {
        match self {
            Self::Twin => &overlay.twins,
            Self::Button => &overlay.buttons,
            Self::Choice => &overlay.picker,
        }
    }
}

pub(super) fn controls(director: Director) -> AnyView {
    let overlay = director.overlay;
    let (slide, grip) = (Slide::new(director), Grip::new(director));
    let at = move |place: fn(&Places) -> Rect| move || placed(place(&overlay.read().places));
    let prompt = move || overlay.read().prompt.clone();
    let picker = move || {
        let choices = group(
            "div",
            "stage-choices",
            vec![list(director, Kind::Choice, slide)],
        );
        sheet(
            director,
            vec![text("p", "", Signal::derive(prompt)), choices],
        )
    };
    let my_turn = director.status.my_turn;
    let two_lines = move || overlay.read().places.prompt.h >= 36.0;
    let no_hints = move || {
        overlay.read().places.hint == Rect::default() || !director.session.allows(Liberty::Hints)
    };
    view! {
        <p class="stage-prompt" class:mine=my_turn class:wraps=two_lines prop:style=at(|places| places.prompt)>
            {prompt}
        </p>
        <div
            class="stage-twins repeats"
            role="toolbar"
            aria-label=move || overlay.read().twins_label
            on:pointerdown=move |event| {
                grip.begin(&event, move || slide.give_way());
                slide.begin(&event);
            }
            on:pointermove=move |event| if grip.go_on(&event) { slide.give_way() } else { slide.go_on(&event) }
            on:pointerup=move |event| {
                grip.end(&event);
                slide.end();
            }
            // Or else a quick swipe starts a fling, and the browser spends the next tap on stopping it.
            on:touchmove=move |event| if slide.has_moved() && event.cancelable() { event.prevent_default() }
            on:pointercancel=move |_| grip.cancel()
            on:contextmenu=|event| event.prevent_default()
            on:pointerover=move |event| grip.point(&event, true)
            on:pointerout=move |event| grip.point(&event, false)
            on:focusin=move |event| grip.point(&event, true)
            on:focusout=move |event| grip.point(&event, false)
        >
            {list(director, Kind::Twin, slide)}
        </div>
        <div class="stage-buttons" prop:style=at(|places| places.buttons)>
            {list(director, Kind::Button, slide)}
        </div>
        {when(move || !overlay.read().picker.is_empty(), picker)}
        <button
            type="button"
            class="stage-tool repeats"
            data-hint
            hidden=move || !director.session.can.act || director.session.seat.read().is_none() || no_hints() || director.may_skip()
            disabled=move || !my_turn.get()
            prop:style=at(|places| places.hint)
            aria-keyshortcuts="H"
            on:click=move |_| untrack(|| director.hint())
        >
            {icon(BULB)}
            {t("提示", "Hint").live()}
        </button>
        <button
            type="button"
            class="stage-tool"
            data-skip
            hidden=move || !director.may_skip()
            prop:style=at(|places| places.hint)
            aria-keyshortcuts="Escape"
            on:click=move |_| untrack(|| director.skip())
        >
            {icon(FORWARD)}
            {t("跳过", "Skip").live()}
        </button>
        {when(move || overlay.read().aside.is_some(), move || aside(director))}
    }
    .into_any()
}

fn list(director: Director, kind: Kind, slide: Slide) -> AnyView {
    let keys = move || {
        let overlay = director.overlay.read();
        kind.of(&overlay)
            .iter()
            .map(|control| control.key.clone())
            .collect::<Vec<_>>()
    };
    view! { <For each=keys key=Clone::clone children=move |key| control(director, kind, key, slide) /> }.into_any()
}

fn control(director: Director, kind: Kind, key: String, slide: Slide) -> AnyView {
    let name = key.clone();
    let control = Memo::new(move |last: Option<&Control>| {
        let overlay = director.overlay.read();
        let found = kind.of(&overlay).iter().find(|control| control.key == key);
        found.or(last).cloned().unwrap_or_default()
    });
    let is_twin = kind == Kind::Twin;
    let class = move || match control.read().tone {
        _ if is_twin => "stage-twin",
        Tone::Plain => "stage-button",
        Tone::Quiet => "stage-button quiet",
        Tone::Strong => "stage-button strong",
    };
    let effect = move || {
        // Picking a card ahead of one's turn is no part of a move yet.
        let in_turn = !is_twin || director.status.my_turn.get();
        control
            .read()
            .intent
            .as_ref()
            .filter(|_| in_turn)
            .map(|intent| match intent {
                Intent::Keep(..) => "keep",
                Intent::Act(_) => "act",
                Intent::Select(selection) if selection.is_empty() => "cancel",
                Intent::Select(_) | Intent::Toggle(_) | Intent::Draft { .. } => "select",
            })
    };
    let hinted = move || match &control.read().intent {
        Some(Intent::Act(action)) => director.hinted.read().as_ref() == Some(action),
        _ => false,
    };
    let press = move |event: web_sys::MouseEvent| {
        untrack(|| match control.get() {
            _ if is_twin && slide.caused(&event) => {}
            Control {
                intent: Some(intent),
                ..
            } => director.press(intent),
            Control {
                excuse: Some(excuse),
                ..
            } => toast(excuse.get().to_owned()),
            Control {
                readable: true,
                key,
                ..
            } => director.pointed.set(Some(key)),
            _ => {}
        });
    };
    let content = dynamic(move || {
        let control = control.read();
        let label = text(
            "span",
            if is_twin { "visually-hidden" } else { "" },
            control.label.clone(),
        );
        let faces = (!control.faces.is_empty()).then(|| faces_view(&control.faces));
        (label, faces).into_any()
    });
    // One that cannot be used is not `disabled`, so that it can still be read and keeps the focus.
    view! {
        <button
            type="button"
            class=class
            data-key=name
            data-move=effect
            data-hinted=hinted
            data-draggable=move || control.read().draggable
            aria-keyshortcuts=move || control.read().shortcut
            data-pending=move || control.read().pending
            aria-disabled=move || control.read().intent.is_none().then_some("true")
            aria-pressed=move || is_twin.then(|| if control.read().selected { "true" } else { "false" })
            tabindex=is_twin.then_some("-1")
            prop:style=move || if is_twin { placed(control.read().rect) } else { String::new() }
            on:click=press
        >
            {content}
        </button>
    }
    .into_any()
}

fn sheet(director: Director, children: Vec<AnyView>) -> AnyView {
    view! {
        <div class="stage-sheet-room" prop:style=move || placed(director.overlay.read().places.sheet)>
            {group("div", "stage-sheet", children)}
        </div>
    }
    .into_any()
}

fn aside(director: Director) -> AnyView {
    let (overlay, open) = (director.overlay, director.aside_open);
    let aside = Memo::new(move |_| overlay.read().aside.clone().unwrap_or_default());
    let count = move || match aside.read().items.len() {
        0 => "–".to_owned(),
        count => count.to_string(),
    };
    let content = move || {
        let aside = aside.get();
        let item = |(face, caption): (super::Face, String)| {
            group("li", "", vec![face.view(), caption.into_any()])
        };
        let items = group(
            "ul",
            "stage-items",
            aside.items.into_iter().map(item).collect(),
        );
        (text("p", "", aside.title), items).into_any()
    };
    view! {
        <button
            type="button"
            class="stage-tool"
            class:lit=move || !aside.read().items.is_empty()
            data-aside
            aria-expanded=move || if open.get() { "true" } else { "false" }
            prop:style=move || placed(overlay.read().places.aside)
            on:click=move |_| open.update(|open| *open = !*open)
        >
            <b>{count}</b>
            {move || aside.read().label}
        </button>
        {when(
            move || open.get() && overlay.read().picker.is_empty(),
            move || sheet(director, vec![dynamic(content)]),
        )}
    }
    .into_any()
}
