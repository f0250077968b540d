use std::fs;

use super::check;

/// The faults of a tree of these files. Each folder with a `src` is a crate named after it.
fn faults(files: &[(&str, &str)]) -> String {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let file = root.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
        let (folder, _) = path.split_once("/src/").unwrap();
        let manifest = format!("name = \"the-{}\"", folder.rsplit('/').next().unwrap());
        fs::write(root.path().join(folder).join("Cargo.toml"), manifest).unwrap();
    }
    check(root.path()).map_or_else(|faults| faults.to_string(), |()| String::new())
}

/// Two folders deep in a crate, of which `b` uses `a`, with this code in `a`.
fn faults_with(code: &str) -> String {
    faults(&[
        ("x/src/lib.rs", "mod top;"),
        (
            "x/src/top/mod.rs",
            "mod a; mod b; pub use b::B as Passed; pub use self::b::inner::*; struct Own(a::A);",
        ),
        ("x/src/top/a/mod.rs", "mod inner; pub struct A;"),
        ("x/src/top/a/inner.rs", code),
        (
            "x/src/top/b.rs",
            "pub mod inner;\nuse super::a::A; pub struct B;",
        ),
        ("x/src/top/b/inner.rs", "pub fn deep() {}"),
    ])
}

#[test]
fn this_project_keeps_its_layers() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    check(&root).unwrap_or_else(|faults| panic!("{faults}"));
}

#[test]
fn a_circle_is_named_with_its_files_and_lines() {
    assert_eq!(
        faults_with("\n\nuse crate::top::b::B;"),
        "A circle in x/src/top, a → b → a:\n  x/src/top/a/inner.rs:3: crate::top::b::B\n  \
         then x/src/top/b.rs:2: super::a::A (1 of 1)\n"
    );
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for code in [
        "use crate::{top::{b::{self}, Own}};",
        "use super::super::Passed;",
        "use crate::top::deep;",
        "use crate::top::*; fn f() { deep() }",
        "use crate::top::b::made_by_a_macro;",
        "use crate::top as up; fn f(_: up::b::B) {}",
        "fn f() { view! { <p on:click=move |_| crate::top::b::inner::deep() /> } }",
        "mod inline { fn f() { use crate::top::b::*; } }",
        "#[cfg(test)] mod tests; use crate::top::Passed;",
    ] {
        assert!(
            faults_with(code).contains("A circle in x/src/top"),
            "{code}"
        );
    }
}

#[test]
fn the_parent_tests_and_mere_words_make_no_circle() {
    for code in [
        "use crate::top::Own;",
        "use crate::top::*; fn f(b: Own) {}",
        "#[cfg(test)] mod tests { use crate::top::b::B; }",
        "/// [`crate::top::b::B`]\nconst A: &str = \"crate::top::b\";",
    ] {
        assert_eq!(faults_with(code), "", "{code}");
    }
}

#[test]
fn files_may_use_each_other_except_at_the_top_of_a_crate_with_layers() {
    let in_crate = |name: &str| {
        faults(&[
            (&format!("{name}/src/main.rs"), "mod app; mod cli;"),
            (&format!("{name}/src/app.rs"), "use crate::cli;"),
            (&format!("{name}/src/cli.rs"), "use crate::app;"),
        ])
    };
    assert_eq!(in_crate("x"), "");
    assert!(in_crate("backend").starts_with("A circle in backend/src, app → cli → app:"));
}

#[test]
fn a_folder_may_not_use_a_higher_one() {
    let with_store = |code| {
        faults(&[
            (
                "backend/src/main.rs",
                "mod app; mod base; mod services; mod store; struct Root;",
            ),
            ("backend/src/app.rs", ""),
            ("backend/src/base.rs", ""),
            ("backend/src/services.rs", ""),
            ("backend/src/store.rs", code),
        ])
    };
    assert_eq!(with_store("use crate::base::Limits;"), "");
    assert_eq!(
        with_store("use crate::services::Lobby;"),
        "In backend, store may not use services:\n  backend/src/store.rs:1: crate::services::Lobby\n"
    );
    assert!(with_store("use crate::app::App;").contains("store may not use app"));
    assert!(with_store("use crate::Root;").contains("store may not use the crate's root"));
}

#[test]
fn a_crate_may_use_neither_a_higher_one_nor_another_game() {
    let with_game = |code| {
        faults(&[
            ("shared/engine/src/lib.rs", ""),
            ("shared/games/go/src/lib.rs", code),
            ("shared/games/chess/src/lib.rs", ""),
            ("shared/protocol/src/lib.rs", ""),
            ("shared/src/lib.rs", "use the_go::Go;"),
        ])
    };
    assert_eq!(with_game("use the_engine::Game;"), "");
    assert!(with_game("use the_chess::Board;").contains("may not use shared/games/chess"));
    assert!(with_game("fn f(_: the_protocol::Id) {}").contains("may not use shared/protocol"));
}
