//! A table with no board: seats round the piles in the middle, and the hand at the bottom.

use super::{GAP, Held, LIFT, Layout, Mat, Wants, grid};
use crate::stage::{Places, Rect};

/// Where nothing else lies in the middle, what each seat has played lies there, in front of it.
pub(super) fn around(wants: &Wants<'_>) -> Layout {
    let others = usize::from(wants.seats) - 1;
    if wants.piles || wants.zones < 2 || others > 3 {
        return seated(wants);
    }
    let mut layout = seated(&Wants {
        zones: 1,
        piles: true,
        ..*wants
    });
    let mut field = layout.middle.inset(GAP.min(layout.middle.h * 0.05));
    let rows = (1 + others.div_ceil(2)) as f64;
    let depth = (field.h + 3.0) / rows - 3.0;
    layout.fronts.push(field.cut_bottom(depth, 3.0));
    let far = (others % 2 == 1).then(|| field.cut_top(depth, 3.0));
    let sides = grid(field, others / 2 * 2, 2);
    let (left, right) = (sides.first().copied(), sides.last().copied());
    layout
        .fronts
        .extend([left, far, right].into_iter().flatten());
    layout
}

fn seated(wants: &Wants<'_>) -> Layout {
    let Wants { space, zones, .. } = *wants;
    let (print, touch) = (wants.print(), wants.touch());
    let all = space.bounds().inset(GAP);
    // Seats that are far apart are hard to take in at a glance.
    let all = all.centred(all.w.min(all.h * 2.5), all.h.min(all.w * 2.3));
    let (mut rest, others) = (all, usize::from(wants.seats.saturating_sub(1)));
    let plate = 52.0 * print;
    let short = space.is_landscape() && all.h < 470.0;
    let depth = match wants.hand {
        Held::Cards => all.h * if short { 0.27 } else { 0.21 } * print,
        _ if space.is_landscape() && zones > 1 => all.h * 0.22,
        Held::Nothing if !space.is_landscape() => 0.0,
        _ => (all.h * 0.1).max(plate),
    };
    let mut hand = rest.cut_bottom(depth, if depth > 0.0 { LIFT + 2.0 } else { 0.0 });
    let mut buttons = rest.cut_bottom(touch, 3.0);
    if !short {
        buttons = buttons.centred(buttons.w.min(520.0), buttons.h);
    }
    let sheet = rest;
    let hint = wants.cut_hint(&mut buttons);
    let tray = wants.tray(all.w, all.h * if short { 0.17 } else { 0.25 });
    let tray = rest.cut_bottom(tray, if tray > 0.0 { 3.0 } else { 0.0 });
    let beside = buttons.w * if wants.wait { 0.34 } else { 0.42 };
    let prompt = match short && wants.prompt(beside) <= touch.max(56.0) {
        true => buttons.cut_left(beside, GAP),
        false => rest.cut_bottom(wants.prompt(all.w).min(rest.h * 0.28), 2.0),
    };
    let mut own = if space.is_landscape() {
        let side = hand.cut_left(all.w * if zones > 1 { 0.36 } else { 0.22 }, GAP);
        if zones <= 1 && !short {
            hand.cut_right(side.w, GAP);
        }
        side.centred(side.w, if zones > 1 { side.h } else { plate })
    } else {
        let depth = if zones > 1 { 80.0 * print } else { plate };
        rest.cut_bottom(depth.min(rest.h * 0.22), GAP)
    };
    // An upright phone has no room for it among the buttons.
    let wait = match space.is_landscape() || own.h < space.touch() {
        true => wants.cut_wait(&mut buttons),
        false => wants.wait.then(|| {
            let place = own.cut_right(76.0 * print, GAP);
            place.centred(place.w, touch.min(place.h))
        }),
    };

    let roomy = if zones > 1 { 185.0 } else { 125.0 } * print;
    let sides = match others {
        _ if short => others,
        _ if !space.is_landscape() => 0,
        2..=4 => 2,
        5..=6 => 4,
        7.. => 6,
        _ => 0,
    };
    let mut column = |count: usize, cut: fn(&mut Rect, f64, f64) -> Rect| {
        let columns = count.div_ceil(3);
        let share = [0.0, if zones > 1 { 0.32 } else { 0.26 }, 0.39][columns.min(2)];
        let area = cut(&mut rest, all.w * share, GAP);
        let area = area.centred(area.w, area.h.min(roomy * 1.2 * count as f64));
        grid(area, count, columns)
    };
    let left = column(sides.div_ceil(2), Rect::cut_left);
    let right = column(sides / 2, Rect::cut_right);
    let far = others - sides;
    let columns = match far {
        4 => 2,
        3 if zones > 1 => 2,
        _ => far.clamp(1, 3),
    };
    let rows = far.div_ceil(columns) as f64;
    let share = match () {
        () if !wants.piles => 0.74,
        () if zones > 1 => 0.5 + 0.06 * rows,
        () => 0.42 + 0.07 * rows + if rows > 2.0 { 0.04 } else { 0.0 },
    };
    let band = rest.cut_top((roomy * rows).min(rest.h * share), GAP);
    let band = band.centred(band.w.min(360.0 * columns as f64), band.h);
    let news = rest.cut_bottom((30.0 * print).min(rest.h * 0.4), 2.0);

    let mat = |whole| match zones {
        0 => Mat::bare(whole, print),
        1 if wants.hand == Held::Trinkets => Mat::new(whole, print, 22.0),
        1 => Mat::new(whole, print, 44.0),
        _ => Mat::new(whole, print, 100.0),
    };
    // The viewer's first zone is their hand.
    let own = match zones > 1 {
        true => mat(own),
        false => Mat {
            plate: own,
            ..Mat::bare(own, print)
        },
    };
    let others = left.into_iter().rev().chain(grid(band, far, columns));
    Layout {
        mats: [own]
            .into_iter()
            .chain(others.chain(right).map(mat))
            .collect(),
        hand,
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
