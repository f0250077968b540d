//! What to say of a number that does not fit its field: the range that does, and not a type's name.

pub(crate) const EXPECTED: &str = "expected a whole number from ";
const TYPES: [(&str, i64, u64); 9] = [
    ("u8", 0, u8::MAX as u64),
    ("u16", 0, u16::MAX as u64),
    ("u32", 0, u32::MAX as u64),
    ("u64", 0, u64::MAX),
    ("usize", 0, usize::MAX as u64),
    ("i8", i8::MIN as i64, i8::MAX as u64),
    ("i16", i16::MIN as i64, i16::MAX as u64),
    ("i32", i32::MIN as i64, i32::MAX as u64),
    ("i64", i64::MIN, i64::MAX as u64),
];

/// A reader's complaint, with the range of the type that it expected in place of the name.
pub fn with_range(cause: &str) -> String {
    let worded = cause.rsplit_once("expected ").and_then(|(got, rest)| {
        let name = rest.split(' ').next()?;
        let (_, least, most) = TYPES.iter().find(|it| it.0 == name)?;
        let after = &rest[name.len()..];
        Some(format!("{got}{EXPECTED}{least} to {most}{after}"))
    });
    worded.unwrap_or_else(|| cause.to_owned())
}
