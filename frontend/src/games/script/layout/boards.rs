//! A table with a board, which is as large as the screen allows. All else shares what is left.

use super::{GAP, Held, LIFT, Layout, Mat, Wants, grid};
use crate::stage::{Places, Rect};

/// Between the board and the edge of the screen.
const EDGE: f64 = 3.0;

/// `aspect` is the board's height, in its widths.
pub(super) fn around(wants: &Wants<'_>, aspect: f64) -> Layout {
    let upright = stacked(wants, aspect);
    match wants.space.is_landscape().then(|| flanked(wants, aspect)) {
        Some(wide) if wide.board.w >= upright.board.w || wants.space.height < 560.0 => wide,
        _ => upright,
    }
}

fn mat(wants: &Wants<'_>, whole: Rect, is_own: bool) -> Mat {
    let in_hand = usize::from(is_own && wants.hand != Held::Nothing);
    match wants.zones > in_hand {
        true => Mat::new(whole, wants.print(), 30.0),
        false => Mat::bare(whole, wants.print()),
    }
}

/// The least and the best height of a strip.
type Depth = (f64, f64);

fn wanted(is_wanted: bool, depth: Depth) -> Depth {
    if is_wanted { depth } else { (0.0, 0.0) }
}

/// Heights that add up to `room` at most, each the same part of the way from its least to its best.
fn depths<const N: usize>(strips: [Depth; N], room: f64) -> [f64; N] {
    let least: f64 = strips.iter().map(|it| it.0).sum();
    let best: f64 = strips.iter().map(|it| it.1).sum();
    let part = ((room - least) / (best - least).max(1.0)).clamp(0.0, 1.0);
    let squeeze = (room / least.max(1.0)).min(1.0);
    strips.map(|(least, best)| (least + (best - least) * part) * squeeze)
}

/// Strips above and below the board. Four seats sit at its corners.
fn stacked(wants: &Wants<'_>, aspect: f64) -> Layout {
    let (print, seats) = (wants.print(), usize::from(wants.seats));
    let bounds = wants.space.bounds();
    let mut rest = bounds.inset(GAP);
    let near = if seats == 4 { 2 } else { 1 };
    let far = seats - near;
    let columns = if far > 4 || far == 3 { 3 } else { 2 };
    let rows = far.div_ceil(columns) as f64;
    let is_crowded = wants.zones > 0 && seats > 2;
    let seat = match (wants.zones > 0, is_crowded) {
        (false, _) => (38.0 * print, 64.0 * print),
        (true, false) => (42.0 * print, 66.0 * print),
        (true, true) => (42.0 * print, 88.0 * print),
    };
    let prompt = wants.prompt(rest.w);
    let strips = [
        (
            seat.0 * rows * if rows > 2.0 { 0.85 } else { 1.0 },
            seat.1 * rows,
        ),
        seat,
        wanted(wants.piles, (44.0, 76.0)),
        (0.0, 34.0 * print),
        (if prompt < 45.0 { 24.0 * print } else { prompt }, prompt),
        wanted(wants.hand != Held::Nothing, (64.0, 120.0)),
    ];
    let tray = wants.tray(rest.w, rest.h * 0.2);
    let free = rest.h - wants.touch() - tray - 3.0 * GAP;
    let least: f64 = strips.iter().map(|it| it.0).sum();
    let tall = ((bounds.w - 2.0 * EDGE) * aspect).min((free - least).max(free * 0.35));
    let heights = depths(strips, free - tall);
    let [above, below, piles, news, prompt, hand] = heights;
    let spare = free - tall - heights.iter().sum::<f64>();

    let mut hand = rest.cut_bottom(hand, 0.0);
    hand.cut_top(hand.h.min(LIFT), 0.0);
    let buttons = rest.cut_bottom(wants.touch(), 2.0);
    let mut buttons = buttons.centred(buttons.w.min(520.0), buttons.h);
    let sheet = rest;
    let (hint, wait) = (wants.cut_hint(&mut buttons), wants.cut_wait(&mut buttons));
    let tray = rest.cut_bottom(tray, 0.0);
    let prompt = rest.cut_bottom(prompt, spare * 0.2);
    rest.cut_top(spare * 0.5, 0.0);
    let wide = rest.w.min((tall / aspect).max(360.0));
    let mut rest = rest.centred(wide, rest.h);
    let mut above = rest.cut_top(above, 2.0);
    above.h = (above.h - 3.0).max(0.0);
    let board = rest.cut_top(tall, 2.0 * GAP - 2.0);
    let board = board.centred(tall / aspect, tall);
    let mut below = rest.cut_top(below - 3.0, 3.0 + spare * 0.15);
    let middle = rest.cut_top(piles, spare * 0.15);
    let news = rest.cut_top(news, 0.0);

    // Fewer seats, with nothing but their plates, keep to the corners too.
    let corner = (180.0 * print).min(wide / 2.0 - GAP);
    if seats == 2 && wants.zones == 0 {
        above.cut_left(above.w - corner, 0.0);
    }
    if seats < 4 && wants.zones == 0 {
        below.w = corner;
    }
    let mut near = grid(below, near, 2).into_iter();
    let own = near.next().map(|whole| mat(wants, whole, true));
    let others = grid(above, far, columns).into_iter().chain(near);
    Layout {
        mats: (own.into_iter())
            .chain(others.map(|whole| mat(wants, whole, false)))
            .collect(),
        hand,
        board,
        middle,
        news,
        tray,
        wait,
        places: Places {
            prompt,
            buttons,
            hint,
            sheet,
            ..Places::default()
        },
        ..Layout::default()
    }
}

/// The controls are on the right of the board. Up to four seats with nothing but their plates are
/// at its corners, as they are upright, and any others on its left.
fn flanked(wants: &Wants<'_>, aspect: f64) -> Layout {
    let (print, touch, seats) = (wants.print(), wants.touch(), usize::from(wants.seats));
    let bounds = wants.space.bounds();
    let mut all = bounds.centred(bounds.w - 2.0 * GAP, bounds.h - 2.0 * EDGE - 2.0);
    let mut hand = Rect::default();
    if wants.hand != Held::Nothing {
        hand = all.cut_bottom(all.h * 0.2, LIFT);
    }
    let columns = seats.div_ceil(6);
    let least = (if columns > 1 { 200.0 } else { 112.0 }, 160.0);
    let wide = (all.h / aspect).min(all.w - least.0 - least.1 - 4.0 * GAP);
    let beside = (all.w - wide - 4.0 * GAP).min(560.0);
    let left = (beside / 2.0).min(beside - least.1).max(least.0);
    let mut rest = all.centred(wide + beside + 4.0 * GAP, all.h);
    let mut left = rest.cut_left(left, 2.0 * GAP);
    let board = rest.cut_left(wide, 2.0 * GAP).centred(wide, wide * aspect);

    let is_cornered = seats <= 4 && wants.zones == 0;
    let places = match is_cornered {
        true => corners(seats, &mut left, &mut rest, 52.0 * print),
        false => column(wants, left, columns),
    };
    let mats = (places.into_iter().zip(0..)).map(|(place, nth)| mat(wants, place, nth == 0));

    let buttons = rest.cut_bottom(touch, 3.0);
    let sheet = Rect {
        h: buttons.y - 3.0 - all.y,
        ..all
    };
    let (mut hint, mut wait) = (Rect::default(), None);
    if wants.hint || wants.wait {
        let mut tools = rest.cut_top(touch, 3.0);
        (hint, wait) = (wants.cut_hint(&mut tools), wants.cut_wait(&mut tools));
    }
    let tray = rest.cut_bottom(wants.tray(rest.w, rest.h * 0.5), 0.0);
    let prompt = wants.prompt(rest.w).max(54.0 * print);
    let prompt = rest.cut_bottom(
        prompt.min(rest.h * if is_cornered { 1.0 } else { 0.55 }),
        0.0,
    );
    if is_cornered {
        rest = left;
    }
    let strips = [(0.0, 68.0 * print), wanted(wants.piles, (44.0, rest.h))];
    let [news, _] = depths(strips, rest.h);
    let news = rest.cut_bottom(news, 0.0);
    Layout {
        mats: mats.collect(),
        hand,
        board,
        middle: rest,
        news,
        tray,
        wait,
        places: Places {
            prompt,
            buttons,
            hint,
            sheet,
            ..Places::default()
        },
        ..Layout::default()
    }
}

/// Clockwise from the bottom left, cut from the ends of the two sides. Two seats are opposite.
fn corners(seats: usize, left: &mut Rect, right: &mut Rect, depth: f64) -> Vec<Rect> {
    let mut places = vec![left.cut_bottom(depth, GAP)];
    places.extend((seats > 2).then(|| left.cut_top(depth, GAP)));
    places.extend((seats > 1).then(|| right.cut_top(depth, GAP)));
    places.extend((seats > 3).then(|| right.cut_bottom(depth, GAP)));
    places
}

/// The viewer is at the bottom, and the seats after them go up, as a clock's hand does there.
fn column(wants: &Wants<'_>, side: Rect, columns: usize) -> Vec<Rect> {
    let seats = usize::from(wants.seats);
    let rows = seats.div_ceil(columns) as f64;
    let deepest = if wants.zones > 0 { 150.0 } else { 60.0 } * wants.print();
    let place = |cell: Rect| {
        let depth = cell.h.min(deepest);
        let down = ((cell.y - side.y) / (cell.h + GAP) / (rows - 1.0).max(1.0)).min(1.0);
        Rect::new(cell.x, cell.y + (cell.h - depth) * down, cell.w, depth)
    };
    let cells = grid(side, seats, columns).into_iter();
    cells.rev().map(place).collect()
}
