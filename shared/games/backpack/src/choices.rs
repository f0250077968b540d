//! What a seat may do, judged from its view alone.

use paizhuo_engine::Seat;

use super::{
    Action, Cast, Cell, Cells, Config, Effect, Id, Phase, Placement, Public, Refusal, Sight, Skill,
    Turn, check_layout, covered, opponent,
};

pub(super) fn owes(view: Sight<'_>) -> bool {
    match view.public.phase {
        // A blank view has no pieces to place yet.
        Phase::Placement => !view.public.side(view.seat).placed && !view.private.layout.is_empty(),
        Phase::Battle(turn) => turn.seat == view.seat,
        _ => false,
    }
}

/// Every choice, but only two layouts, and one new place for each piece that can be moved.
pub(super) fn legal(view: Sight<'_>) -> Vec<Action> {
    let Some(turn) = view.public.turn() else {
        let suggested = &view.private.layout;
        let upended = suggested.iter().map(|it| it.upended(view.config)).collect();
        let layouts = [Some(suggested.clone()), upended].into_iter().flatten();
        return layouts.map(|pieces| Action::Place { pieces }).collect();
    };
    let mut actions = Vec::new();
    if turn.shots > 0 {
        actions.extend(targets(view).iter().map(Action::attack));
    }
    for piece in view.public.side(view.seat).afloat() {
        if let Ok(skill) = usable_skill(view.config, view.public, view.seat, piece) {
            let casts = casts(view, piece, skill.effect);
            actions.extend(casts.into_iter().map(Action::Cast));
        }
    }
    actions.extend(turn.has_fired.then_some(Action::EndTurn {}));
    actions
}

fn casts(view: Sight<'_>, piece: &Id, effect: Effect) -> Vec<Cast> {
    if effect == Effect::Move {
        let layout = view.private.layout.iter();
        let places = layout.filter_map(|placed| destinations(view, placed).next());
        return places.map(|to| Cast::moving(piece, to)).collect();
    }
    let aims = |rotation| {
        let cells = view.config.board.cells().iter();
        cells.map(move |aim| Cast::aimed(piece, aim, rotation))
    };
    ((0..effect.rotations()).flat_map(aims))
        .filter(|cast| check_aim(view, effect, cast).is_ok())
        .collect()
}

/// The opponent's cells that can still be shot.
pub(super) fn targets(view: Sight<'_>) -> Cells {
    view.public.side(opponent(view.seat)).open(view.config)
}

/// Everywhere that an own piece could be moved to: nowhere, once it has been hit.
pub(super) fn destinations(view: Sight<'_>, placed: &Placement) -> impl Iterator<Item = Placement> {
    let barred = obstacles(view, &placed.piece).map(|(pieces, shot)| pieces | shot);
    (view.config.spots(&placed.piece).iter())
        .filter(move |spot| barred.is_ok_and(|barred| !spot.cells.meets(barred)))
        .map(|spot| spot.of(&placed.piece))
}

/// The skill of a piece, if the seat may pay for it now. This follows from public facts, so a turn
/// that ends by itself gives nothing away.
pub fn usable_skill<'a>(
    config: &'a Config,
    public: &Public,
    seat: Seat,
    piece: &Id,
) -> Result<&'a Skill, Refusal> {
    let side = public.side(seat);
    side.loadout.piece(piece).ok_or(Refusal::NotYourPiece)?;
    let skill = config.skill(piece).ok_or(Refusal::NoSkill)?;
    if side.is_sunk(piece) {
        return Err(Refusal::PieceSunk);
    }
    if (public.turn()).is_some_and(|turn| turn.seat == seat && turn.has_cast) {
        return Err(Refusal::AlreadyCast);
    }
    if side.energy < skill.cost {
        return Err(Refusal::NotEnoughEnergy);
    }
    Ok(skill)
}

pub(super) fn check(view: Sight<'_>, action: &Action) -> Result<(), Refusal> {
    match (action, view.public.turn()) {
        (Action::Place { pieces }, None) => {
            check_layout(view.config, &view.public.side(view.seat).loadout, pieces)
        }
        (Action::Place { .. }, Some(_)) => Err(Refusal::AlreadyPlaced),
        (_, None) => Err(Refusal::PlacementDue),
        (Action::Attack { .. }, Some(Turn { shots: 0, .. })) => Err(Refusal::NoShotsLeft),
        (Action::Attack { col, row, .. }, _) => {
            check_open(view, Cell::new(*col, *row), targets(view))
        }
        (Action::Cast(cast), _) => {
            let skill = usable_skill(view.config, view.public, view.seat, &cast.piece)?;
            check_aim(view, skill.effect, cast)
        }
        // Otherwise two players could pass for ever.
        (Action::EndTurn {}, Some(turn)) if !turn.has_fired => Err(Refusal::ShotDue),
        (Action::EndTurn {}, _) => Ok(()),
    }
}

fn check_open(view: Sight<'_>, cell: Cell, open: Cells) -> Result<(), Refusal> {
    if !view.config.board.contains(cell) {
        return Err(Refusal::OffBoard);
    }
    open.contains(cell)
        .then_some(())
        .ok_or(Refusal::AlreadyShot)
}

fn check_aim(view: Sight<'_>, effect: Effect, cast: &Cast) -> Result<(), Refusal> {
    if cast.rotation > 3 {
        return Err(Refusal::NoSuchRotation);
    }
    match effect {
        Effect::Move => check_move(view, &cast.destination().ok_or(Refusal::NothingToMove)?),
        Effect::Guard if view.private.guards.contains(cast.aim()) => Err(Refusal::AlreadyGuarded),
        Effect::Guard => {
            let own = view.public.side(view.seat);
            check_open(view, cast.aim(), own.open(view.config))
        }
        _ if !view.config.board.contains(cast.aim()) => Err(Refusal::OffBoard),
        Effect::Measure => Ok(()),
        _ => {
            let area = effect.area(view.config.board, cast.aim(), cast.rotation);
            (area.meets(targets(view)).then_some(())).ok_or(Refusal::AlreadyShot)
        }
    }
}

fn check_move(view: Sight<'_>, to: &Placement) -> Result<(), Refusal> {
    let (pieces, shot) = obstacles(view, &to.piece)?;
    match to.locate(view.config)? {
        cells if cells.meets(pieces) => Err(Refusal::Overlap),
        cells if cells.meets(shot) => Err(Refusal::AlreadyShot),
        _ => Ok(()),
    }
}

/// What is in the way of a piece that may move: the other pieces, and the cells that have been shot.
fn obstacles(view: Sight<'_>, piece: &Id) -> Result<(Cells, Cells), Refusal> {
    let layout = &view.private.layout;
    let placed = layout.iter().find(|placed| placed.piece == *piece);
    let own = placed.ok_or(Refusal::NothingToMove)?.cells(view.config);
    let shot = view.public.side(view.seat).shot();
    if own.meets(shot) {
        return Err(Refusal::PieceHit);
    }
    Ok((covered(view.config, layout) - own, shot))
}
