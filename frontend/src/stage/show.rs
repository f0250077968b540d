//! What a built-in game implements, over its own types, and the [`Scene`] that is made of that.

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::AnyView;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Game, Seat, View};
use paizhuo_shared::protocol::RoundHeader;

use super::wait::{Claiming, wait};
use super::{Beat, Chore, Control, Names, Picture, Scene, Selection, Setting, Tone, encoded};
use crate::platform::i18n::Text;

type ActionOf<S> = <<S as Show>::Game as Game>::Action;

pub(crate) type HandsLeft<G> = fn(&[View<G>], &Names) -> AnyView;

/// How a built-in game looks.
pub(crate) trait Show: 'static {
    type Game: Game;

    /// Whether predicted events are shown one by one, each with its beat, as confirmed ones are.
    /// Otherwise a prediction is drawn all at once.
    const PLAYS_AHEAD: bool = false;

    /// Whether cards of a [`super::Hand`] may be picked while others play, and stay picked.
    const PICKS_AHEAD: bool = false;

    /// Whether the game has claim windows. At a table with a beat the page then gives no forced
    /// answer: if those came at once, any pause would show that the player had a choice.
    const HAS_CLAIMS: bool = false;

    /// The words on the button for each of [`Game::asides`], in a game that has them. The stage
    /// puts those buttons after the game's own, on any seat's turn.
    const ASIDE_LABEL: Option<fn(&ActionOf<Self>) -> String> = None;

    /// The cards that were left, from every seat's last view, in a game whose ending does not show them.
    const HANDS_LEFT: Option<HandsLeft<Self::Game>> = None;

    /// `open` has every seat's view in a replay with all hands open, and is otherwise empty.
    fn compose(
        view: &View<Self::Game>,
        open: &[View<Self::Game>],
        setting: &Setting<'_>,
    ) -> Picture;

    /// `view` is as it is after the event.
    fn beat(view: &View<Self::Game>, event: &<Self::Game as Game>::Event, names: &Names) -> Beat;

    /// What the viewer would not see from an event alone, such as that it has outranked their claim.
    fn remark(
        _before: &View<Self::Game>,
        _event: &<Self::Game as Game>::Event,
        _names: &Names,
    ) -> Option<String> {
        None
    }

    /// What must be prepared for a round, once the view says so. No answer is given before it is done.
    fn chores(_view: &View<Self::Game>) -> Vec<Chore> {
        Vec::new()
    }

    /// An answer that the page gives by itself, because it is no decision at all.
    fn forced(view: &View<Self::Game>) -> Option<ActionOf<Self>>;

    /// The selection with which a control for this action is on screen. A hint makes it.
    fn select(view: &View<Self::Game>, action: &ActionOf<Self>) -> Selection;

    /// The answers that the hint button goes through. With none, it asks a bot.
    fn hints(_view: &View<Self::Game>) -> Vec<ActionOf<Self>> {
        Vec::new()
    }

    /// What the player most likely meant by sweeping these, or by tapping this one first.
    fn tidy(_view: &View<Self::Game>, swept: Selection) -> Selection {
        swept
    }

    /// The player's own action is on its way, for a game that remembers something of it.
    fn sent(_view: &View<Self::Game>, _action: &ActionOf<Self>) {}

    fn refusal(refusal: &<Self::Game as Game>::Refusal) -> Text;

    /// The itemised result, or nothing while the round goes on.
    fn breakdown(view: &View<Self::Game>, names: &Names) -> AnyView;
}

/// A round's first scene, or `None` if its config or its view cannot be read.
pub(crate) fn open_scene<S: Show>(
    round: &RoundHeader,
    seat: Option<Seat>,
    view: Option<&Json>,
) -> Option<Rc<dyn Scene>> {
    let config = Arc::new(S::Game::config(&round.rule.config_json).ok()?);
    let view = match view {
        Some(json) => View::from_json(config, seat, json).ok()?,
        None => View::blank(config, round.seats, seat),
    };
    Some(Rc::new(Typed::<S>::at(view)))
}

struct Typed<S: Show> {
    view: Rc<View<S::Game>>,
    /// The view before the event that led here.
    before: Rc<View<S::Game>>,
    open: Vec<View<S::Game>>,
}

impl<S: Show> Typed<S> {
    fn at(view: View<S::Game>) -> Self {
        let (view, open) = (Rc::new(view), Vec::new());
        let before = view.clone();
        Self { view, before, open }
    }
}

impl<S: Show> Scene for Typed<S> {
    fn after(&self, event: &Json) -> Option<Rc<dyn Scene>> {
        let event = event.parse().ok()?;
        let (mut view, open) = (self.view.clone(), self.open.clone());
        Rc::make_mut(&mut view).fold(&event);
        let before = self.view.clone();
        Some(Rc::new(Self { view, before, open }))
    }

    fn opened(&self, views: &[(Seat, Json)]) -> Rc<dyn Scene> {
        let view = self.view.clone();
        let read = |(seat, json): &(Seat, Json)| {
            View::from_json(view.config.clone(), Some(*seat), json).ok()
        };
        let open = views.iter().filter_map(read).collect();
        let before = self.before.clone();
        Rc::new(Self { view, before, open })
    }

    fn predict(&self, action: &Action) -> Vec<Json> {
        match (self.view.due(), action.decode()) {
            (Some(view), Ok(action)) if S::Game::check(view, &action).is_ok() => {
                S::Game::predict(view, &action)
                    .iter()
                    .map(Json::of)
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn plays_ahead(&self) -> bool {
        S::PLAYS_AHEAD
    }

    fn picks_ahead(&self) -> bool {
        S::PICKS_AHEAD
    }

    fn claims(&self) -> Option<fn(Claiming) -> AnyView> {
        S::HAS_CLAIMS.then_some(wait)
    }

    fn chores(&self) -> Vec<Chore> {
        S::chores(&self.view)
    }

    fn view(&self) -> Json {
        self.view.to_json()
    }

    fn is_due(&self) -> bool {
        self.view.due().is_some()
    }

    fn compose(&self, setting: &Setting<'_>) -> Picture {
        let mut picture = S::compose(&self.view, &self.open, setting);
        if let Some(label) = S::ASIDE_LABEL
            && let Some(view) = self.view.seated().filter(|_| setting.unhindered)
        {
            for aside in view.asides() {
                let action = encoded(&aside);
                let key = [&action.action_type, action.action_data.as_str()].concat();
                let button = Control::checked(&key, &label(&aside), Ok(action), Tone::Quiet);
                picture.overlay.buttons.push(button);
            }
        }
        picture
    }

    fn beat(&self, event: &Json, names: &Names) -> Beat {
        let beat = event.parse().map(|event| Beat {
            remark: S::remark(&self.before, &event, names),
            ..S::beat(&self.view, &event, names)
        });
        beat.unwrap_or_default()
    }

    fn forced(&self) -> Option<Action> {
        S::forced(&self.view).as_ref().map(encoded)
    }

    fn select(&self, action: &Action) -> Selection {
        let selection = action.decode().map(|action| S::select(&self.view, &action));
        selection.unwrap_or_default()
    }

    fn hints(&self) -> Vec<Action> {
        S::hints(&self.view).iter().map(encoded).collect()
    }

    fn tidy(&self, swept: Selection) -> Selection {
        S::tidy(&self.view, swept)
    }

    fn sent(&self, action: &Action) {
        if let Ok(action) = action.decode() {
            S::sent(&self.view, &action);
        }
    }

    fn refusal(&self, reason: &str) -> Option<Text> {
        Json::of(reason).parse().ok().as_ref().map(S::refusal)
    }

    fn breakdown(&self, names: &Names) -> AnyView {
        S::breakdown(&self.view, names)
    }

    fn hands_left(&self, names: &Names) -> Option<AnyView> {
        S::HANDS_LEFT.map(|hands| hands(&self.open, names))
    }
}

#[cfg(test)]
mod tests {
    use paizhuo_shared::engine::{
        ConfigError, Decision, Level, Nothing, Outcome, Rejection, Rng, SeatRange, SeatView, Timer,
    };
    use paizhuo_shared::games::doudizhu::{Action as Move, Refusal};

    use super::*;
    use crate::stage::scene::Past;
    use crate::stage::{Intent, Space};

    /// Nobody is ever on turn, and any seat may knock.
    struct Knocking;

    type Own<'a> = SeatView<'a, Knocking>;
    type Decided = Result<(), Rejection<Refusal>>;

    #[rustfmt::skip]
    impl Game for Knocking {
        const ID: &'static str = "knocking";
        const LOGIC_VERSION: u32 = 1;
        type Config = ();
        type Loadout = Nothing;
        type Carry = Nothing;
        type Public = Nothing;
        type Private = Nothing;
        type Secret = Nothing;
        type Action = Move;
        type Event = Nothing;
        type Refusal = Refusal;
        fn config(_: &Json) -> Result<(), ConfigError> { Ok(()) }
        fn seats(_: &()) -> SeatRange { SeatRange::exactly(2) }
        fn default_loadout(_: &()) -> Nothing { Nothing {} }
        fn blank(_: &(), _: u8) -> Nothing { Nothing {} }
        fn setup(_: &mut Decision<'_, Self>, _: &[Nothing], _: Option<&Nothing>) -> Decided { Ok(()) }
        fn owes(_: Own<'_>) -> bool { false }
        fn legal(_: Own<'_>) -> Vec<Move> { Vec::new() }
        fn asides(_: Own<'_>) -> Vec<Move> { vec![Move::Pass {}] }
        fn check(_: Own<'_>, _: &Move) -> Result<(), Refusal> { Ok(()) }
        fn decide(_: &mut Decision<'_, Self>, _: Seat, _: &Move) -> Decided { Ok(()) }
        fn evolve_public(_: &(), _: &mut Nothing, _: &Nothing) {}
        fn evolve_private(_: &(), _: &Nothing, _: Seat, _: &mut Nothing, _: &Nothing) {}
        fn predict(_: Own<'_>, _: &Move) -> Vec<Nothing> { Vec::new() }
        fn timer(_: &(), _: &Nothing) -> Timer { unreachable!("the page keeps no clock") }
        fn outcome(_: &(), _: &Nothing) -> Option<Outcome> { None }
        fn bot(_: Own<'_>, _: Level, _: &mut Rng) -> Option<Move> { None }
        fn timeout(_: Own<'_>, _: &mut Rng) -> Option<Move> { None }
    }

    #[rustfmt::skip]
    impl Show for Knocking {
        type Game = Self;
        const ASIDE_LABEL: Option<fn(&Move) -> String> = Some(|_| "Knock".to_owned());
        fn compose(_: &View<Self>, _: &[View<Self>], _: &Setting<'_>) -> Picture { Picture::default() }
        fn beat(_: &View<Self>, _: &Nothing, _: &Names) -> Beat { Beat::default() }
        fn forced(_: &View<Self>) -> Option<Move> { None }
        fn select(_: &View<Self>, _: &Move) -> Selection { Vec::new() }
        fn refusal(_: &Refusal) -> Text { unreachable!("nothing is refused") }
        fn breakdown(_: &View<Self>, _: &Names) -> AnyView { unreachable!("it never ends") }
    }

    fn offered(seat: Option<Seat>, unhindered: bool) -> Vec<Option<Intent>> {
        let scene = Typed::<Knocking>::at(View::blank(Arc::new(()), 2, seat));
        assert!(!scene.is_due());
        let picture = scene.compose(&Setting {
            space: Space::of(390.0, 790.0),
            names: &Names::default(),
            interactive: false,
            unhindered,
            picking: false,
            selection: &[],
            draft: &[],
            drag: None,
            pointed: None,
            past: Past(&[], &[]),
            ended: false,
            pending: None,
            progress: &[],
            beat: false,
            large_print: false,
        });
        let buttons = picture.overlay.buttons.into_iter();
        buttons.map(|button| button.intent).collect()
    }

    #[test]
    fn an_aside_is_offered_to_a_seat_that_is_not_on_turn() {
        let knock = Intent::Act(Action::encode(&Move::Pass {}));
        assert_eq!(offered(Some(Seat(1)), true), [Some(knock)]);
        assert_eq!(offered(Some(Seat(1)), false), []);
        assert_eq!(offered(None, true), []);
    }
}
