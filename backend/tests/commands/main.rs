//! The commands that need no running server, run as a user runs them.

mod authoring;
mod bench;
mod judge;
mod logic_files;
mod rule_files;
mod simulate;
mod tools;
mod usage;
mod verify;
mod workbench;

use std::process::Command;

use serde_json::Value;
use tempfile::NamedTempFile;

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn lines(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap();
        self.out.lines().map(parse).collect()
    }

    #[track_caller]
    fn printed(&self, part: &str) {
        assert!(self.out.contains(part), "{}{}", self.out, self.err);
    }

    /// Asserts that the command failed with one line that holds `cause`.
    #[track_caller]
    fn failed_with(&self, cause: &str) {
        assert!(self.err.contains(cause), "{}", self.err);
        assert_eq!((self.status, self.err.lines().count()), (1, 1));
        assert_eq!(self.out, "");
    }
}

fn saved(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn path(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

/// As Windows PowerShell saves a text.
fn utf16(text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn paizhuo(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let input = saved(input);
    let output = Command::new(env!("CARGO_BIN_EXE_paizhuo"))
        .args(args)
        .stdin(input.reopen().unwrap())
        .output()
        .unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}
