//! The web tools that a machine with no conda builds for itself, and the advice when it cannot.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[test]
fn every_tool_is_first_tried_at_one_version_with_its_locked_dependencies() {
    let folder = TempDir::new().unwrap();
    let cargo = folder.path().join("cargo");
    fs::write(&cargo, "#!/bin/sh\necho \"$*\"\n").unwrap();
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();
    let bare = "from_conda() { false; }; has_rust() { true; }; version() { echo 0; }";
    let script = format!(". scripts/tools.sh; PATH=$0:$PATH; {bare}; need_build_tools");
    let mut bash = Command::new("bash");
    bash.args(["-c", &script]).arg(folder.path());
    let installs = String::from_utf8(bash.current_dir(ROOT).output().unwrap().stdout).unwrap();
    assert_eq!(installs.lines().count(), 3, "{installs}");

    let sources = ["scripts/tools.sh", "xtask/src/page/mod.rs"];
    let text = sources.map(|file| fs::read_to_string(format!("{ROOT}/{file}")).unwrap());
    let advice = text.iter().flat_map(|text| text.lines());
    let advice = advice.filter(|line| line.contains(": cargo install "));
    for line in installs.lines().chain(advice) {
        assert!(
            line.contains("--locked") && line.contains("--version"),
            "{line}"
        );
    }
}
