//! What the player has picked but not yet played, and how the stage's numbers hold it.

use paizhuo_shared::games::tactics::{Action, Arena, Cell, Order, Slot, UnitId};

use super::Sight;
use crate::stage::{Intent, Selection};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Choice {
    pub(super) unit: Option<UnitId>,
    /// With none, an empty cell means a move and an enemy an attack.
    pub(super) slot: Option<Slot>,
    /// The cell that is aimed at. Pressing it again confirms.
    pub(super) cell: Option<Cell>,
}

const NONE: u8 = u8::MAX;

impl Choice {
    pub(super) fn of(unit: UnitId) -> Self {
        Self {
            unit: Some(unit),
            ..Self::default()
        }
    }

    pub(super) fn read(selection: &[u32]) -> Self {
        let [unit, slot, col, row] = selection.first().map_or([NONE; 4], |it| it.to_be_bytes());
        Self {
            unit: (unit != NONE).then_some(UnitId(unit)),
            slot: Slot::ALL.get(usize::from(slot)).copied(),
            cell: (col != NONE).then_some(Cell::new(col, row)),
        }
    }

    pub(super) fn write(self) -> Selection {
        let Cell { col, row } = self.cell.unwrap_or(Cell::new(NONE, NONE));
        let slot = self.slot.map_or(NONE, |slot| slot as u8);
        Vec::from_iter(
            self.unit
                .map(|unit| u32::from_be_bytes([unit.0, slot, col, row])),
        )
    }

    pub(super) fn select(self) -> Intent {
        Intent::Select(self.write())
    }

    /// As far as the position allows it. The only hero that may act needs no picking.
    pub(super) fn within(self, arena: Arena<'_>) -> Self {
        let ready = arena
            .public
            .standing()
            .filter(|unit| arena.may_act(unit).is_ok());
        match Vec::from_iter(ready.map(|unit| unit.id))[..] {
            ref ready if self.unit.is_some_and(|unit| ready.contains(&unit)) => self,
            [only] => Self::of(only),
            _ => Self::default(),
        }
    }

    /// What pressing a cell would tell the chosen hero to do.
    pub(super) fn order_at(self, arena: Arena<'_>, cell: Cell) -> Order {
        match self.slot {
            Some(slot) => Order::Use(slot, cell),
            None if arena.public.at(cell).is_some() => Order::Use(Slot::Attack, cell),
            None => Order::Move(cell),
        }
    }

    /// The choice that puts a button for this action on screen.
    pub(super) fn leading_to(view: &Sight, action: Action) -> Self {
        let Some(((hero, order), seat)) = action.order().zip(view.seat()) else {
            return Self::default();
        };
        let unit = view.public.squad(seat).find(|unit| unit.hero == hero);
        let (slot, cell) = match order {
            Order::Move(to) => (None, Some(to)),
            Order::Use(slot, target) => (Some(slot), Some(target)),
            Order::Wait => (None, None),
        };
        Self {
            unit: unit.map(|unit| unit.id),
            slot,
            cell,
        }
    }
}
