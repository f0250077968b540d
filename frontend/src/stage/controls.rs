//! Everything on the stage that can be pressed: twins, buttons, the picker, the hint and the aside.

use leptos::ev;
use leptos::prelude::*;
use paizhuo_shared::protocol::Liberty;

use super::director::Director;
use super::drag::Grip;
use super::pointer::Slide;
use super::{Control, Intent, Overlay, Places, Rect, Tone, faces_view, placed};
use crate::platform::i18n::{Text, t};
use crate::platform::toast::toast;
use crate::widgets::{
    Element, Icon, dynamic, element, group, icon, nothing, several, text, when, words,
};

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
        let choices = list(
            element("div", "stage-choices"),
            director,
            Kind::Choice,
            slide,
        );
        sheet(director, vec![text("p", "", words(prompt)), choices])
    };
    let my_turn = director.status.my_turn;
    let two_lines = move || overlay.read().places.prompt.h >= 36.0;
    let no_hints = move || {
        overlay.read().places.hint == Rect::default() || !director.session.allows(Liberty::Hints)
    };
    let prompt = element("p", "stage-prompt")
        .class_while("mine", move || my_turn.get())
        .class_while("wraps", two_lines)
        .live_style(at(|places| places.prompt))
        .saying(words(prompt));
    let buttons = element("div", "stage-buttons").live_style(at(|places| places.buttons));
    let buttons = list(buttons, director, Kind::Button, slide);
    let tool = |class, mark, key| {
        element("button", class)
            .attr("type", "button")
            .attr(mark, "")
            .attr("aria-keyshortcuts", key)
            .live_style(at(|places| places.hint))
    };
    let face = |picture, label: Text| vec![icon(picture), Signal::<String>::from(label).into_any()];
    let is_seated = move || director.session.can.act && director.session.seat.read().is_some();
    let hint = tool("stage-tool repeats", "data-hint", "H")
        .flag("hidden", move || {
            !is_seated() || no_hints() || director.may_skip()
        })
        .flag("disabled", move || !my_turn.get())
        .on(ev::click, move |_| untrack(|| director.hint()))
        .holding(face(BULB, t("提示", "Hint")));
    let skip = tool("stage-tool", "data-skip", "Escape")
        .flag("hidden", move || !director.may_skip())
        .on(ev::click, move |_| untrack(|| director.skip()))
        .holding(face(FORWARD, t("跳过", "Skip")));
    several(vec![
        prompt,
        twins(director, slide, grip),
        buttons,
        when(move || !overlay.read().picker.is_empty(), picker),
        hint,
        skip,
        when(
            move || overlay.read().aside.is_some(),
            move || aside(director),
        ),
    ])
}

fn twins(director: Director, slide: Slide, grip: Grip) -> AnyView {
    let twins = element("div", "stage-twins repeats")
        .attr("role", "toolbar")
        .live("aria-label", move || {
            Some(director.overlay.read().twins_label)
        })
        .on(ev::pointerdown, move |event| {
            grip.begin(&event, move || slide.give_way());
            slide.begin(&event);
        })
        .on(ev::pointermove, move |event| match grip.go_on(&event) {
            true => slide.give_way(),
            false => slide.go_on(&event),
        })
        .on(ev::pointerup, move |event| {
            grip.end(&event);
            slide.end();
        })
        // Or else a quick swipe starts a fling, and the browser spends the next tap on stopping it.
        .on(ev::touchmove, move |event| {
            if slide.has_moved() && event.cancelable() {
                event.prevent_default();
            }
        })
        .on(ev::pointercancel, move |_| grip.cancel())
        .on(ev::contextmenu, |event| event.prevent_default())
        .on(ev::pointerover, move |event| grip.point(&event, true))
        .on(ev::pointerout, move |event| grip.point(&event, false))
        .on(ev::focusin, move |event| grip.point(&event, true))
        .on(ev::focusout, move |event| grip.point(&event, false));
    list(twins, director, Kind::Twin, slide)
}

fn list(parent: Element, director: Director, kind: Kind, slide: Slide) -> AnyView {
    let keys = move || {
        let overlay = director.overlay.read();
        kind.of(&overlay)
            .iter()
            .map(|control| control.key.clone())
            .collect::<Vec<_>>()
    };
    parent.listing(keys, String::clone, move |key| {
        control(director, kind, key, slide)
    })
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
    let kind_of_move = move || {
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
        several(vec![label, faces.unwrap_or_else(nothing)])
    });
    // One that cannot be used is not `disabled`, so that it can still be read and keeps the focus.
    let disabled = move || control.read().intent.is_none().then_some("true");
    let button = element("button", "")
        .attr("type", "button")
        .live("class", move || Some(class()))
        .attr("data-key", &name)
        .live("data-move", kind_of_move)
        .flag("data-hinted", hinted)
        .flag("data-draggable", move || control.read().draggable)
        .live("aria-keyshortcuts", move || control.read().shortcut)
        .flag("data-pending", move || control.read().pending)
        .live("aria-disabled", disabled)
        .on(ev::click, press);
    let button = match is_twin {
        true => button
            .state("aria-pressed", move || control.read().selected)
            .attr("tabindex", "-1")
            .live_style(move || placed(control.read().rect)),
        false => button,
    };
    button.holding(vec![content])
}

fn sheet(director: Director, children: Vec<AnyView>) -> AnyView {
    element("div", "stage-sheet-room")
        .live_style(move || placed(director.overlay.read().places.sheet))
        .holding(vec![group("div", "stage-sheet", children)])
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
            group(
                "li",
                "",
                vec![face.view(), Signal::<String>::from(caption).into_any()],
            )
        };
        let items = group(
            "ul",
            "stage-items",
            aside.items.into_iter().map(item).collect(),
        );
        several(vec![text("p", "", aside.title), items])
    };
    let label = words(move || aside.read().label.to_owned());
    let button = element("button", "stage-tool")
        .attr("type", "button")
        .class_while("lit", move || !aside.read().items.is_empty())
        .attr("data-aside", "")
        .state("aria-expanded", move || open.get())
        .live_style(move || placed(overlay.read().places.aside))
        .on(ev::click, move |_| open.set(!open.get_untracked()))
        .holding(vec![text("b", "", words(count)), label.into_any()]);
    let sheet = when(
        move || open.get() && overlay.read().picker.is_empty(),
        move || sheet(director, vec![dynamic(content)]),
    );
    several(vec![button, sheet])
}
