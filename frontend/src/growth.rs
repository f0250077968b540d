pub(crate) fn level(_: &str, item: &str) -> Option<u8> {
    match item {
        "crossbow" => None,
        "torch" => Some(2),
        _ => Some(0),
    }
}
pub(crate) fn upgrade_href(_: &str) -> Option<String> {
    None
}
pub(crate) fn can_upgrade(_: &str, _: &str) -> bool {
    false
}
