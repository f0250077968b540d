//! What checking a round's record found, in plain words.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{RecordFault, script};
use paizhuo_shared::protocol::{ApiError, RoundId};
use paizhuo_worker::Depth;

use crate::platform::api;
use crate::platform::i18n::{Language, Text, language, t, tf};
use crate::platform::route::Route;
use crate::session::{self, Session, Verdict};
use crate::widgets::{Icon, button, dialog, dynamic, group, icon, link, text, when};

const SOUND: Icon = Icon("M12 3l8 3v6c0 4.5-3 7.5-8 9-5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5");
const UNSURE: Icon = Icon("M12 3l8 3v6c0 4.5-3 7.5-8 9-5-1.5-8-4.5-8-9V6z");
const BROKEN: Icon = Icon("M12 3l10 18H2zM12 10v5M12 18v.1");

/// `None` while the check runs.
type Check = RwSignal<Option<Result<Verdict, ApiError>>>;

pub(super) fn fairness(session: Session) -> AnyView {
    let ended = Memo::new(move |_| {
        let round = session.round.get().map(|round| (round.id, round.rule.game));
        round.filter(|_| session.outcome.with(Option::is_some))
    });
    dynamic(move || {
        let parts = ended.get().map(|(round, game)| {
            let replay = text("span", "", t("看回放", "Watch the replay"));
            let href = Route::Replay(Some(round.clone())).href();
            vec![
                badge(Some(round), None, game),
                link("button quiet", href, vec![icon(Icon::PLAY), replay]),
            ]
        });
        group("div", "fairness", parts.unwrap_or_default())
    })
}

/// Checks `record`, or else fetches that of `round`, and shows the verdict as a button that explains it.
pub(super) fn badge(round: Option<RoundId>, record: Option<Json>, game: String) -> AnyView {
    let check: Check = RwSignal::new(None);
    let run = move || {
        let (round, record) = (round.clone(), record.clone());
        check.set(None);
        spawn_local(async move { _ = check.try_set(Some(verify(round, record).await)) });
    };
    run();
    let open = RwSignal::new(false);
    let look = Memo::new(move |_| check.with(|check| look(check.as_ref(), &game)));
    let face = dynamic(move || {
        let (_, picture, headline) = look.get();
        vec![icon(picture), text("span", "", headline)].into_any()
    });
    let details = when(
        move || open.get(),
        move || {
            let run = run.clone();
            let body = dynamic(move || explanation(check, look.get().2, run.clone()));
            dialog(
                t("公平性验证", "Fairness check"),
                move || open.set(false),
                vec![body],
            )
        },
    );
    view! {
        <button type="button" class="button quiet verdict" data-verdict=move || look.get().0 aria-live="polite" on:click=move |_| open.set(true)>
            {face}
        </button>
        {details}
    }
    .into_any()
}

async fn verify(round: Option<RoundId>, record: Option<Json>) -> Result<Verdict, ApiError> {
    let record = match (record, &round) {
        (None, Some(round)) => session::record_of(round).await?,
        (record, _) => record.unwrap_or_default(),
    };
    session::verdict(round.as_ref(), record).await
}

/// A name for the styles, a picture and a headline.
fn look(check: Option<&Result<Verdict, ApiError>>, game: &str) -> (&'static str, Icon, Text) {
    let Some(Ok(Verdict { finding, witness })) = check else {
        return match check {
            None => ("checking", UNSURE, t("正在验证……", "Checking…")),
            Some(_) => ("unchecked", UNSURE, t("没能验证", "Not checked")),
        };
    };
    match (finding, witness.entropy.is_some()) {
        // Many such games have no deal.
        (Ok(Depth::Replayed), true) if game == script::GAME => {
            ("fair", SOUND, t("对局已验证", "Round verified"))
        }
        (Ok(Depth::Replayed), true) => ("fair", SOUND, t("发牌已验证", "Deal verified")),
        (Ok(Depth::Replayed), false) => {
            ("unseen", UNSURE, t("记录前后一致", "Record is consistent"))
        }
        (Ok(Depth::ChainOnly), _) => ("partial", UNSURE, t("只验证了一部分", "Partly checked")),
        (Err(RecordFault::Format { .. }), _) => ("unchecked", UNSURE, t("没能验证", "Not checked")),
        (Err(_), _) => ("tampered", BROKEN, t("记录被改动过", "Record was altered")),
    }
}

fn explanation(check: Check, headline: Text, again: impl Fn() + 'static) -> AnyView {
    let found = check.get();
    let mut parts = vec![text("h3", "", headline)];
    let mut say = |class, sentence: &str| parts.push(text("p", class, sentence.to_owned()));
    match found {
        None => {}
        Some(Err(error)) => {
            say("", &api::explain(&error));
            parts.push(button("button", t("再试一次", "Try again"), again));
        }
        Some(Ok(Verdict {
            finding: Err(fault),
            ..
        })) => say("problem", &fault_in_words(&fault)),
        Some(Ok(Verdict {
            finding: Ok(depth),
            witness,
        })) => {
            say("", depth_in_words(depth).get());
            say("", match (witness.commitment, witness.entropy) {
                (Some(_), Some(_)) => t(
                    "发牌前，牌桌先封存了它的秘密，这台设备再加入自己的随机数。两样都和记录对得上，所以这副牌事后没有被换过。",
                    "Before the deal the table sealed its secret, and this device then added a random number of its own. The record matches both, so the deal was not changed afterwards.",
                ),
                (Some(_), None) => t(
                    "记录里的秘密正是这台设备在发牌前看到封存的那个，但这台设备的随机数没有参与洗牌。",
                    "The record's secret is the one that this device saw sealed before the deal, but this device had no part in the shuffle.",
                ),
                (None, _) => t(
                    "这台设备没有见证这一局的发牌，所以只能说明记录本身没有矛盾。当时在座玩家的设备可以做完整的验证。",
                    "This device did not see this round being dealt, so it can tell only that the record agrees with itself. The device of someone who played can check the rest.",
                ),
            }.get());
            say("soft small", t(
                "验证管不了两件事：运行服务器的人能看到所有的牌；如果他自己也坐在桌上，还能挑选牌局。",
                "The check has two limits: whoever runs the server can see every card, and could choose the deal if they also hold a seat.",
            ).get());
        }
    }
    group("div", "stack", parts)
}

fn depth_in_words(depth: Depth) -> Text {
    match depth {
        Depth::Replayed => t(
            "这台设备按规则重新发了牌、重走了每一步，结果和记录完全一样。",
            "This device dealt the round again and replayed every move by the rules, with exactly the result in the record.",
        ),
        Depth::ChainOnly => t(
            "这一局用的是别的版本的规则，或者它的脚本在这台设备上运行不了，所以没有重走。只核对了封存的秘密和哈希链，两样都完好。paizhuo verify 命令可以验证其余部分。",
            "This round was played by another version of the rules or by a script that this device could not run. Only the sealed secret and the hash chain were checked, and both hold. The command paizhuo verify can check the rest.",
        ),
    }
}

/// The `cause` is a reader's or a game's own words, which are English.
fn because(fault: Text, cause: &str) -> String {
    match language() {
        Language::En => format!("{} ({cause})", fault.get()),
        Language::Zh => fault.get().to_owned(),
    }
}

pub(super) fn fault_in_words(fault: &RecordFault) -> String {
    let fixed = match fault {
        RecordFault::Unreadable { cause } => {
            return because(
                t("这不是一份对局记录。", "This is not a round's record."),
                cause,
            );
        }
        RecordFault::Rule { cause } => {
            return because(
                t(
                    "记录里的规则没法玩。",
                    "The record's rule cannot be played.",
                ),
                cause,
            );
        }
        RecordFault::Sequence { action } => {
            return tf!(
                "第 {action} 个动作缺失或顺序不对。",
                "Action {action} is missing or out of place."
            );
        }
        RecordFault::Hash { action: 1 } => t(
            "发牌、规则或随机数在记下之后被改过。",
            "The deal, the rule or a random number was changed after it was recorded.",
        ),
        RecordFault::Hash { action } => {
            return tf!(
                "第 {action} 个动作在记下之后被改过。",
                "Action {action} was changed after it was recorded."
            );
        }
        RecordFault::Refused { action, .. } => {
            return tf!(
                "第 {action} 个动作不合规则。",
                "Action {action} breaks the rules."
            );
        }
        RecordFault::Events { action } => {
            return tf!(
                "第 {action} 个动作的结果和记录写的不一样。",
                "Action {action} does not have the effect that the record shows."
            );
        }
        RecordFault::Format { .. } => t(
            "这份记录来自另一个版本的牌桌，这个页面读不了。",
            "This record comes from another release of Paizhuo, and this page cannot read it.",
        ),
        RecordFault::Commitment => t(
            "记录公开的秘密不是当初封存的那个。",
            "The secret that the record reveals is not the one that was sealed.",
        ),
        RecordFault::OtherCommitment => t(
            "记录里封存的秘密，不是这台设备在发牌前看到的那个。",
            "The record's sealed secret is not the one that this device saw before the deal.",
        ),
        RecordFault::EntropyMissing { .. } => t(
            "这台设备在发牌前送出的随机数不在记录里。如果你后来又在别的设备上点过准备，请在那台设备上验证。",
            "The random number that this device sent before the deal is not in the record. If you pressed Ready again on another device, check there.",
        ),
        RecordFault::Outcome => t(
            "记录的结果不是这些动作得出的结果。",
            "The result is not the one that the moves lead to.",
        ),
        RecordFault::Deal => t(
            "这副牌不是由封存的秘密和玩家的随机数洗出来的。",
            "The deal does not follow from the sealed secret and the players' random numbers.",
        ),
    };
    fixed.get().to_owned()
}
