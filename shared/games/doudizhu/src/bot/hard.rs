//! The hard bot. It tries its likeliest plays in sampled deals, which normal bots play out.

use paizhuo_engine::{Rng, Seat};
use paizhuo_pieces::cards::Counts;
use paizhuo_pieces::playouts::{Playout, best_choice};

use super::View;
use super::normal::{Table, burden};
use crate::hint::answers;
use crate::pattern::{Play, RANKING, Splits};
use crate::{Card, SEATS};

/// Turns that are played out for one decision.
const BUDGET: u32 = 24_000;
const MOST_CHOICES: usize = 9;
/// What a win counts for, beside one for each bomb. Winning matters more than the stake.
const WIN: i64 = 4;

/// `None` is a pass.
pub(super) fn play(view: View<'_>, rng: &mut Rng) -> Option<Counts> {
    let splits = Splits::new(RANKING);
    let table = Table::of(view, &splits);
    let choices = choices(&table);
    let best = best_choice(
        choices.len(),
        BUDGET,
        || deal(view, rng),
        |hands, choice| play_out(table, *hands, choices[choice]),
    );
    choices[best].map(|play| play.cards)
}

/// The normal bot's choice, a pass, and then the plays that leave the lightest hands.
fn choices(table: &Table<'_>) -> Vec<Option<Play>> {
    let standing = table.standing.map(|(_, play)| play.pattern);
    let mut plays = answers(table.hand, standing, table.splits);
    plays.sort_by_cached_key(|(play, _)| burden(&table.splits.of(table.hand - play.cards).plays));
    let pass = standing.map(|_| None);
    let others = pass
        .into_iter()
        .chain(plays.into_iter().map(|(play, _)| Some(play)));
    let usual = table.choose();
    let others = others.filter(|choice| *choice != usual);
    std::iter::once(usual)
        .chain(others)
        .take(MOST_CHOICES)
        .collect()
}

/// Everybody's hand, as it could be. The landlord has what it has not played of the kitty.
fn deal(view: View<'_>, rng: &mut Rng) -> [Counts; 3] {
    let public = view.public;
    let unseen = public.unseen(view.private.hand);
    let known = public.kitty.without(public.kitty.without(unseen));
    let mut cards: Vec<Card> = unseen.without(known).iter().collect();
    rng.shuffle(&mut cards);
    let mut cards = cards.into_iter();
    [0, 1, 2].map(Seat).map(|seat| {
        if seat.0 == view.seat.0 % SEATS {
            return view.private.hand.counts();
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

fn play_out(start: Table<'_>, mut hands: [Counts; 3], first: Option<Play>) -> Playout {
    let (mut table, mut choice) = (start, first);
    let (mut stake, mut work) = (WIN, 0);
    loop {
        work += 1;
        let place = table.seat.index() % hands.len();
        if let Some(play) = choice {
            hands[place] = hands[place] - play.cards;
            stake += i64::from(play.pattern.kind.explodes());
            table.standing = Some((table.seat, play));
        }
        if hands[place] == Counts::NONE || table.standing.is_none() {
            let score = if start.is_partner(table.seat) {
                stake
            } else {
                -stake
            };
            return Playout { score, work };
        }
        let seat = table.seat.next(SEATS);
        let [own, next, last] = [1, 2, 3].map(|later| hands[(place + later) % hands.len()]);
        table = Table {
            seat,
            held: hands.map(Counts::total),
            hand: own,
            unseen: next + last,
            standing: table.standing.filter(|(by, _)| *by != seat),
            ..table
        };
        choice = table.choose();
    }
}
