//! Moves sprites from where one picture had them to where the next one does.

use super::{Rect, Sprite};

/// New pieces for one zone set out one after another, this share of a flight apart, as in a deal.
const STAGGER: f64 = 0.08;
const LONGEST_STAGGER: usize = 20;

struct Actor {
    sprite: Sprite,
    from: Rect,
    via: Vec<Rect>,
    fades_in: bool,
    /// When it set out and how long it takes, in milliseconds.
    start: f64,
    length: f64,
}

impl Actor {
    /// From 0 to 1, slowing towards the end.
    fn progress(&self, now: f64) -> f64 {
        if now >= self.start + self.length {
            return 1.0;
        }
        let part = ((now - self.start) / self.length).clamp(0.0, 1.0);
        if self.sprite.is_steady {
            return part;
        }
        1.0 - (1.0 - part).powi(3)
    }

    fn rect(&self, now: f64) -> Rect {
        let along = self.progress(now) * (self.via.len() + 1) as f64;
        let leg = (along as usize).min(self.via.len());
        let from = leg.checked_sub(1).map_or(self.from, |last| self.via[last]);
        let to = self.via.get(leg).copied().unwrap_or(self.sprite.rect);
        from.towards(to, along - leg as f64)
    }
}

#[derive(Default)]
pub(super) struct Motion {
    actors: Vec<Actor>,
}

impl Motion {
    /// Sets out for a new picture. With a `length` of 0, everything is in its place at once.
    pub(super) fn aim(&mut self, sprites: Vec<Sprite>, now: f64, length: f64) {
        let before = std::mem::take(&mut self.actors);
        let sources = pair_up(&before, &sprites);
        let mut dealt_to = Vec::new();
        for (sprite, source) in sprites.into_iter().zip(sources) {
            let actor = match source.and_then(|index| before.get(index)) {
                Some(old) if old.sprite.rect == sprite.rect && length > 0.0 => Actor {
                    sprite: Sprite {
                        is_steady: old.sprite.is_steady,
                        ..sprite
                    },
                    via: old.via.clone(),
                    ..*old
                },
                old => {
                    let from = old.map(|old| old.rect(now)).or(sprite.origin);
                    // A nudge, such as a card being lifted, must feel immediate.
                    let near = from.is_some_and(|from| from.distance(sprite.rect) < 20.0);
                    let mut earlier = 0;
                    if old.is_none() && from.is_some() {
                        earlier = dealt_to.iter().filter(|it| **it == sprite.zone).count();
                        dealt_to.push(sprite.zone);
                    }
                    Actor {
                        from: from.unwrap_or(sprite.rect),
                        via: sprite.via.clone(),
                        fades_in: from.is_none(),
                        start: now + length * STAGGER * earlier.min(LONGEST_STAGGER) as f64,
                        length: match sprite.kind {
                            None => 0.0,
                            Some(_) if near => length / 3.0,
                            Some(_) => length * (1.0 + 0.3 * sprite.via.len() as f64),
                        },
                        sprite,
                    }
                }
            };
            self.actors.push(actor);
        }
    }

    pub(super) fn is_moving(&self, now: f64) -> bool {
        self.actors.iter().any(|actor| actor.progress(now) < 1.0)
    }

    /// Each sprite with its place and its opacity. Those in flight come last, so that they pass over the rest.
    pub(super) fn frame(&self, now: f64) -> impl Iterator<Item = (&Sprite, Rect, f64)> {
        let flies = move |actor: &&Actor| {
            actor.progress(now) < 1.0 && actor.from.distance(actor.sprite.rect) > 60.0
        };
        let resting = self.actors.iter().filter(move |actor| !flies(actor));
        resting
            .chain(self.actors.iter().filter(flies))
            .filter(move |actor| actor.start <= now)
            .map(move |actor| {
                let opacity = if actor.fades_in {
                    actor.progress(now)
                } else {
                    1.0
                };
                (&actor.sprite, actor.rect(now), opacity)
            })
    }
}

/// For each sprite, the actor that it continues: one in the same place, else the nearest in its
/// zone, else the nearest of its kind that has left another zone.
fn pair_up(before: &[Actor], sprites: &[Sprite]) -> Vec<Option<usize>> {
    let passes: [fn(&Sprite, &Sprite) -> bool; 3] = [
        |old, new| old.rect == new.rect,
        |old, new| old.zone == new.zone,
        |_, _| true,
    ];
    let mut sources = vec![None; sprites.len()];
    let mut free: Vec<_> = before
        .iter()
        .map(|actor| &actor.sprite)
        .enumerate()
        .collect();
    for suits in passes {
        for (new, source) in sprites.iter().zip(&mut sources) {
            if source.is_some() || new.kind.is_none() {
                continue;
            }
            *source = free
                .iter()
                .filter(|(_, old)| old.kind == new.kind && suits(old, new))
                .min_by_key(|(_, old)| old.rect.distance(new.rect) as u32)
                .map(|(index, _)| *index);
            free.retain(|(index, _)| Some(*index) != *source);
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    fn card(kind: u32, zone: u32, x: f64) -> Sprite {
        Sprite::scenery(Rect::new(x, 0.0, 10.0, 10.0), |_, _| {}).piece(kind, zone, None)
    }

    fn places(motion: &Motion, now: f64) -> Vec<f64> {
        motion.frame(now).map(|(_, rect, _)| rect.x).collect()
    }

    #[test]
    fn the_copy_that_left_its_zone_is_the_one_that_flies() {
        let mut motion = Motion::default();
        motion.aim(vec![card(7, 0, 0.0), card(7, 0, 10.0)], 0.0, 0.0);
        assert!(!motion.is_moving(0.0));
        motion.aim(vec![card(7, 1, 300.0), card(7, 0, 12.0)], 1000.0, 300.0);
        assert_eq!(places(&motion, 1000.0), [10.0, 0.0]);
        assert!(motion.is_moving(1299.0));
        assert_eq!(places(&motion, 1300.0), [300.0, 12.0]);
        assert!(!motion.is_moving(1300.0));
    }

    #[test]
    fn a_deal_goes_to_every_zone_at_once_and_to_each_a_card_at_a_time() {
        let deck = Some(Rect::new(500.0, 0.0, 10.0, 10.0));
        let dealt = |nth: u32| card(nth, 0, nth.into()).piece(nth, nth % 2, deck);
        let mut motion = Motion::default();
        motion.aim((0..6).map(dealt).collect(), 0.0, 100.0);
        assert_eq!(places(&motion, 0.0), [500.0; 2]);
        assert_eq!(places(&motion, 9.0).len(), 4);
        assert_eq!(places(&motion, 117.0), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0]);
    }

    #[test]
    fn a_sprite_goes_round_by_its_waypoints() {
        let mut motion = Motion::default();
        motion.aim(vec![card(1, 0, 0.0)], 0.0, 0.0);
        let mut walker = card(1, 0, 50.0);
        walker.via = vec![card(1, 0, 200.0).rect];
        motion.aim(vec![walker], 0.0, 100.0);
        let furthest = (0..130)
            .map(|now| places(&motion, now.into())[0] as i32)
            .max();
        assert!(furthest > Some(195));
        assert_eq!(places(&motion, 130.0), [50.0]);
    }

    #[test]
    fn a_steady_sprite_takes_as_long_for_each_leg() {
        let mut motion = Motion::default();
        motion.aim(vec![card(1, 0, 0.0)], 0.0, 0.0);
        let mut walker = card(1, 0, 50.0);
        (walker.via, walker.is_steady) = (vec![card(1, 0, 200.0).rect], true);
        motion.aim(vec![walker], 0.0, 100.0);
        motion.aim(vec![card(1, 0, 50.0)], 10.0, 100.0);
        assert_eq!(places(&motion, 65.0), [200.0]);
    }

    #[test]
    fn the_same_picture_again_does_not_restart_a_flight() {
        let mut motion = Motion::default();
        motion.aim(vec![card(1, 0, 0.0)], 0.0, 0.0);
        motion.aim(vec![card(1, 1, 100.0)], 0.0, 300.0);
        motion.aim(vec![card(1, 1, 100.0)], 200.0, 300.0);
        assert!(!motion.is_moving(300.0));
    }
}
