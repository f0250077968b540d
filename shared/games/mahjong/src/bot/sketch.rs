//! A round with every tile placed, which seats play out by counting what they lack. It pays as the
//! real one does, but nobody robs a kong or minds a passed win.

use paizhuo_engine::{Rng, Seat};
use paizhuo_pieces::search::Playout;

use super::ties;
use crate::choices::{holding, win};
use crate::sichuan::payments;
use crate::tiles::{COPIES, Counts, Holding, Meld, MeldKind, Suit, Tile};
use crate::{Action, Config, Event, How, Offer, OfferKind, Public, Sight, Win, score};

/// With so many tiles of one suit, and so long a wall, a seat goes for a flush.
const FLUSH: (usize, usize) = (10, 16);

#[derive(Clone)]
pub(super) struct Sketch<'a> {
    config: &'a Config,
    /// Only its voids, melds, wins and ledger are kept up.
    public: Public,
    hands: [Counts; 4],
    /// What each lacked after its last turn.
    missing: [u8; 4],
    wall: Vec<Tile>,
}

/// What happens next.
enum Stage {
    /// The first seat after this one that is still in draws.
    After(Seat),
    Draw(Seat),
    /// The seat has drawn this tile, or with `None` has only to discard.
    Turn(Seat, Option<Tile>),
    Offer(Offer),
}

impl<'a> Sketch<'a> {
    /// A hand is tidier than chance, as its owner has discarded the worst of it. So it is dealt
    /// that many more tiles, and gives the worst back.
    pub(super) fn dealt(view: Sight<'a>, unseen: Vec<Tile>, rng: &mut Rng) -> Self {
        let mut sketch = Self {
            config: view.config,
            public: view.public.clone(),
            hands: Default::default(),
            missing: [0; 4],
            wall: unseen,
        };
        (sketch.public.players.iter_mut()).for_each(|player| player.discards = Vec::new());
        sketch.hands[view.seat.index()] = holding(view).concealed;
        let others = view.public.seats().zip(&view.public.players);
        for (seat, player) in others.filter(|(seat, _)| *seat != view.seat) {
            let is_free = |tile: &Tile| player.void != Some(tile.suit());
            let choices = player.discards.iter().filter(|tile| is_free(tile)).count();
            // Void tiles must go first, so a seat that has discarded another has none.
            let is_clear = choices > 0 || view.public.has_won(seat);
            rng.shuffle(&mut sketch.wall);
            let (free, void): (Vec<_>, Vec<_>) = sketch
                .wall
                .iter()
                .partition(|tile| is_clear && is_free(tile));
            sketch.wall = [void, free].concat();
            let concealed = usize::from(player.concealed);
            let kept = sketch.wall.len().saturating_sub(concealed + choices);
            sketch.hands[seat.index()] = sketch.wall.drain(kept..).collect();
            for _ in concealed..sketch.hands[seat.index()].total() {
                let worst = sketch.worst(seat);
                sketch.wall.extend(worst);
                worst.inspect(|tile| sketch.hands[seat.index()][*tile] -= 1);
            }
            if view.config.has_void() && player.void.is_none() {
                let held = |suit: &Suit| sketch.hands[seat.index()].total_of(*suit);
                sketch.public.players[seat.index()].void = Suit::ALL.into_iter().min_by_key(held);
            }
        }
        for seat in view.public.seats() {
            sketch.missing[seat.index()] = sketch.holding(seat).missing();
        }
        rng.shuffle(&mut sketch.wall);
        sketch
    }

    fn holding(&self, seat: Seat) -> Holding<'_> {
        Holding {
            concealed: self.hands[seat.index()],
            ..self.public.holding(self.config, seat, &[])
        }
    }

    pub(super) fn play_out(mut self, view: Sight<'_>, action: &Action) -> Playout {
        let own = view.seat;
        let mut stage = match (view.public.phase.offer(), action) {
            (Some(offer), _) => self.offer(offer, Some((own, action))),
            (_, Action::Void { suit }) => {
                self.public.players[own.index()].void = Some(*suit);
                self.missing[own.index()] = self.holding(own).missing();
                Stage::Turn(self.public.dealer, None)
            }
            (_, Action::Kong { card }) => self.kong(own, *card),
            (_, Action::PlayCards { cards }) => self.discard(own, cards.first().copied()),
            _ => {
                if let Ok(win) = win(view) {
                    self.declare(win);
                }
                Stage::After(own)
            }
        };
        let mut work = 10;
        while self.public.still_in().nth(1).is_some() {
            stage = match stage {
                Stage::After(last) => {
                    let seats = self.public.seat_count();
                    let mut later = (1..=seats).map(|places| last.after(places, seats));
                    Stage::Draw(later.find(|seat| self.public.is_in(*seat)).unwrap_or(last))
                }
                Stage::Draw(seat) => {
                    let Some(tile) = self.wall.pop() else {
                        let hands = Vec::from_iter(self.public.seats().map(|it| self.holding(it)));
                        let lines = payments::empty_wall(self.config, &self.public, &hands);
                        self.public.ledger.extend(lines);
                        break;
                    };
                    self.hands[seat.index()][tile] += 1;
                    work += 1;
                    Stage::Turn(seat, Some(tile))
                }
                Stage::Turn(seat, drawn) => self.turn(seat, drawn),
                Stage::Offer(offer) => self.offer(offer, None),
            };
        }
        Playout::ended(self.public.points(own), work)
    }

    fn turn(&mut self, seat: Seat, drawn: Option<Tile>) -> Stage {
        let Some(tile) = drawn else {
            return self.discard(seat, self.worst(seat));
        };
        let hand = self.holding(seat);
        if let Some(win) = self.win(seat, tile, None) {
            self.declare(win);
            return Stage::After(seat);
        }
        if self.public.has_won(seat) || hand.void == Some(tile.suit()) {
            return self.discard(seat, drawn);
        }
        let is_fourth =
            hand.concealed[tile] == COPIES || hand.melds.iter().any(|it| it.card == tile);
        match is_fourth && !self.wall.is_empty() {
            true => self.kong(seat, tile),
            false => self.discard(seat, self.worst(seat)),
        }
    }

    /// The loosest tile that the hand can lose without lacking more.
    fn worst(&self, seat: Seat) -> Option<Tile> {
        let hand = self.holding(seat);
        let held = |suit: Suit| suit.tiles().filter(move |tile| hand.concealed[*tile] > 0);
        if let Some(tile) = hand.void.and_then(|void| held(void).next()) {
            return Some(tile);
        }
        let is_long = |suit: &&Suit| {
            hand.concealed.total_of(**suit) + 3 * hand.melds.len() >= FLUSH.0
                && hand.melds.iter().all(|meld| meld.card.suit() == **suit)
        };
        let flush = hand
            .suits()
            .iter()
            .find(is_long)
            .filter(|_| self.wall.len() >= FLUSH.1);
        let mut others = hand
            .suits()
            .iter()
            .filter(|suit| flush.is_some_and(|it| it != *suit));
        if let Some(tile) = others.find_map(|suit| held(*suit).next()) {
            return Some(tile);
        }
        let mut looseness = [f32::MAX; Tile::KINDS];
        for tile in hand.concealed.kinds() {
            looseness[tile.index()] = ties(hand.concealed, tile);
        }
        let (missing, mut loosest) = (hand.missing().max(1), None);
        let tied = |tile: &Tile, looseness: &[f32]| looseness[tile.index()].to_bits();
        for _ in 0..hand.concealed.total() {
            let tile = hand
                .concealed
                .kinds()
                .min_by_key(|it| tied(it, &looseness))?;
            if hand.without(tile)?.missing() <= missing {
                return Some(tile);
            }
            (looseness[tile.index()], loosest) = (f32::MAX, loosest.or(Some(tile)));
        }
        loosest
    }

    fn discard(&mut self, source: Seat, tile: Option<Tile>) -> Stage {
        let Some(card) = tile else {
            return Stage::After(source);
        };
        self.hands[source.index()][card] -= 1;
        self.missing[source.index()] = self.holding(source).missing();
        Stage::Offer(Offer {
            card,
            source,
            kind: OfferKind::Discard,
            after_kong: false,
        })
    }

    /// `given` is one seat's answer, which is then not left to it.
    fn offer(&mut self, offer: Offer, given: Option<(Seat, &Action)>) -> Stage {
        let (card, seats) = (offer.card, self.public.seat_count());
        let others = (1..seats).map(|places| offer.source.after(places, seats));
        let answer = |seat| {
            given
                .filter(|(by, _)| *by == seat)
                .map(|(_, action)| action)
        };
        let mut winner = None;
        for seat in others.clone() {
            let wants = answer(seat).is_none_or(|action| *action == Action::Hu {});
            if let Some(win) = self.win(seat, card, Some(offer)).filter(|_| wants) {
                self.declare(win);
                winner = Some(seat);
            }
        }
        if let Some(seat) = winner {
            return Stage::After(seat);
        }
        for seat in others.filter(|_| offer.kind == OfferKind::Discard) {
            let kind = match answer(seat) {
                Some(Action::Peng {}) => Some(MeldKind::Peng),
                Some(Action::Kong { .. }) => Some(MeldKind::ClaimedKong),
                Some(_) => None,
                None => self.claim(seat, card),
            };
            if let Some(kind) = kind {
                return self.lay(seat, Meld { kind, card }, Some(offer));
            }
        }
        Stage::After(offer.source)
    }

    /// A kong that does not set the hand back, or a peng that brings it nearer.
    fn claim(&self, seat: Seat, card: Tile) -> Option<MeldKind> {
        let held = Some(self.hands[seat.index()][card]).filter(|held| *held >= 2)?;
        let hand = self.holding(seat);
        let kind = match held > 2 && !self.wall.is_empty() {
            true => MeldKind::ClaimedKong,
            false => MeldKind::Peng,
        };
        let meld = Meld { kind, card };
        let after = Holding {
            concealed: hand.concealed.without(card, meld.tiles_from_hand())?,
            melds: &[hand.melds, &[meld]].concat(),
            ..hand
        };
        let helps = after.missing() < self.missing[seat.index()] + u8::from(meld.is_kong());
        (helps && hand.void != Some(card.suit()) && !self.public.has_won(seat)).then_some(kind)
    }

    fn kong(&mut self, seat: Seat, card: Tile) -> Stage {
        let hand = &mut self.hands[seat.index()];
        let kind = match hand[card] {
            COPIES => MeldKind::ConcealedKong,
            _ => MeldKind::AddedKong,
        };
        hand[card] -= u8::from(kind == MeldKind::AddedKong);
        self.lay(seat, Meld { kind, card }, None)
    }

    fn lay(&mut self, seat: Seat, meld: Meld, offer: Option<Offer>) -> Stage {
        self.hands[seat.index()][meld.card] -= meld.tiles_from_hand();
        let source = None;
        (self.public).fold(self.config, &Event::Melded { seat, meld, source });
        if !meld.is_kong() {
            return Stage::Turn(seat, None);
        }
        self.missing[seat.index()] = self.holding(seat).missing();
        let line = payments::kong(&self.public, seat, meld, offer);
        self.public.ledger.push(line);
        Stage::Draw(seat)
    }

    /// On an offer, or else on a tile that the seat has drawn. A seat that has won on a tile wins on it again.
    fn win(&self, seat: Seat, card: Tile, offer: Option<Offer>) -> Option<Win> {
        let is_ready = self.missing[seat.index()] == 1;
        (self.public.is_in(seat) && (is_ready || self.public.has_won(seat))).then_some(())?;
        let (house, hand) = (&self.config.house_rules, self.holding(seat));
        let how = How {
            self_draw: offer.is_none(),
            last_tile: self.wall.is_empty(),
            ..offer
                .map(|offer| self.public.how(offer))
                .unwrap_or_default()
        };
        let scored = score(house, offer.map_or(hand, |_| hand.with(card)), how);
        let mut earlier = self.public.wins.iter();
        let again = || {
            earlier
                .find(|it| (it.seat, it.card) == (seat, card))
                .map(|it| it.fan)
        };
        Some(Win {
            seat,
            card,
            source: offer.map(|offer| offer.source),
            how,
            fan: scored.map(|score| score.capped(house)).or_else(again)?,
            shared: false,
        })
    }

    fn declare(&mut self, win: Win) {
        self.hands[win.seat.index()][win.card] -= u8::from(win.source.is_none());
        self.public.fold(self.config, &Event::Won { win });
        let line = payments::win(&self.config.house_rules, &self.public, &win);
        self.public.ledger.push(line);
    }
}
