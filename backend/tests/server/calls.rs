//! The host's folder of clips.

use std::fs;

use serde_json::json;
use url::form_urlencoded::byte_serialize;

use crate::harness::{Server, assert_contains};

#[test]
fn clips_are_found_by_their_words_however_the_files_are_named() {
    let mut server = Server::stopped(&[]);
    let folder = server.path("calls");
    fs::create_dir(&folder).unwrap();
    for name in [
        "对三.mp3",
        "碰！.M4A",
        "Pair of Fours.wav",
        "ｈｕ.ogg",
        "._对三.mp3",
        "notes.txt",
    ] {
        fs::write(folder.join(name), name).unwrap();
    }
    fs::write(folder.join("long.mp3"), vec![0; (1 << 20) + 1]).unwrap();
    fs::write(server.path("outside.mp3"), "").unwrap();
    server.run();
    assert_contains(&server.log(), "larger than 1 MiB");
    assert_contains(&server.log(), "notes.txt");

    let visitor = server.anonymous();
    let listed = || visitor.get("/api/calls").ok()["calls"].clone();
    assert_eq!(listed(), json!(["hu", "pairoffours", "对三", "碰"]));
    let clip = |call: &str| {
        let call: String = byte_serialize(call.as_bytes()).collect();
        visitor.get(&format!("/api/calls/{call}"))
    };
    let peng = clip("碰");
    assert_eq!(
        (peng.header("content-type"), &*peng.text),
        (Some("audio/mp4"), "碰！.M4A")
    );
    for missing in ["long", "notes", "../outside", "../outside.mp3"] {
        clip(missing).is("404 not_found");
    }
    fs::remove_dir_all(folder).unwrap();
    assert_eq!(listed(), json!([]));
}

#[test]
fn a_stranger_hears_no_clip_of_a_site_that_is_by_invitation() {
    let server = Server::with(&["--access", "invite"]);
    for path in ["/api/calls", "/api/calls/hu"] {
        server
            .anonymous()
            .get(path)
            .is("403 forbidden invite_required");
    }
}
