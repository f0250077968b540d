//! The hard bot. It tries its likeliest plays in sampled deals, which normal bots play out.
//! In those, each wild is from the start the rank that suits its hand best.

use paizhuo_engine::{Rng, Seat};
use paizhuo_pieces::cards::Counts;
use paizhuo_pieces::playouts::{Playout, best_choice};

use super::normal::Table;
use crate::plan::{Answer, Planner, burden};
use crate::{Card, Play, View};

/// Turns that are played out for one decision. The conformance suite asks for thousands of those.
const BUDGET: u32 = if cfg!(test) { 240 } else { 24_000 };
const MOST_CHOICES: usize = 9;
/// What a win counts for, beside one for each bomb. Winning matters more than the stake.
const WIN: i64 = 4;

/// `None` is a pass.
pub(super) fn play(view: View<'_>, table: Table<'_>, rng: &mut Rng) -> Option<Play> {
    let (choices, planner) = (choices(&table), table.planner);
    let start = Table {
        hand: planner.resolve(table.hand),
        planner: Planner {
            wild: None,
            ..planner
        },
        ..table
    };
    let best = best_choice(
        choices.len(),
        BUDGET,
        || deal(view, rng).map(|hand| planner.resolve(hand)),
        |hands, choice| play_out(start, *hands, choices[choice]),
    );
    choices[best].map(|answer| answer.play)
}

/// The normal bot's choice, a pass, and then the plays that leave the lightest hands.
fn choices(table: &Table<'_>) -> Vec<Option<Answer>> {
    let planner = table.planner;
    let mut answers = planner.answers(table.hand, table.standing_pattern());
    answers.sort_by_cached_key(|answer| burden(&planner.splits.of(answer.rest).plays));
    let pass = table.standing.map(|_| None);
    let others = pass.into_iter().chain(answers.into_iter().map(Some));
    let usual = (table.choose()).and_then(|play| planner.answer(table.hand, play));
    let others = others.filter(|choice| *choice != usual);
    std::iter::once(usual)
        .chain(others)
        .take(MOST_CHOICES)
        .collect()
}

/// The other seats' hands, as they could be. The landlord has what it has not played of the cards
/// that it showed.
fn deal(view: View<'_>, rng: &mut Rng) -> [Counts; 3] {
    let public = view.public;
    let unseen = public.unseen(view.private.hand);
    let shown = public.open_hand.unwrap_or(public.kitty);
    let known = shown.without(shown.without(unseen));
    let mut cards: Vec<Card> = unseen.without(known).iter().collect();
    rng.shuffle(&mut cards);
    let mut cards = cards.into_iter();
    [0, 1, 2].map(Seat).map(|seat| {
        if seat.0 == view.seat.0 % public.size() {
            return Counts::NONE;
        }
        let shown = if public.landlord == Some(seat) {
            known.counts()
        } else {
            Counts::NONE
        };
        let hidden = public.seat(seat).held.saturating_sub(shown.total());
        let hidden = cards.by_ref().take(hidden.into());
        hidden.fold(shown, |hand, card| hand + Counts::of(card.rank(), 1))
    })
}

fn play_out(start: Table<'_>, mut hands: [Counts; 3], first: Option<Answer>) -> Playout {
    let place_of = |seat: Seat| usize::from(seat.0 % start.seats);
    hands[place_of(start.seat)] = first.map_or(start.hand, |it| it.rest + it.play.cards);
    let (mut table, mut choice) = (start, first.map(|answer| answer.play));
    let (mut stake, mut work) = (WIN, 0);
    loop {
        work += 1;
        let place = place_of(table.seat);
        if let Some(play) = choice {
            hands[place] = hands[place] - play.cards;
            stake += i64::from(play.pattern.kind.explodes());
            table.standing = Some((table.seat, play));
        }
        if hands[place].total() <= table.spare(table.seat) || table.standing.is_none() {
            let score = if start.is_partner(table.seat) {
                stake
            } else {
                -stake
            };
            return Playout { score, work };
        }
        let seat = table.seat.next(start.seats);
        let own = hands[place_of(seat)];
        table = Table {
            seat,
            held: hands.map(Counts::total),
            hand: own,
            unseen: hands[0] + hands[1] + hands[2] - own,
            standing: (table.standing).filter(|(by, _)| place_of(*by) != place_of(seat)),
            ..table
        };
        choice = table.choose();
    }
}
