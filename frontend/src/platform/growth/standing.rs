//! What the screens read: the predicted profile under today's terms, and the red dots that follow.

use paizhuo_shared::progression::{Daily, Day, Profile, Terms};

use crate::platform::route::Section;

#[derive(PartialEq)]
pub(crate) struct Standing {
    pub(crate) terms: Terms,
    pub(crate) profile: Profile,
    pub(crate) day: Day,
    pub(crate) sponsor_picture: Option<String>,
}

impl Standing {
    pub(crate) fn today(&self) -> Daily {
        self.profile.daily(self.day)
    }

    /// Whether something there can be claimed or raised.
    pub(crate) fn has_dot(&self, section: Section) -> bool {
        let (profile, terms) = (&self.profile, &self.terms);
        match section {
            Section::Today => {
                let today = self.today().progress;
                today.sign_ins == 0 || terms.economy.tasks.iter().any(|it| today.can_claim(it))
            }
            Section::Shop => false,
            Section::Gear => (terms.collectibles.iter()).any(|it| profile.can_raise(terms, it)),
            Section::Milestones => {
                (terms.economy.milestones.iter()).any(|it| profile.lifetime.can_claim(it))
            }
        }
    }
}
