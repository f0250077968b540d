//! What a table's owner may choose.

use crate::games::presentation::HouseRule;
use crate::platform::i18n::t;

pub(in crate::games) const HOUSE_RULES: &[HouseRule] = &[
    HouseRule {
        key: "seats",
        label: t("人数", "Players"),
        default: "3",
        options: &[("3", t("三人", "Three")), ("2", t("二人", "Two"))],
    },
    HouseRule {
        key: "bidding",
        label: t("定地主", "The landlord is chosen"),
        default: r#""points""#,
        options: &[
            (r#""points""#, t("叫分", "By bids")),
            (r#""rob""#, t("叫抢地主", "By call and rob")),
            (r#""none""#, t("随机", "At random")),
        ],
    },
    HouseRule {
        key: "cap",
        label: t("封顶", "Cap for each peasant"),
        default: "0",
        options: &[
            ("0", t("不封顶", "None")),
            ("8", t("8 分", "8 points")),
            ("16", t("16 分", "16 points")),
            ("32", t("32 分", "32 points")),
            ("64", t("64 分", "64 points")),
            ("128", t("128 分", "128 points")),
        ],
    },
    HouseRule::switch("wild", t("癞子", "Wild cards"), false),
    HouseRule::switch("doubling", t("加倍", "Doubling"), false),
    HouseRule::switch("open_hand", t("明牌", "Open hand"), false),
    HouseRule::switch(
        "card_counter",
        t("显示记牌器", "Show the card counter"),
        true,
    ),
];
