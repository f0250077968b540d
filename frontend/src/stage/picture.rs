//! What a game wants on screen at one moment. The stage draws it, and animates between one and the next.

use std::rc::Rc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Seat};

use super::{Face, Flash, Painter, Rect, Space};
use crate::platform::i18n::Text;

/// What the player has picked but not yet played. The numbers mean what the game says they do.
pub(crate) type Selection = Vec<u32>;

#[derive(Default)]
pub(crate) struct Picture {
    /// For the canvas, back to front.
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) flashes: Vec<Flash>,
    pub(crate) overlay: Overlay,
}

/// Paints a sprite into the rectangle that it has reached.
pub(crate) type Look = Rc<dyn Fn(&Painter, Rect)>;

/// One thing on the canvas.
///
/// A sprite glides from where the last picture had one of the same `kind`, in its own `zone` if
/// possible. So a game animates a card from the hand to the table just by saying where it now is.
#[derive(Clone)]
pub(crate) struct Sprite {
    pub(crate) rect: Rect,
    /// `None` for scenery, which never moves.
    pub(crate) kind: Option<u32>,
    pub(crate) zone: u32,
    /// Where it comes from if it was not in the last picture. Without one, it fades in.
    pub(crate) origin: Option<Rect>,
    /// Places to pass through on the way from where it was.
    pub(crate) via: Vec<Rect>,
    /// It keeps its speed to the end of its way.
    pub(crate) is_steady: bool,
    pub(crate) look: Look,
}

impl Sprite {
    pub(crate) fn scenery(rect: Rect, look: impl Fn(&Painter, Rect) + 'static) -> Self {
        Self {
            rect,
            kind: None,
            zone: 0,
            origin: None,
            via: Vec::new(),
            is_steady: false,
            look: Rc::new(look),
        }
    }

    /// Makes it a piece that moves.
    pub(crate) fn piece(self, kind: u32, zone: u32, origin: Option<Rect>) -> Self {
        Self {
            kind: Some(kind),
            zone,
            origin,
            ..self
        }
    }
}

/// The DOM that lies over the canvas.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Overlay {
    pub(crate) plates: Vec<Plate>,
    /// Invisible buttons over the things on the canvas that can be picked.
    pub(crate) twins: Vec<Control>,
    /// What the twins are, together: "Your hand".
    pub(crate) twins_label: &'static str,
    /// The twins are the cells of a board. The focus stays on one, and the game is told which is pointed at.
    pub(crate) is_board: bool,
    /// What letting go of the twin that is being dragged would do.
    pub(crate) drop: Option<Intent>,
    pub(crate) fallback: Option<Fallback>,
    /// While events are being shown, a button that skips them has the hint's place.
    pub(crate) skippable: bool,
    pub(crate) buttons: Vec<Control>,
    /// Buttons in a sheet, where one of `buttons` needs a second choice.
    pub(crate) picker: Vec<Control>,
    /// What is going on, or what the player should do.
    pub(crate) prompt: String,
    pub(crate) note: Option<Note>,
    pub(crate) aside: Option<Aside>,
    pub(crate) tallies: Vec<Tally>,
    /// The rest of the canvas in sentences, for screen readers.
    pub(crate) description: Vec<String>,
    pub(crate) places: Places,
    /// Where the button that holds a claim window goes, in a game that has them and a table with a beat.
    pub(crate) wait: Option<Rect>,
    /// It is another seat's turn, so the viewer can be asked only for a claim.
    pub(crate) out_of_turn: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fallback {
    pub(crate) action: Action,
    /// How much of the step's time passes first, from 0 to 1.
    pub(crate) after: f64,
}

/// Where the stage's own elements go.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Places {
    pub(crate) prompt: Rect,
    pub(crate) buttons: Rect,
    pub(crate) hint: Rect,
    pub(crate) aside: Rect,
    /// A sheet rises from the bottom of this, over whatever is there.
    pub(crate) sheet: Rect,
}

/// A seat's name plate. The stage adds who sits there, their face, their total and their clock.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plate {
    pub(crate) seat: Seat,
    pub(crate) rect: Rect,
    /// Where this seat's calls appear.
    pub(crate) call: Rect,
    /// A role, such as the dealer's: one character to show, or none for a crown, and its full name.
    pub(crate) mark: Option<(&'static str, &'static str)>,
    /// A few public facts, such as the number of cards held.
    pub(crate) detail: String,
    /// The table is known to be waiting for this seat.
    pub(crate) due: bool,
}

impl Plate {
    /// From this height it has three lines, and the total stands under the face.
    pub(crate) const TALL: f64 = 48.0;

    pub(super) fn is_tall(&self) -> bool {
        self.rect.h >= Self::TALL
    }

    /// On the right of the table, the face is on the right too.
    pub(super) fn is_mirrored(&self, space: Space) -> bool {
        self.is_tall() && self.rect.x > space.width / 2.0 && self.rect.right() > space.width * 0.85
    }

    pub(crate) fn face(&self, space: Space) -> Rect {
        let Rect { x, y, w, h } = self.rect;
        let side = (h - if self.is_tall() { 11.0 } else { 0.0 }).min(w * 0.34);
        let x = x + if self.is_mirrored(space) {
            w - side
        } else {
            0.0
        };
        Rect::new(x, y, side, side)
    }
}

/// Something to press: a twin or a button.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Control {
    /// Names it from one picture to the next, so that it keeps the focus.
    pub(crate) key: String,
    pub(crate) label: String,
    /// `None` while it cannot be used.
    pub(crate) intent: Option<Intent>,
    /// Why not, for someone who tries.
    pub(crate) excuse: Option<Text>,
    /// For a twin.
    pub(crate) rect: Rect,
    pub(crate) selected: bool,
    pub(crate) draggable: bool,
    /// For a twin of a board: a finger points at it with a long press, or with a tap while it has no intent.
    pub(crate) readable: bool,
    /// The capital letter or the digit whose key presses it.
    pub(crate) shortcut: Option<&'static str>,
    /// It shows a move that is not confirmed yet.
    pub(crate) pending: bool,
    pub(crate) tone: Tone,
    /// Cards shown on a button.
    pub(crate) faces: Vec<Face>,
}

/// What pressing a control does, or else perhaps its excuse.
pub(crate) type Offer = Result<Intent, Option<Text>>;

impl Control {
    /// A button that the rules forbid stays in its place, and says why when it is pressed.
    pub(crate) fn checked(
        key: &str,
        label: &str,
        action: Result<Action, Text>,
        tone: Tone,
    ) -> Self {
        Self {
            tone,
            ..Self::offering(key, label, action.map(Intent::Act).map_err(Some))
        }
    }

    /// A button that empties the selection.
    pub(crate) fn cancel(key: &str, label: Text) -> Self {
        Self {
            tone: Tone::Quiet,
            ..Self::new(key, label.get(), Some(Intent::Select(Vec::new())))
        }
    }

    pub(crate) fn offering(key: impl Into<String>, label: impl Into<String>, offer: Offer) -> Self {
        Self {
            excuse: offer.as_ref().err().copied().flatten(),
            ..Self::new(key, label, offer.ok())
        }
    }

    pub(crate) fn new(
        key: impl Into<String>,
        label: impl Into<String>,
        intent: Option<Intent>,
    ) -> Self {
        Self {
            key: key.into(),
            label: label.into(),
            intent,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Intent {
    /// Replaces the selection. A finger that slides over twins applies this for each one.
    Select(Selection),
    /// Puts a number into the selection, or takes it out. A finger can sweep many such twins at once.
    Toggle(u32),
    /// Replaces the selection and the draft.
    Draft {
        draft: Selection,
        selection: Selection,
    },
    /// Stores something under a key of the device's, such as how a hand is arranged, and empties the selection.
    Keep(&'static str, Json),
    Act(Action),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    /// Declines or cancels.
    Quiet,
    /// The move that the player most likely wants.
    Strong,
}

/// A slip of wrapped text, such as a card's. A long one gets smaller type, and then scrolls.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Note {
    pub(crate) rect: Rect,
    /// It is at the top of the rectangle. Otherwise it is in the middle.
    pub(crate) hangs: bool,
    pub(crate) title: String,
    /// A few words after the title.
    pub(crate) detail: String,
    pub(crate) lines: Vec<String>,
    /// Smaller lines that explain the others.
    pub(crate) glosses: Vec<String>,
}

/// Captioned numbers side by side, always on screen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally {
    pub(crate) key: &'static str,
    /// What they are, together.
    pub(crate) label: &'static str,
    pub(crate) rect: Rect,
    pub(crate) figures: Vec<Figure>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    /// The caption, and what a screen reader says for it.
    pub(crate) label: String,
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) tone: Tone,
}

/// Facts that a player can call up at any time, such as a count of the unseen cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Aside {
    /// A word for its button.
    pub(crate) label: &'static str,
    pub(crate) title: String,
    /// Cards, each with a caption.
    pub(crate) items: Vec<(Face, String)>,
}
