//! All that a round's events add up to, and the events that lead from one position to the next.

use paizhuo_engine::script::{Event, FACTS, Facts, LAST_LEGAL, LEGAL, Seen, Window, patch};
use paizhuo_engine::{Action, Addressed, Audience, Json, Round, Seat};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::diff::diff;
use crate::realm::RESULT_BYTES;
use crate::script::Position;
use crate::shapes;

pub(crate) type Events = Vec<Addressed<Json>>;

/// Views are kept as text, which takes a tenth of the room.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Folded {
    pub(crate) state: Json,
    /// How many actions each seat has taken.
    pub(crate) taken: Vec<u32>,
    /// How many times the table has moved: for the deal, and at the end of each window.
    pub(crate) closed: u32,
    pub(crate) window: Option<Window>,
    /// By seat, in the open window.
    pub(crate) answers: Vec<Option<Action>>,
    pub(crate) carry: Json,
    spectator: Told,
    seats: Vec<Told>,
    /// Of all the events, which a record holds.
    pub(crate) bytes: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Told {
    view: Json,
    owes: bool,
}

/// The state of a round of a logic file, for its author.
pub fn state_of(round: &Round) -> Json {
    #[derive(Deserialize)]
    struct Holding<T> {
        state: T,
    }
    let saved = round.snapshot().parse::<Holding<Holding<Json>>>();
    saved.map_or_else(|_| Json::null(), |saved| saved.state.state)
}

fn addressed(to: Audience, event: &Event) -> Addressed<Json> {
    let event = Json::canonical(event);
    Addressed { event, to }
}

fn alone(viewer: Option<Seat>) -> Audience {
    viewer.map_or(Audience::Spectators, |seat| Audience::of([seat]))
}

impl Folded {
    pub(crate) fn new(seats: u8) -> Self {
        let blank = Told {
            view: Json::empty_object(),
            owes: false,
        };
        Self {
            state: Json::null(),
            taken: vec![0; seats.into()],
            closed: 0,
            window: None,
            answers: vec![None; seats.into()],
            carry: Json::null(),
            seats: vec![blank.clone(); seats.into()],
            spectator: blank,
            bytes: 0,
        }
    }

    pub(crate) fn seats(&self) -> u8 {
        self.seats.len() as u8
    }

    fn viewers(&self) -> impl Iterator<Item = Option<Seat>> + use<> {
        [None].into_iter().chain(Seat::all(self.seats()).map(Some))
    }

    pub(crate) fn view(&self, viewer: Option<Seat>) -> &Json {
        let own = viewer.and_then(|seat| self.seats.get(seat.index()));
        &own.unwrap_or(&self.spectator).view
    }

    pub(crate) fn seen(&self, viewer: Option<Seat>) -> Seen {
        Seen::of(self.view(viewer)).unwrap_or_default()
    }

    pub(crate) fn owes(&self, seat: Seat) -> bool {
        self.seats.get(seat.index()).is_some_and(|told| told.owes)
    }

    fn keep(&mut self, viewer: Option<Seat>, seen: &Seen) {
        let told = Told {
            view: seen.view(),
            owes: !seen.listed().is_empty(),
        };
        if let Some(own) = viewer.and_then(|seat| self.seats.get_mut(seat.index())) {
            *own = told;
            return;
        }
        self.spectator = told;
        let facts = seen.fields().get(FACTS).unwrap_or(&Value::Null);
        self.window = Window::deserialize(&facts["window"]).ok();
        if let Some(state) = facts.get("state") {
            self.state = Json::of(state);
        }
    }

    pub(crate) fn fold(&mut self, Addressed { event, to }: &Addressed<Json>) -> Result<(), String> {
        self.bytes += event.as_str().len() as u64;
        let event = event.parse().map_err(|error| error.to_string())?;
        for viewer in self.viewers().filter(|viewer| to.includes(*viewer)) {
            let mut seen = self.seen(viewer);
            seen.fold(&event)?;
            self.keep(viewer, &seen);
        }
        match event {
            Event::State { state, taken } => (self.state, self.taken) = (state, taken),
            Event::Moved { by, change, carry } => {
                if let Some(change) = change {
                    let change = change.parse().map_err(|error| error.to_string())?;
                    let state = patch::apply(shapes::value(&self.state)?, &change, RESULT_BYTES)?;
                    self.state = Json::of(&state);
                }
                self.moved(by, carry);
            }
            Event::Answered { by, action } => {
                self.count(Some(by));
                if let Some(answer) = self.answers.get_mut(by.index()) {
                    *answer = Some(action);
                }
            }
            Event::Change(_) | Event::Legal(_) | Event::View(_) => {}
        }
        Ok(())
    }

    fn moved(&mut self, by: Option<Seat>, carry: Option<Json>) {
        self.count(by);
        self.answers.fill(None);
        self.carry = carry.unwrap_or_else(Json::null);
    }

    fn count(&mut self, by: Option<Seat>) {
        let taken = by.and_then(|seat| self.taken.get_mut(seat.index()));
        let count = taken.unwrap_or(&mut self.closed);
        *count = count.saturating_add(1);
    }

    fn emit(&mut self, events: Events) -> Result<Events, String> {
        events.iter().try_for_each(|event| self.fold(event))?;
        Ok(events)
    }

    /// Seals a seat's answer. Only that seat is told anything.
    pub(crate) fn answer(&mut self, by: Seat, action: Action) -> Result<Events, String> {
        self.emit(vec![
            addressed(Audience::of([by]), &Event::Legal(Json::null())),
            addressed(Audience::NOBODY, &Event::Answered { by, action }),
        ])
    }

    /// Tells each viewer what has changed for them. `facts` are those that hold in any position.
    pub(crate) fn move_to(
        &mut self,
        position: Position,
        by: Option<Seat>,
        mut facts: Facts,
        open: bool,
    ) -> Result<Events, String> {
        let due = Seat::all(self.seats()).zip(&position.seats);
        let due = due.filter(|(_, (legal, _))| !legal.is_empty());
        let due = Value::from_iter(due.map(|(seat, _)| seat.0));
        facts.window = position.window;
        let mut facts = serde_json::to_value(facts).map_err(|error| error.to_string())?;
        let mut change = None;
        match open {
            true => facts["state"] = position.state,
            false => {
                change = diff(&shapes::value(&self.state)?, &position.state);
                self.state = Json::of(&position.state);
            }
        }

        let (mut events, mut changes) = (Vec::new(), Vec::<(Json, Vec<Option<Seat>>)>::new());
        let spectator = [(Vec::new(), position.spectator)].into_iter();
        for (viewer, (legal, mut view)) in self.viewers().zip(spectator.chain(position.seats)) {
            match position.window {
                // Who is asked in a window is a secret, whatever the script says.
                Some(window) => view["turn"] = Value::from_iter(window.lead.map(|seat| seat.0)),
                None if open && view["turn"].is_null() => view["turn"] = due.clone(),
                None => {}
            }
            view[FACTS] = facts.clone();
            let mut seen = self.seen(viewer);
            let listed = viewer
                .and_then(|_| relisted(&seen, legal))
                .map(Event::Legal);
            listed.iter().try_for_each(|event| seen.fold(event))?;
            let changed = seen.renew(view, diff).as_ref().map(Json::canonical);
            self.keep(viewer, &seen);
            events.extend(listed.map(|event| addressed(alone(viewer), &event)));
            match changes
                .iter_mut()
                .find(|(same, _)| Some(same) == changed.as_ref())
            {
                Some((_, viewers)) => viewers.push(viewer),
                None => changes.extend(changed.map(|change| (change, vec![viewer]))),
            }
        }
        for (change, viewers) in changes {
            let told = self.audiences(&viewers).into_iter();
            events.extend(told.map(|to| addressed(to, &Event::Change(change.clone()))));
        }
        let carry = position.carry.as_ref().map(Json::canonical);
        self.moved(by, carry.clone());
        let change = change.as_ref().map(Json::of);
        events.push(addressed(
            Audience::NOBODY,
            &Event::Moved { by, change, carry },
        ));
        let sizes = events.iter().map(|it| it.event.as_str().len() as u64);
        self.bytes += sizes.sum::<u64>();
        Ok(events)
    }

    fn audiences(&self, viewers: &[Option<Seat>]) -> Vec<Audience> {
        if viewers.len() > self.seats.len() {
            return vec![Audience::Everyone];
        }
        let seats = Audience::of(viewers.iter().flatten().copied());
        let spectators = viewers.contains(&None).then_some(Audience::Spectators);
        let seats = Some(seats).filter(|seats| *seats != Audience::NOBODY);
        spectators.into_iter().chain(seats).collect()
    }

    /// As logic version 1 does it, with whole views and a whole state. Its records must still verify.
    pub(crate) fn replace_with(
        &mut self,
        position: Position,
        by: Option<Seat>,
    ) -> Result<Events, String> {
        let seated = position.seats.into_iter().map(|(legal, mut view)| {
            view[LEGAL] = legal.into();
            view
        });
        let views = [position.spectator].into_iter().chain(seated);
        let views = self.viewers().zip(views.map(|view| Json::canonical(&view)));
        let changed = views.filter(|(viewer, view)| Json::canonical(self.view(*viewer)) != *view);
        let told = changed.map(|(viewer, view)| addressed(alone(viewer), &Event::View(view)));
        let counts = Seat::all(self.seats()).zip(&self.taken);
        let state = Event::State {
            state: Json::of(&position.state),
            taken: Vec::from_iter(counts.map(|(seat, count)| count + u32::from(Some(seat) == by))),
        };
        let events = told.chain([addressed(Audience::NOBODY, &state)]).collect();
        self.emit(events)
    }
}

/// The `legal` event that gives a seat these choices, unless it has them.
fn relisted(seen: &Seen, legal: Vec<Value>) -> Option<Json> {
    let fields = seen.fields();
    if fields.contains_key(LEGAL) && seen.listed() == legal {
        return None;
    }
    if legal.is_empty() {
        return Some(Json::null());
    }
    let none = Value::Array(Vec::new());
    let last = fields
        .get(LAST_LEGAL)
        .or(fields.get(LEGAL))
        .unwrap_or(&none);
    Some(Json::canonical(
        &diff(last, &legal.into()).unwrap_or_else(|| none.clone()),
    ))
}
