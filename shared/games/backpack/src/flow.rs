//! The course of a duel: placement, dice, and turns of shots and skills.

use paizhuo_engine::{Rejection, Seat};

use super::choices::targets;
use super::config::layout::Spot;
use super::{
    Action, Cast, Cell, Cells, Decided, Duel, Effect, Event, FULL_CHARGE, Loadout, Passive,
    Private, Refusal, SEATS, Sight, Source, covered, opponent, random_layout, usable_skill,
};

pub(super) fn equip(duel: &mut Duel<'_>, loadouts: &[Loadout]) -> Decided {
    let config = duel.config();
    for (seat, loadout) in Seat::all(SEATS).zip(loadouts) {
        let pieces = random_layout(config, loadout, duel.rng());
        let pieces = pieces.ok_or(Rejection::Refused(Refusal::DoesNotFit))?;
        let loadout = if config.use_levels {
            loadout.clone()
        } else {
            loadout.levelled_down()
        };
        duel.tell_everyone(Event::Equipped { seat, loadout });
        duel.tell(seat, Event::Suggested { pieces });
    }
    Ok(())
}

/// The events of an allowed action that follow from the view alone. They come before all others.
pub(super) fn declare(view: Sight<'_>, action: &Action) -> Vec<Event> {
    let seat = view.seat;
    match action {
        Action::Place { pieces } => {
            let pieces = pieces.clone();
            vec![Event::Hidden { pieces }, Event::Placed { seat }]
        }
        Action::Attack { col, row, .. } => {
            let cells = Cell::new(*col, *row).into();
            vec![Event::Fired {
                seat,
                cells,
                piece: None,
            }]
        }
        Action::Cast(cast) => declare_cast(view, cast),
        Action::EndTurn {} => vec![Event::TurnEnded { seat }],
    }
}

fn declare_cast(view: Sight<'_>, cast: &Cast) -> Vec<Event> {
    let Some(skill) = view.config.skill(&cast.piece) else {
        return Vec::new();
    };
    let (seat, piece) = (view.seat, cast.piece.clone());
    let mut events = vec![Event::Cast {
        seat,
        piece: piece.clone(),
        cost: skill.cost,
    }];
    match skill.effect {
        Effect::Guard => events.push(Event::Guarded { cell: cast.aim() }),
        Effect::Move => {
            let destination = cast.destination();
            events.extend(destination.map(|placement| Event::Moved { placement }));
            events.push(Event::Rearranged { owner: seat });
        }
        effect if effect.shoots() => {
            let cells = effect.area(view.config.board, cast.aim(), cast.rotation) & targets(view);
            events.push(Event::Fired {
                seat,
                cells,
                piece: Some(piece),
            });
        }
        _ => {}
    }
    events
}

pub(super) fn decide(duel: &mut Duel<'_>, seat: Seat, action: &Action) {
    let declared = duel.view(seat).map(|view| declare(view, action));
    for event in declared.into_iter().flatten() {
        match event {
            Event::Hidden { .. } | Event::Guarded { .. } | Event::Moved { .. } => {
                duel.tell(seat, event)
            }
            _ => duel.tell_everyone(event),
        }
    }
    match action {
        Action::Place { .. } if duel.public().side(opponent(seat)).placed => begin_battle(duel),
        Action::Place { .. } => duel.keep_step_open(),
        Action::Attack { end_turn, .. } => {
            let hit = land_shots(duel, seat);
            if go_on(duel, seat) {
                let may_earn = duel.public().turn().is_some_and(|turn| turn.earnable > 0);
                if hit && may_earn && !end_turn {
                    duel.tell_everyone(Event::ShotEarned { seat });
                }
                if *end_turn || is_spent(duel, seat) {
                    pass_turn(duel, seat);
                }
            }
        }
        Action::Cast(cast) => {
            resolve_cast(duel, seat, cast);
            if go_on(duel, seat) && is_spent(duel, seat) {
                pass_turn(duel, seat);
            }
        }
        Action::EndTurn {} => begin_turn(duel, opponent(seat)),
    }
}

fn begin_battle(duel: &mut Duel<'_>) {
    let first = loop {
        let dice = [(); 2].map(|()| duel.rng().below(6) as u8 + 1);
        duel.tell_everyone(Event::Rolled { dice });
        if let Some(first) = duel.public().first() {
            break first;
        }
    };
    let (config, second) = (duel.config(), opponent(first));
    let amends = config.energy.second_player;
    gain(duel, second, amends, Source::SecondPlayer);
    for seat in [first, second] {
        if duel
            .public()
            .side(seat)
            .loadout
            .picks()
            .any(|pick| pick.level > 0)
        {
            charge(duel, seat, config.energy.first_charge);
        }
        match passive(duel, seat) {
            Some(Passive::StartingEnergy(amount)) => gain(duel, seat, amount, Source::Master),
            Some(Passive::StartingCount(shape)) => {
                if let Some(spot) = duel.rng().pick(&Spot::all(config.board, shape)) {
                    count(duel, opponent(seat), spot.cells);
                }
            }
            _ => {}
        }
    }
    begin_turn(duel, first);
}

fn begin_turn(duel: &mut Duel<'_>, seat: Seat) {
    let (config, side) = (duel.config(), duel.public().side(seat));
    let shots = config.shots.per_turn.saturating_add(side.extra_shots);
    let master = side.master(config).zip(side.loadout.master.as_ref());
    let edge = master.map_or(0, |(master, pick)| master.levels.at(pick.level));
    duel.tell_everyone(Event::TurnBegan { seat, shots });
    gain(duel, seat, config.energy.per_turn, Source::Turn);
    charge(duel, seat, edge);
}

fn pass_turn(duel: &mut Duel<'_>, seat: Seat) {
    duel.tell_everyone(Event::TurnEnded { seat });
    begin_turn(duel, opponent(seat));
}

/// Whether the turn has no shot left and no skill to pay for.
fn is_spent(duel: &Duel<'_>, seat: Seat) -> bool {
    let public = duel.public();
    let usable = |piece| usable_skill(duel.config(), public, seat, piece).is_ok();
    public.turn().is_some_and(|turn| turn.shots == 0) && !public.side(seat).afloat().any(usable)
}

/// Whether the opponent has a piece left. If not, this seat wins.
fn go_on(duel: &mut Duel<'_>, seat: Seat) -> bool {
    let survives = duel.public().side(opponent(seat)).afloat().next().is_some();
    if !survives {
        let pieces = backpack(duel, seat).layout;
        duel.tell_everyone(Event::Won { seat, pieces });
    }
    survives
}

/// Tells what came of each shot in the air, in reading order, and returns whether any hit.
fn land_shots(duel: &mut Duel<'_>, seat: Seat) -> bool {
    let (config, owner) = (duel.config(), opponent(seat));
    let Private { layout, guards } = backpack(duel, owner);
    let mut any_hit = false;
    for cell in duel.public().side(owner).incoming.iter() {
        match layout.iter().find(|it| it.cells(config).contains(cell)) {
            _ if guards.contains(cell) => duel.tell_everyone(Event::Blocked { owner, cell }),
            None => duel.tell_everyone(Event::Missed { owner, cell }),
            Some(struck) => {
                any_hit = true;
                duel.tell_everyone(Event::Hit { owner, cell });
                if (struck.cells(config) - duel.public().side(owner).hits).is_empty() {
                    let placement = struck.clone();
                    duel.tell_everyone(Event::Sunk { owner, placement });
                    answer_sinking(duel, seat);
                }
            }
        }
    }
    any_hit
}

/// What the masters make of a piece that this seat sank, unless it was the last.
fn answer_sinking(duel: &mut Duel<'_>, seat: Seat) {
    let owner = opponent(seat);
    if duel.public().side(owner).afloat().next().is_none() {
        return;
    }
    if let Some(Passive::EnergyOnSinking(amount)) = passive(duel, seat) {
        gain(duel, seat, amount, Source::Master);
    }
    if let Some(Passive::ShotsOnLoss {
        shots: shots @ 1..,
        losses,
    }) = passive(duel, owner)
        && duel.public().side(owner).sunk.len() <= losses.into()
    {
        duel.tell_everyone(Event::Rallied { seat: owner, shots });
    }
}

fn resolve_cast(duel: &mut Duel<'_>, seat: Seat, cast: &Cast) {
    let (config, owner, aim) = (duel.config(), opponent(seat), cast.aim());
    let Some(skill) = config.skill(&cast.piece) else {
        return;
    };
    let area = skill.effect.area(config.board, aim, cast.rotation);
    match skill.effect {
        Effect::Shoot(_) | Effect::ShootMirror => {
            land_shots(duel, seat);
        }
        Effect::Count(_) => count(duel, owner, area),
        Effect::CountLines => {
            count(duel, owner, area.those(|cell| cell.row == aim.row));
            count(duel, owner, area.those(|cell| cell.col == aim.col));
        }
        Effect::Measure => {
            if let Some(distance) = unhit(duel, owner).iter().map(|it| it.distance(aim)).min() {
                duel.tell_everyone(Event::Measured {
                    owner,
                    from: aim,
                    distance,
                });
            }
        }
        Effect::Guard | Effect::Move => {}
    }
    let pick = duel.public().side(seat).loadout.piece(&cast.piece);
    let edge = pick.map_or(0, |pick| skill.levels.at(pick.level));
    charge(duel, seat, edge);
}

fn count(duel: &mut Duel<'_>, owner: Seat, area: Cells) {
    let count = (area & unhit(duel, owner)).count();
    duel.tell_everyone(Event::Counted { owner, area, count });
}

fn gain(duel: &mut Duel<'_>, seat: Seat, amount: u8, source: Source) {
    let room = (duel.config().energy.max).saturating_sub(duel.public().side(seat).energy);
    if let amount @ 1.. = amount.min(room) {
        duel.tell_everyone(Event::EnergyGained {
            seat,
            amount,
            source,
        });
    }
}

fn charge(duel: &mut Duel<'_>, seat: Seat, amount: u8) {
    if amount > 0 {
        let total = duel
            .public()
            .side(seat)
            .charge
            .saturating_add(amount % FULL_CHARGE);
        let charge = total % FULL_CHARGE;
        duel.tell_everyone(Event::Charged { seat, charge });
        gain(
            duel,
            seat,
            amount / FULL_CHARGE + total / FULL_CHARGE,
            Source::Charge,
        );
    }
}

fn passive(duel: &Duel<'_>, seat: Seat) -> Option<Passive> {
    Some(duel.public().side(seat).master(duel.config())?.passive)
}

fn backpack(duel: &Duel<'_>, owner: Seat) -> Private {
    (duel.view(owner).map(|view| view.private.clone())).unwrap_or_default()
}

fn unhit(duel: &Duel<'_>, owner: Seat) -> Cells {
    covered(duel.config(), &backpack(duel, owner).layout) - duel.public().side(owner).hits
}
