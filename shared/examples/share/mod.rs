//! A share of wins, with its standard error.

#[derive(Clone, Copy, Default)]
pub(crate) struct Share {
    wins: u32,
    games: u32,
}

impl Share {
    pub(crate) fn add(&mut self, won: bool) {
        self.wins += u32::from(won);
        self.games += 1;
    }

    pub(crate) fn print(self, label: &str) {
        let games = f64::from(self.games);
        let share = f64::from(self.wins) / games;
        let error = (share * (1.0 - share) / games).sqrt();
        println!(
            "{label}: {:.1}% ± {:.1} of {games}",
            share * 100.0,
            error * 100.0
        );
    }
}
