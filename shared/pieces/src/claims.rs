//! Claim windows: a card or a tile is on offer, seats answer in secret, and the strongest claim takes it.
//!
//! A game [`seal`]s each answer, and keeps it in that seat's private part. Once nobody owes one, the
//! engine calls [`Game::close`], where the game asks a [`Window`] for the takers.

use paizhuo_engine::{Decision, Game, Seat};

/// Tells a seat alone of its own answer, and leaves the step open for the others.
pub fn seal<G: Game>(decision: &mut Decision<'_, G>, seat: Seat, answer: G::Event) {
    decision.tell(seat, answer);
    decision.keep_step_open();
}

/// Claims rank by their kind and then by seat, never by who answered first.
pub struct Window<'a, Claim> {
    /// The seat that the card came from. Of equal claims, the next in turn after it wins.
    pub source: Seat,
    pub seats: u8,
    /// Strongest first. Any other answer declines.
    pub priorities: &'a [Claim],
    /// The claims in which the source itself comes first and not last.
    pub source_first: &'a [Claim],
    /// The claims that stand for every seat that makes them.
    pub shared: &'a [Claim],
}

impl<Claim: PartialEq> Window<'_, Claim> {
    /// Who takes the card, in turn order. `claim_of` gives a seat's sealed claim.
    pub fn takers(&self, claim_of: impl Fn(Seat) -> Option<Claim>) -> Vec<Seat> {
        let mut takers = Vec::new();
        for claim in self.priorities {
            let skipped = u8::from(!self.source_first.contains(claim));
            for places in 0..self.seats {
                let seat = self.source.after(skipped + places, self.seats);
                let is_open = takers.is_empty() || self.shared.contains(claim);
                if is_open && claim_of(seat).as_ref() == Some(claim) {
                    takers.push(seat);
                }
            }
            if !takers.is_empty() {
                break;
            }
        }
        takers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter for each seat: hu, peng, chi, or a dash for a pass.
    fn takers(answers: &str, source: u8, source_first: &str, shared: &str) -> Vec<u8> {
        let window = Window {
            source: Seat(source),
            seats: answers.len() as u8,
            priorities: b"hpc",
            source_first: source_first.as_bytes(),
            shared: shared.as_bytes(),
        };
        let takers = window.takers(|seat| answers.as_bytes().get(seat.index()).copied());
        takers.iter().map(|seat| seat.0).collect()
    }

    #[test]
    fn a_stronger_claim_beats_a_nearer_seat() {
        assert_eq!(takers("-cph", 0, "", ""), [3]);
        assert_eq!(takers("-cp-", 0, "", ""), [2]);
        assert_eq!(takers("----", 0, "", ""), [0; 0]);
    }

    #[test]
    fn equal_claims_go_in_turn_order_from_the_source() {
        assert_eq!(takers("hhh-", 2, "", ""), [0]);
        assert_eq!(takers("hhh-", 2, "h", ""), [2]);
        assert_eq!(takers("ppp", 1, "h", ""), [2]);
    }

    #[test]
    fn a_shared_claim_stands_for_all_who_make_it_and_shuts_out_the_rest() {
        assert_eq!(takers("hp-h", 2, "", "h"), [3, 0]);
        assert_eq!(takers("pp--", 2, "", "h"), [0]);
    }
}
