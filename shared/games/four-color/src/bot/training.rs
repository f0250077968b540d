//! What `examples/four_color_train` needs to fit the hard bot's net.

use paizhuo_engine::{Play, Rng};
use paizhuo_pieces::search::Features;

pub use super::features::{POINTS_A_NAT, UNITS};

use super::features::shortlist;
use super::sketch::{Move, Sketch, Worth};
use crate::choices::legal;
use crate::hand::Hand;
use crate::{Action, FourColor, Sight};

/// The features of each choice that the hard bot would rate, and its mean points against the true
/// hands in so many orders of the stock. It is empty where there is nothing to choose.
pub fn trials(
    play: &Play<FourColor>,
    view: Sight<'_>,
    orders: u32,
    rng: &mut Rng,
) -> Vec<(Features, f32)> {
    let actions = legal(view);
    if actions.len() < 2 || actions.contains(&Action::Hu {}) {
        return Vec::new();
    }
    let listed = shortlist(view, actions).into_iter();
    let listed = listed.filter_map(|(action, it)| Some((Move::of(view, &action)?, (it, 0.0))));
    let (moves, mut trials): (Vec<_>, Vec<_>) = listed.unzip();
    if moves.len() < 2 {
        return Vec::new();
    }
    let worth = Worth::new(view.config);
    let mut sketch = Sketch::of_open_cards(view, &worth);
    for (hand, own) in sketch.hands.iter_mut().zip(&play.state.private) {
        *hand = Hand::of(&own.hand);
    }
    let mut stock = Vec::from_iter(play.state.secret.stock.iter().map(|card| card.face()));
    for _ in 0..orders {
        rng.shuffle(&mut stock);
        for (choice, (_, mean)) in moves.iter().zip(&mut trials) {
            let playout = sketch.after(&view.public.phase, &stock, *choice);
            *mean += playout.score as f32 / (100 * orders) as f32;
        }
    }
    trials
}
