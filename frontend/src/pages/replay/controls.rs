//! A replay's controls: scrub, step, play, speed, and whose view is shown.

use gloo_timers::callback::Timeout;
use leptos::ev;
use leptos::prelude::*;
use paizhuo_shared::engine::Seat;

use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t, tf};
use crate::session::Playback;
use crate::widgets::{Icon, button, dynamic, group, icon, icon_button, text, words};

const EYE: Icon = Icon("M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9a3 3 0 100 6 3 3 0 000-6");
/// Each label, with how many milliseconds a moment stays on screen.
const SPEEDS: [(&str, u32); 4] = [("1×", 1200), ("2×", 600), ("4×", 300), ("½×", 2400)];

/// `names` are by seat.
pub(super) fn controls(playback: Playback, names: Vec<Signal<String>>) -> AnyView {
    let Playback { moment, last, .. } = playback;
    let playing = RwSignal::new(false);
    let speed = RwSignal::new(0);
    let pace = move || SPEEDS[speed.get() % SPEEDS.len()];
    let go = move |to: usize| {
        playing.set(false);
        moment.set(to.min(last));
    };
    let step = move |by: isize| go(moment.get_untracked().saturating_add_signed(by));
    let toggle = move || {
        let at = moment.get_untracked();
        if !playing.get_untracked() {
            moment.set(if at == last { 0 } else { at + 1 });
        }
        playing.update(|playing| *playing = !*playing);
    };
    // The effect holds its timer until it runs again, so any other move cancels it.
    effect(move |_: Option<Option<Timeout>>| {
        let next = moment.get() + 1;
        if playing.get() && next > last {
            playing.set(false);
        }
        (playing.get() && next <= last)
            .then(|| Timeout::new(pace().1, move || _ = moment.try_set(next)))
    });
    let keys = window_event_listener(ev::keydown, move |event| {
        let target: web_sys::Element = event_target(&event);
        let taken = matches!(target.closest("input, select, [role=dialog]"), Ok(Some(_)));
        match event.key().as_str() {
            _ if taken || event.default_prevented() || event.alt_key() || event.meta_key() => {}
            "ArrowLeft" => step(-1),
            "ArrowRight" => step(1),
            "Home" => go(0),
            "End" => go(last),
            " " if target.tag_name() == "BODY" => toggle(),
            _ => {}
        }
    });
    on_cleanup(move || keys.remove());

    let scrubber = view! {
        <input type="range" min="0" max=last.to_string() aria-label=t("进度", "Position").live()
            prop:value=move || moment.get().to_string()
            on:input=move |event| go(event_target_value(&event).parse().unwrap_or(0)) />
    };
    let count = words(move || format!("{} / {last}", moment.get()));
    let play_face = dynamic(move || {
        let (picture, label) = if playing.get() {
            (Icon::PAUSE, t("暂停", "Pause"))
        } else {
            (Icon::PLAY, t("播放", "Play"))
        };
        vec![icon(picture), text("span", "visually-hidden", label)].into_any()
    });
    let play = view! { <button type="button" class="button primary" on:click=move |_| toggle()>{play_face}</button> };
    let faster = move || speed.update(|speed| *speed = (*speed + 1) % SPEEDS.len());
    let speed_label = words(move || tf!("速度 {}", "Speed {}", pace().0));
    let steps = vec![
        icon_button(
            "button wordless",
            Icon::BACK,
            t("上一步", "Step back"),
            move || step(-1),
        ),
        play.into_any(),
        icon_button(
            "button wordless",
            Icon::NEXT,
            t("下一步", "Step forward"),
            move || step(1),
        ),
        button("button replay-speed", speed_label, faster),
    ];
    let rows = vec![
        group(
            "div",
            "replay-scrub",
            vec![scrubber.into_any(), text("span", "soft small", count)],
        ),
        group("div", "replay-steps repeats", steps),
        viewpoint(playback, names),
    ];
    group("div", "replay-controls", rows)
}

/// Chooses whose view is shown. A spectator's is among them if it has a name.
pub(super) fn viewer(
    Playback { viewpoint, .. }: Playback,
    names: Vec<Signal<String>>,
    spectator: Option<Text>,
) -> AnyView {
    let seats = (0..).map(|seat| Some(Seat(seat))).zip(names);
    let options = seats
        .chain(spectator.map(|name| (None, name.into())))
        .map(|(seat, name)| {
            let value = seat.map(|seat: Seat| seat.to_string()).unwrap_or_default();
            let first = viewpoint.get_untracked().seat == seat;
            view! { <option value=value selected=first>{name}</option> }.into_any()
        });
    let options: Vec<_> = options.collect();
    let choose = move |event: ev::Event| {
        let seat = event_target_value(&event).parse().ok().map(Seat);
        viewpoint.update(|viewpoint| viewpoint.seat = seat);
    };
    view! { <select class="input" aria-label=t("视角", "Seen by").live() on:change=choose>{options}</select> }
        .into_any()
}

fn viewpoint(playback: Playback, names: Vec<Signal<String>>) -> AnyView {
    let viewpoint = playback.viewpoint;
    let toggle = move |_| viewpoint.update(|viewpoint| viewpoint.open = !viewpoint.open);
    let pressed = move || {
        if viewpoint.get().open {
            "true"
        } else {
            "false"
        }
    };
    view! {
        <div class="replay-viewpoint">
            {viewer(playback, names, Some(t("观众", "Spectator")))}
            <button type="button" class="button" aria-pressed=pressed on:click=toggle>
                {icon(EYE)} {text("span", "", t("明牌", "All hands"))}
            </button>
        </div>
    }
    .into_any()
}
