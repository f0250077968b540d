//! The generic table, which shows any game that is a logic file from the views that the server sends.

mod choices;
mod faces;
mod layout;
mod sight;
mod zones;

use std::rc::Rc;

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::script::{Event, GAME};
use paizhuo_shared::engine::{Action, Localised, Seat};
use paizhuo_shared::protocol::RoundHeader;

use self::sight::{Sight, sentences};
use super::presentation::Presentation;
use crate::platform::i18n::{Text, t};
use crate::platform::part::Part;
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names, Picture, Scene, Selection, Setting, Turning};
use crate::widgets::{dynamic, group, text};

pub(super) const PRESENTATION: Presentation = Presentation {
    game: GAME,
    scene: Part::new("script", scene),
    turning: Turning::Clockwise,
    house_rules: &[],
    guide: None,
    loadout: None,
};

/// How many milliseconds a move is given, and each line that tells of it besides.
const MOVE_TIME: f64 = 300.0;
const LINE_TIME: f64 = 350.0;

fn scene(round: &RoundHeader, seat: Option<Seat>, view: Option<&Json>) -> Option<Rc<dyn Scene>> {
    let view = view.cloned().unwrap_or_else(Json::empty_object);
    let now = Rc::<Sight>::new(view.parse().ok()?);
    Some(Rc::new(Scripted {
        seats: round.seats,
        seat,
        view,
        before: now.clone(),
        now,
        open: Vec::new(),
    }))
}

#[derive(Clone)]
struct Scripted {
    seats: u8,
    seat: Option<Seat>,
    view: Json,
    now: Rc<Sight>,
    /// The view before this one, from which it follows what has moved.
    before: Rc<Sight>,
    /// In a replay with all hands open, each seat's own view.
    open: Vec<(Seat, Rc<Sight>)>,
}

impl Scene for Scripted {
    fn after(&self, event: &Json) -> Option<Rc<dyn Scene>> {
        let Event::View(view) = event.parse().ok()? else {
            return None;
        };
        Some(Rc::new(Self {
            now: Rc::new(view.parse().ok()?),
            before: self.now.clone(),
            view,
            ..self.clone()
        }))
    }

    fn opened(&self, views: &[(Seat, Json)]) -> Rc<dyn Scene> {
        let read = |(seat, view): &(Seat, Json)| Some((*seat, Rc::new(view.parse().ok()?)));
        let open = views.iter().filter_map(read).collect();
        Rc::new(Self {
            open,
            ..self.clone()
        })
    }

    fn predict(&self, _action: &Action) -> Vec<Json> {
        Vec::new()
    }

    fn view(&self) -> Json {
        self.view.clone()
    }

    fn is_due(&self) -> bool {
        !self.now.legal().is_empty()
    }

    fn compose(&self, setting: &Setting<'_>) -> Picture {
        let offer = choices::Offer::new(&self.now, setting);
        let mut picture = zones::compose(self, &offer, setting);
        offer.compose(&mut picture.overlay, setting);
        picture
    }

    fn beat(&self, _event: &Json, names: &Names) -> Beat {
        let news = self.now.news_since(&self.before);
        let dealt = self.before.zones().is_empty();
        let beat = Beat {
            line: (!news.is_empty()).then(|| sentences(news, names)),
            sound: Some(if dealt { Sound::Deal } else { Sound::Place }),
            hold: MOVE_TIME + LINE_TIME * news.len().min(3) as f64,
            ..Beat::default()
        };
        match news.iter().find_map(|line| line.deed(names)) {
            Some((seat, words)) => {
                let seat = Some(seat);
                Beat { seat, ..beat }.said(Localised::new(&words, &words))
            }
            None => beat,
        }
    }

    fn forced(&self) -> Option<Action> {
        None
    }

    fn select(&self, _action: &Action) -> Selection {
        Vec::new()
    }

    fn refusal(&self, reason: &str) -> Option<Text> {
        match reason {
            "not_listed" => Some(t("现在不能这样走。", "That move is not allowed now.")),
            "script_failed" => Some(t(
                "游戏脚本在这一步出错了，请换一种走法。",
                "The game's script failed on that move. Try another.",
            )),
            _ => None,
        }
    }

    /// How the round ended, and each seat's note with the cards that it was left holding.
    fn breakdown(&self, names: &Names) -> AnyView {
        let (sight, seats, names) = (Sight::clone(&self.now), self.seats, names.clone());
        dynamic(move || {
            let mut lines = vec![text("p", "", sentences(sight.latest(), &names))];
            lines.extend(Seat::all(seats).filter_map(|seat| {
                let note = sight.note(seat)?.show(&names);
                let held = sight
                    .zones_of(Some(seat))
                    .next()
                    .into_iter()
                    .flat_map(|zone| zone.faces());
                let faces = held.map(|card| faces::face(card, &names).view());
                let caption = text("span", "grow", format!("{} · {note}", names.of(seat)));
                Some(group(
                    "p",
                    "script-holding",
                    [caption].into_iter().chain(faces).collect(),
                ))
            }));
            group("div", "breakdown", lines)
        })
    }
}
