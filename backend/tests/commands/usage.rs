use crate::{paizhuo, path, saved};

#[test]
fn a_misplaced_url_is_named_without_its_password() {
    for (url, shown) in [
        ("postgres://me:hunter2@127.0.0.1/cards", "'postgres:…'"),
        (
            "postgres://127.0.0.1/cards?password=hunter2",
            "'postgres:…'",
        ),
        ("postgres：//me：hunter2＠127.0.0.1", "'postgres:…'"),
        ("nats://hunter2@127.0.0.1", "'nats:…'"),
        ("http://127.0.0.1:80", "'http://127.0.0.1:80'"),
    ] {
        let file = saved(format!("lease_seconds = {url:?}"));
        for (args, status) in [
            (&["migrate", url][..], 2),
            (&[url], 2),
            (&["serve", "--lease-seconds", url], 2),
            (&["serve", "--config", path(&file)], 1),
        ] {
            let ran = paizhuo(args, "");
            assert_eq!(ran.status, status, "{}", ran.err);
            assert!(ran.err.contains(shown), "{}", ran.err);
            assert!(!ran.err.contains("hunter2"), "{}", ran.err);
        }
    }
}
