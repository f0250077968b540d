//! What the rule book lets a viewer know, and the loadouts that the conformance suite plays.

use super::*;

pub(crate) fn may_know(public: &Public, private: &[Private], viewer: Option<Seat>) -> Value {
    let own = viewer.map(|seat| &private[seat.index()]);
    let sides = public.sides.iter().map(|side| {
        let readings = Vec::from_iter(side.readings.iter().map(|it| (it.finding, it.cells)));
        json!({
            "player": (&side.loadout, side.placed, side.energy, side.charge),
            "shots": (side.hits, side.misses, side.blocked),
            "found": (&side.sunk, readings),
        })
    });
    let winner_s_layout = match public.phase {
        Phase::Over { winner, .. } => Some(&private[winner.index()].layout),
        _ => None,
    };
    json!({
        "layout": own.map(|own| &own.layout),
        "guards": own.map(|own| own.guards),
        "sides": sides.collect::<Vec<_>>(),
        "dice": public.dice,
        "turn": public.turn(),
        "end": winner_s_layout,
    })
}

pub(crate) fn sample_loadouts(config: &Config) -> Vec<Loadout> {
    let mut samples = vec![
        loadout("survivor", BLADES).at_levels(|_| 5),
        loadout("scout", TOOLS).at_levels(|_| 2),
        loadout(
            "duelist",
            ["dagger", "torch", "shield", "boots", "crossbow"],
        ),
    ];
    samples.retain(|loadout| loadout.check(config).is_ok());
    samples
}

#[test]
fn the_others_cannot_tell_where_a_guard_or_a_moved_piece_went() {
    for pair in [
        [cast("shield", "a1", 0), cast("shield", "h8", 0)],
        [
            moving(at("dagger", "a8", 0)),
            moving(at("spyglass", "c7", 0)),
        ],
    ] {
        let [first, second] = pair.map(|action| {
            let mut round = Table::battle(TOOLS).round;
            let events = round.act(ME, &action).unwrap();
            [Some(ME), Some(FOE), None].map(|viewer| {
                let mut sent = events.clone();
                sent.retain(|told| told.to.includes(viewer));
                (sent, round.view(viewer).to_json(), round.timer())
            })
        });
        assert_ne!(first[0], second[0]);
        assert_eq!(first[1..], second[1..]);
    }
}

#[test]
fn a_predicted_shot_shows_as_fired_wherever_it_lands() {
    for (action, aim) in [
        (attack("a1"), "a1"),
        (attack("h8"), "h8"),
        (cast("bomb", "a1", 0), "b2"),
    ] {
        let mut view = Table::battle(BLADES).round.view(Some(ME));
        for event in Backpack::predict(view.due().unwrap(), &action) {
            view.fold(&event);
        }
        let side = view.public.side(FOE);
        assert_eq!(Chart::new(&view.config, side).mark(cell(aim)), Mark::Fired);
        assert_eq!(side.shot(), Cells::NONE);
    }
}
