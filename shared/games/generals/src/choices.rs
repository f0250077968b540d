//! What the player may do, and how each action begins. None of this needs the trigger engine.

use paizhuo_engine::Seat;

use super::{
    Action, Aim, Card, CardId, Config, Event, Fact, Kind, Public, Refusal, Sight, Status, Target,
    Unit, UnitId, opponent,
};

/// Cards can be written that would let a turn go on for ever.
const MOST_MOVES: u8 = 60;

pub(super) fn owes(view: Sight<'_>) -> bool {
    view.public.turn > 0 && !view.public.over && view.public.active == view.seat
}

/// What a seat may choose among if it plays this card. It is empty for a card with no choice.
/// Guards do not stand in the way of cards.
pub fn card_targets(public: &Public, seat: Seat, card: &Card) -> Vec<Target> {
    let generals = |seat| public.generals(seat).map(|unit| Target::Unit(unit.id));
    let enemy = opponent(seat);
    match card.choice() {
        Some(Aim::ChosenAlly) => generals(seat).collect(),
        Some(Aim::ChosenEnemy) => generals(enemy).collect(),
        Some(_) => generals(enemy).chain([Target::Lord(enemy)]).collect(),
        None => Vec::new(),
    }
}

/// What a seat's generals may attack: the guards, if there are any.
pub fn attack_targets(public: &Public, seat: Seat) -> Vec<Target> {
    let enemy = opponent(seat);
    let guards = |unit: &Unit| unit.statuses.has(Status::Guard);
    let is_guarded = public.generals(enemy).any(guards);
    (public.generals(enemy))
        .filter(|unit| !is_guarded || guards(unit))
        .map(|unit| Target::Unit(unit.id))
        .chain((!is_guarded).then_some(Target::Lord(enemy)))
        .collect()
}

/// Whether a card in the hand could be played with some slot and target, and if not, why.
pub fn playable(view: Sight<'_>, id: CardId) -> Result<&Card, Refusal> {
    let Sight { config, public, .. } = view;
    let card = (config.card(id))
        .filter(|_| view.private.hand.contains(&id))
        .ok_or(Refusal::CardNotHeld)?;
    if card.cost > public.side(view.seat).provisions {
        return Err(Refusal::TooFewProvisions);
    }
    if card.kind == Kind::General {
        (public.free_slots(config, view.seat).next()).ok_or(Refusal::FieldFull)?;
    } else if card.choice().is_some() && card_targets(public, view.seat, card).is_empty() {
        return Err(Refusal::NeedsTarget);
    }
    Ok(card)
}

pub(super) fn check(view: Sight<'_>, action: &Action) -> Result<(), Refusal> {
    match *action {
        Action::EndTurn {} => Ok(()),
        _ if view.public.moves >= MOST_MOVES => Err(Refusal::TooManyMoves),
        Action::PlayCard { card, slot, target } => check_play(view, card, slot, target),
        Action::Attack { attacker, target } => check_attack(view, attacker, target),
    }
}

fn check_play(
    view: Sight<'_>,
    card: CardId,
    slot: Option<u8>,
    target: Option<Target>,
) -> Result<(), Refusal> {
    let card = playable(view, card)?;
    let mut free = view.public.free_slots(view.config, view.seat);
    match slot {
        Some(_) if card.kind != Kind::General => return Err(Refusal::TakesNoSlot),
        Some(slot) if !free.any(|it| it == slot) => return Err(Refusal::SlotNotFree),
        _ => {}
    }
    let targets = card_targets(view.public, view.seat, card);
    match target {
        None if !targets.is_empty() => Err(Refusal::NeedsTarget),
        Some(target) if !targets.contains(&target) => Err(Refusal::WrongTarget),
        _ => Ok(()),
    }
}

fn check_attack(view: Sight<'_>, attacker: UnitId, target: Target) -> Result<(), Refusal> {
    let public = view.public;
    let attacker = public.unit(attacker).filter(|unit| unit.seat == view.seat);
    (attacker.ok_or(Refusal::NotYourGeneral)?).readiness(view.config)?;
    if attack_targets(public, view.seat).contains(&target) {
        return Ok(());
    }
    let enemy = opponent(view.seat);
    let unit = (public.field(enemy)).find(|unit| Target::Unit(unit.id) == target);
    Err(match unit {
        Some(unit) if !unit.is_general() => Refusal::TombstoneAttacked,
        None if target != Target::Lord(enemy) => Refusal::WrongTarget,
        _ => Refusal::GuardFirst,
    })
}

/// Plays, then attacks, then the end of the turn. A general is listed with each free slot if
/// `every_slot` says so, and otherwise with none.
pub(super) fn list(view: Sight<'_>, every_slot: fn(&Card) -> bool) -> Vec<Action> {
    let Sight { config, public, .. } = view;
    let mut actions = Vec::new();
    let hand = &view.private.hand;
    for (place, &id) in hand.iter().enumerate() {
        let is_first_copy = hand.iter().position(|held| *held == id) == Some(place);
        let Some(card) = playable(view, id).ok().filter(|_| is_first_copy) else {
            continue;
        };
        let has_slots = card.kind == Kind::General && every_slot(card);
        let slots = (public.free_slots(config, view.seat)).filter(|_| has_slots);
        let targets = each_or_none(card_targets(public, view.seat, card).into_iter());
        for slot in each_or_none(slots) {
            actions.extend(targets.iter().map(|&target| Action::PlayCard {
                card: id,
                slot,
                target,
            }));
        }
    }
    let targets = attack_targets(public, view.seat);
    for unit in (public.generals(view.seat)).filter(|unit| unit.readiness(config).is_ok()) {
        let attacker = unit.id;
        actions.extend((targets.iter()).map(|&target| Action::Attack { attacker, target }));
    }
    if public.moves >= MOST_MOVES {
        actions.clear();
    }
    actions.push(Action::EndTurn {});
    actions
}

fn each_or_none<T>(items: impl Iterator<Item = T>) -> Vec<Option<T>> {
    let mut each: Vec<_> = items.map(Some).collect();
    if each.is_empty() {
        each.push(None);
    }
    each
}

/// The events of an allowed action that come before any trigger.
pub(super) fn opening(config: &Config, public: &Public, action: &Action) -> Vec<Event> {
    let seat = public.active;
    let mut entry = None;
    let first = match *action {
        Action::EndTurn {} => Fact::TurnEnded { seat },
        Action::Attack { attacker, target } => Fact::Attacked { attacker, target },
        Action::PlayCard { card, slot, target } => {
            let Some(played) = config.card(card) else {
                return Vec::new();
            };
            entry = (slot.or_else(|| public.free_slots(config, seat).next()))
                .filter(|_| played.kind == Kind::General)
                .map(|slot| Unit::new(config, played, public.next_unit, seat, slot));
            Fact::Played {
                seat,
                card,
                cost: played.cost,
                target,
            }
        }
    };
    let facts = [first]
        .into_iter()
        .chain(entry.map(|unit| Fact::Entered { unit }));
    (0..)
        .zip(facts)
        .map(|(depth, fact)| Event { depth, fact })
        .collect()
}
