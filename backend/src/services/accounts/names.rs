//! Nicknames for those who have given none. They have no digits, since some numbers offend, and no
//! animals, which are the bots'.

use crate::base::random;

const MOODS: [(&str, &str); 24] = [
    ("开心", "Merry"),
    ("幸运", "Lucky"),
    ("悠闲", "Easy"),
    ("机灵", "Witty"),
    ("爽快", "Hearty"),
    ("温柔", "Gentle"),
    ("勇敢", "Brave"),
    ("淡定", "Calm"),
    ("阳光", "Sunny"),
    ("聪明", "Clever"),
    ("热心", "Kind"),
    ("自在", "Breezy"),
    ("欢喜", "Jolly"),
    ("稳重", "Steady"),
    ("快乐", "Happy"),
    ("灵巧", "Nimble"),
    ("安静", "Quiet"),
    ("神气", "Dapper"),
    ("暖心", "Cosy"),
    ("精神", "Lively"),
    ("大方", "Noble"),
    ("如意", "Glad"),
    ("认真", "Keen"),
    ("好奇", "Eager"),
];

const THINGS: [(&str, &str); 32] = [
    ("芒果", "Mango"),
    ("荔枝", "Lychee"),
    ("樱桃", "Cherry"),
    ("柚子", "Pomelo"),
    ("杨梅", "Berry"),
    ("橄榄", "Olive"),
    ("蜜桃", "Peach"),
    ("苹果", "Apple"),
    ("石榴", "Guava"),
    ("青竹", "Bamboo"),
    ("枫叶", "Maple"),
    ("杨柳", "Willow"),
    ("雪松", "Cedar"),
    ("荷花", "Lotus"),
    ("牡丹", "Peony"),
    ("银杏", "Ginkgo"),
    ("薄荷", "Mint"),
    ("芝麻", "Sesame"),
    ("核桃", "Walnut"),
    ("杏仁", "Almond"),
    ("乌龙", "Oolong"),
    ("馄饨", "Wonton"),
    ("汤圆", "Mochi"),
    ("年糕", "Toffee"),
    ("风筝", "Kite"),
    ("白云", "Cloud"),
    ("小溪", "Brook"),
    ("星星", "Star"),
    ("月牙", "Moon"),
    ("海浪", "Wave"),
    ("珍珠", "Pearl"),
    ("琥珀", "Amber"),
];

/// The language of a name that is made up.
#[derive(Clone, Copy)]
pub(crate) enum Tongue {
    Chinese,
    English,
}

/// It has at most `limit` characters.
pub(super) fn made_up(tongue: Tongue, limit: usize) -> String {
    let [mood, thing] = random::bytes().map(usize::from);
    let (mood, thing) = (MOODS[mood % MOODS.len()], THINGS[thing % THINGS.len()]);
    let (whole, short) = match tongue {
        Tongue::Chinese => ([mood.0, thing.0].concat(), thing.0),
        Tongue::English => ([mood.1, thing.1].join(" "), thing.1),
    };
    match whole.chars().count() <= limit {
        true => whole,
        false => short.chars().take(limit).collect(),
    }
}
