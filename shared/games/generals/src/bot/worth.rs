//! How good a position is for one seat, in hundredths of a point of attack.

use paizhuo_engine::Seat;

use crate::battle::World;
use crate::{CardId, Config, Kind, Public, Status, Trigger, Unit, opponent};

const VICTORY: i32 = 100_000_000;
/// For a card that the bot cannot see: one in the enemy's hand, or one that it would draw.
const UNSEEN_CARD: i32 = 130;
/// For a lord that the generals across the field could bring down in one turn.
const PERIL: i32 = 1500;

pub(super) fn worth(config: &Config, world: &World, seat: Seat) -> i32 {
    let public = &world.public;
    if public.over {
        // A sooner win is a better one.
        let victory = VICTORY - i32::from(public.moves);
        return public
            .winner
            .map_or(0, |it| if it == seat { victory } else { -victory });
    }
    let side = |seat| {
        let field: i32 = public.field(seat).map(|it| unit(config, it)).sum();
        let hand: i32 = world.hand(seat).iter().map(|id| held(config, *id)).sum();
        field + hand + lord(public.side(seat).troops.into())
    };
    side(seat) - side(opponent(seat)) - peril(config, public, seat)
}

/// The last troops count for most.
fn lord(troops: i32) -> i32 {
    35 * troops + 25 * troops.min(18) + 50 * troops.min(8)
}

fn held(config: &Config, id: CardId) -> i32 {
    config.card(id).map_or(UNSEEN_CARD, |card| match card.kind {
        // It comes back next turn, so keeping it gains little.
        Kind::Skill => 10,
        _ => 50 + 30 * i32::from(card.cost),
    })
}

fn unit(config: &Config, unit: &Unit) -> i32 {
    let lasting = config.card(unit.card).map_or(0, |card| {
        let abilities = card.abilities.iter().map(|ability| match ability.trigger {
            Trigger::Play if ability.condition.about == Default::default() => 0,
            Trigger::RoundStart | Trigger::RoundEnd => 180,
            Trigger::BeforeDeath | Trigger::Deathrattle => 40,
            _ => 100,
        });
        abilities.sum::<i32>() + 180 * i32::from(card.skill.is_some())
    });
    if !unit.is_general() {
        return lasting;
    }
    let (attack, troops) = (i32::from(unit.attack(config)), i32::from(unit.troops()));
    let statuses = unit.statuses.iter().map(|status| match status {
        Status::Guard => 15 * troops,
        Status::Charge => 0,
        Status::Shield => 60 + 25 * attack,
        Status::Stunned => -45 * attack,
    });
    let whole = 80 + 100 * attack + 70 * troops + lasting + statuses.sum::<i32>();
    match unit.morale {
        0 => whole / 3,
        morale => whole + 15 * i32::from(morale),
    }
}

fn peril(config: &Config, public: &Public, seat: Seat) -> i32 {
    let blows: i32 = (public.generals(opponent(seat)))
        .filter(|unit| unit.morale > 0 && !unit.statuses.has(Status::Stunned))
        .map(|unit| i32::from(unit.attack(config)))
        .sum();
    let guards: i32 = (public.generals(seat))
        .filter(|unit| unit.statuses.has(Status::Guard))
        .map(|unit| i32::from(unit.troops()))
        .sum();
    PERIL * i32::from(blows >= guards + i32::from(public.side(seat).troops))
}
