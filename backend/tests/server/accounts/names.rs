//! Names in every script, and none that shows as nothing.

use serde_json::json;

use super::{LOGIN, ME, REGISTER};
use crate::harness::Server;

#[test]
fn a_username_may_have_the_marks_and_joiners_of_its_script_and_nothing_hidden() {
    let server = Server::start();
    let nobody = server.anonymous();
    let account = |username: &str| json!({"username": username, "password": "correct horse"});
    for username in [
        "น้อง",
        "लक्ष्मी",
        "தமிழ்",
        "မြန်မာ",
        "ខ្មែរ",
        "ශ්\u{200d}රී",
        "علی\u{200c}رضا",
        "བཀྲ་ཤིས",
        "İpek",
        "ọ̀ṣun",
    ] {
        let user = nobody.sign_in(REGISTER, account(username));
        assert_eq!(nobody.sign_in(LOGIN, account(username)).id, user.id);
    }
    for username in [
        "\u{3164}\u{3164}",
        "mei\u{3164}",
        "m\u{200d}ei",
        "mei\u{fe0f}",
        "m\u{34f}ei",
        "\u{e49}\u{e49}",
        "a.\u{301}",
    ] {
        nobody
            .post(REGISTER, account(username))
            .is("400 bad_request username_invalid");
    }
    // One that was taken before it would have been refused.
    server.sql("UPDATE users SET username = 'mei\u{1160}' WHERE username = 'น้อง'");
    nobody.post(LOGIN, account("mei\u{3164}")).ok();
}

#[test]
fn a_text_that_shows_as_nothing_counts_as_empty_and_real_ones_stay_whole() {
    let server = Server::start();
    let user = server.guest();
    let table = user.open(json!({}));
    let rename = |text: &str| user.patch(ME, json!({"nickname": text}));
    let say = |text: &str| user.ask(&table, "chat", json!({"text": text}));
    let name = |text: &str| user.configure(&table, json!({"name": text})).ok()["name"].take();
    for blank in [
        "\u{3164}",
        "\u{115f}\u{1160}",
        "\u{ffa0}",
        "\u{2800}",
        "\u{200d} \u{200c}",
        "\u{fe0f}",
        "\u{ad}",
        "\u{34f}",
        "\u{17b4}",
        "\u{180e}",
        "\u{e0041}",
        "\u{301}",
    ] {
        rename(blank).is("400 bad_request nickname_empty");
        say(blank).is("400 bad_request text_empty");
        assert_eq!(name(blank), "");
    }
    let guest = server.named("\u{3164}").me().ok();
    assert_eq!(guest["unnamed"], true);
    assert_eq!(name("\u{3164}阿\u{ad}明\u{3164}\u{2800}Mei"), "阿明 Mei");
    for whole in [
        "👩\u{200d}👩\u{200d}👧",
        "❤\u{fe0f}\u{200d}🔥 1\u{fe0f}\u{20e3}",
        "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
        "علی\u{200c}رضا",
        "അവന്\u{200d}",
        "葛\u{e0100}城",
        "( \u{361}° \u{35c}ʖ \u{361}°)",
    ] {
        assert_eq!(rename(whole).ok()["nickname"], whole);
        assert_eq!(say(whole).ok()["text"], whole);
        assert_eq!(name(whole), whole);
    }
}
