//! The host's own name, logo and notice.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use crate::harness::{Server, assert_has};

const CHANGE: &str = "/api/admin/appearance";

#[test]
fn the_appearance_is_an_admin_s_to_change_and_outlasts_a_restart() {
    let mut server = Server::start();
    let (admin, chosen) = (
        server.admin(),
        json!({"name": "陈家 <b>", "notice": "\"周五\"", "hidden": ["tactics"], "hide_rewards": true}),
    );
    server
        .guest()
        .send("PUT", CHANGE, chosen.to_string())
        .is("403 forbidden not_admin");
    admin
        .send("PUT", CHANGE, json!({"name": "名".repeat(25)}).to_string())
        .is("400 bad_request name_too_long");
    admin.send("PUT", CHANGE, chosen.to_string()).ok();
    let logo = |png: &[u8]| {
        admin.send(
            "PUT",
            &format!("{CHANGE}/logo"),
            json!({"png": BASE64_STANDARD.encode(png)}).to_string(),
        )
    };
    logo(b"<svg onload='alert(1)'/>").is("400 bad_request");
    logo(include_bytes!("../../../frontend/public/icon-192.png")).ok();
    server.restart();

    assert_has(&server.anonymous().get("/api/appearance").ok(), chosen);
    let html = server.anonymous().get("/").text;
    assert!(
        html.contains(r#"data-site-name="陈家 &lt;b&gt;""#)
            && html.contains(r#"data-site-notice="&quot;周五&quot;""#)
    );
    assert!(html.contains("/logo.png?v=") && !html.contains("<b>"));
    server.restart_with("--access=invite");
    assert!(!server.anonymous().get("/").text.contains("周五"));
    server
        .anonymous()
        .get("/api/appearance")
        .is("403 forbidden invite_required");
}
