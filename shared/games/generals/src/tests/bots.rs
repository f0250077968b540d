//! What the bots can find.

use paizhuo_engine::{Game, Level, Rng};

use super::position::{FOE, ME, Position};
use crate::Generals;

#[test]
fn hard_finds_a_win_of_four_moves() {
    let mut at = Position::with(&[]);
    let guard = at.put(FOE, "su_wu");
    at.unit(guard).base.troops = 1;
    at.put(ME, "soldier");
    let strong = at.put(ME, "wall");
    at.unit(strong).base.attack = 6;
    at.world.public.sides[0].provisions = 0;
    at.world.public.sides[1].troops = 8;
    at.hold("supplies");
    at.hold("forced_march");
    while !at.world.public.over && at.world.public.active == ME {
        let action = Generals::bot(at.view(), Level::Hard, &mut Rng::from_number(1));
        at.act(action.unwrap()).unwrap();
    }
    assert_eq!(at.world.public.winner, Some(ME));
}
