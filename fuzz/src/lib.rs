//! What the fuzzer tries with each input. Any refusal is fine, and a panic or a hang is a finding.

mod samples;

use paizhuo_shared::engine::{
    ActError, Actor, Digest, Level, Record, Rng, Round, RuleFile, Seat, Setup, Viewer, Witness,
};
use paizhuo_shared::protocol::compact::{Known, Unpacker};
use paizhuo_shared::protocol::{
    ActionRequest, FromServer, Hello, QueueRequest, Ready, Subscription, SyncRequest,
};
use paizhuo_shared::typed::decode_text;
use paizhuo_shared::{Json, games};
use serde_json::from_str;

use self::samples::SAMPLES;
pub use self::samples::seeds;

/// Two bytes choose a rule and a place in its round. The rest is a message, in either direction.
pub fn socket_message(bytes: &[u8]) {
    let [rule, place, text @ ..] = bytes else {
        return;
    };
    Unpacker::default().unpack(text);
    let Ok(text) = str::from_utf8(text) else {
        return;
    };
    let (frame, _) = Known::default().pack(&Default::default(), text.as_bytes());
    assert_eq!(Unpacker::default().unpack(&frame).as_deref(), Some(text));
    let sample = &SAMPLES[usize::from(*rule) % SAMPLES.len()];
    let round = &sample.rounds[usize::from(*place) % sample.rounds.len()];
    let _ = (
        from_str::<Hello>(text),
        from_str::<Subscription>(text),
        from_str::<SyncRequest>(text),
        from_str::<QueueRequest>(text),
    );
    if let Ok(request) = from_str::<Ready>(text) {
        let _ = sample.rules.loadout(request.loadout.as_ref());
    }
    if let Ok(request) = from_str::<ActionRequest>(text) {
        for seat in round.owing() {
            let acted = round
                .clone()
                .act(seat, &request.action(), Actor::Player, None);
            assert!(
                !matches!(acted, Err(ActError::Fault(_))),
                "a player voided a round: {acted:?}"
            );
        }
    }
    if let Ok(Some(FromServer::Update(update))) = FromServer::parse(text) {
        let seat = Some(Seat(0));
        let sent = update
            .view
            .and_then(|view| sample.rules.viewer(seat, &view).ok());
        let mut viewer = sent.unwrap_or_else(|| round.viewer(seat));
        use_view(&*viewer);
        for event in &update.events {
            let _ = viewer.fold(event);
        }
        use_view(&*viewer);
    }
}

fn use_view(viewer: &dyn Viewer) {
    let _ = (
        viewer.view(),
        viewer.legal(),
        viewer.bot(Level::Normal, &mut Rng::from_number(0)),
    );
}

/// Verifies a record, and folds it as a replay does even if that fails.
pub fn record(bytes: &[u8]) {
    let Some(record) = decode_text(bytes)
        .ok()
        .and_then(|text| Record::read(&text).ok())
    else {
        return;
    };
    let Ok(rules) = games::load(
        &record.rule.game,
        Some(record.logic_version),
        &record.rule.config_json,
    ) else {
        return;
    };
    let _ = record.verify(&*rules, &Witness::default());
    let mut round = Round::before_deal(&*rules, &record.opening());
    let _ = record
        .actions
        .iter()
        .try_for_each(|entry| round.fold(entry));
    use_view(&*round.viewer(Some(Seat(0))));
}

/// A rule file that is accepted must be one that can be played to the end.
pub fn rule_config(bytes: &[u8]) {
    let Ok(file) = RuleFile::read(bytes) else {
        return;
    };
    let Ok(rules) = games::load(&file.game, None, &file.config_json) else {
        return;
    };
    let seats = rules.seats().max;
    let bots = vec![Level::Easy; seats.into()];
    rules
        .play_out(
            &Setup::first(seats),
            Digest([0; 32]),
            &bots,
            &mut Rng::from_number(0),
        )
        .unwrap();
}

/// One byte chooses a rule. The rest is a position for its judge.
pub fn card_codes(bytes: &[u8]) {
    let [rule, text @ ..] = bytes else { return };
    if let Ok(position) = Json::from_text(String::from_utf8_lossy(text).into_owned()) {
        let _ = SAMPLES[usize::from(*rule) % SAMPLES.len()]
            .rules
            .judge(&position);
    }
}
