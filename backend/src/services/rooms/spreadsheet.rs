//! A score sheet as CSV, in the form that Excel opens rightly with a double click.

use csv::{Terminator, WriterBuilder};
use paizhuo_shared::protocol::ScoreLine;

use crate::base::input;

/// Without it, Excel reads UTF-8 in the machine's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) fn spreadsheet(lines: &[ScoreLine]) -> csv::Result<Vec<u8>> {
    let mut bytes = BYTE_ORDER_MARK.as_bytes().to_vec();
    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .from_writer(&mut bytes);
    writer.write_record(["user_id", "nickname", "rounds", "wins", "points"])?;
    for line in lines {
        writer.serialize((
            &line.user_id,
            as_text(&line.nickname),
            line.rounds,
            line.wins,
            line.points,
        ))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

/// An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date.
fn as_text(name: &str) -> String {
    let plain = input::typed(name);
    let is_formula = plain.starts_with(['=', '+', '-', '@']);
    let is_figure = plain.starts_with(|c: char| c.is_ascii_digit())
        && plain
            .chars()
            .all(|c| !c.is_alphabetic() || "eE年月日".contains(c));
    // Where a semicolon parts the columns, what follows one begins a cell.
    let name = name
        .replace(";=", ";'=")
        .replace(";+", ";'+")
        .replace(";-", ";'-")
        .replace(";@", ";'@");
    if is_formula || is_figure {
        format!("'{name}")
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text() {
        for name in [
            "=1+1", "+86", "-哥", "@SUM(A1)", "＝1", "007", "1e5", "3/4", "1月2日",
        ] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        for name in ["奶奶", "2姨", "Mei-Ling", "—"] {
            assert_eq!(as_text(name), name);
        }
        assert_eq!(as_text("a;=1+1"), "a;'=1+1");
    }
}
