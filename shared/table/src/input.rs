//! All that can happen to a table.

use std::net::IpAddr;

use paizhuo_engine::{Action, Json, Seat};
use paizhuo_protocol::{
    ActionRequest, AddBots, ClaimAnswer, Ready, RoundId, RuleId, Say, Swap, User, UserId, Wait,
};
use serde::{Deserialize, Serialize};

use crate::audience::{SocketId, Subscription};
use crate::bots::Thought;
use crate::document::Document;
use crate::live_round::LiveRound;
use crate::settings::Change;

pub enum Input {
    Act {
        user: UserId,
        request: ActionRequest,
        /// What the log holds under this user's `action_id`, if anything.
        earlier: Option<(RoundId, Action)>,
    },
    Request(User, Box<Request>),
    Thought(Thought),
    /// The time to wake has come. Early, it does no harm.
    Tick,
    /// A user has looked at the table.
    Attend(UserId),
    /// How far a player's page has got at a loading barrier.
    Progress(UserId, u8),
    /// It stores nothing, and so works while commits fail.
    Say(User, Say),
    /// Nor does this. What follows from it is left for the next input.
    Subscribe(Subscription),
    Unsubscribe {
        socket: SocketId,
        /// It was dropped because nothing was heard from it.
        silent: bool,
    },
    /// These users no longer exist.
    Deleted(Vec<UserId>),
    /// Close, whatever is going on.
    Close,
    /// Close, if dormant.
    Expire,
    /// The driver has stood still, and nobody could play.
    Thawed,
    /// A tick at a time when those who are missed may be unreachable through no fault of their own.
    CutOff,
    /// The last effects may not have been stored, and have not been let out. The table is stale.
    Lost,
    /// They were, but the store may have moved on without this table, which is stale too.
    Overtaken,
    /// What the store has. A stale table takes nothing else but [`Self::Unsubscribe`].
    Reloaded(Box<Stored>),
}

/// All that is stored of a table.
pub struct Stored {
    pub document: Document,
    /// Who has joined or been let in, and whether each still has a seat.
    pub members: Vec<(UserId, bool)>,
    /// Its newest round.
    pub live: Option<LiveRound>,
}

/// A user's change to a table, outside the play of a round.
#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    Join {
        pass: Pass,
        seat: Option<Seat>,
        program: bool,
    },
    Watch(Pass),
    Leave,
    /// With the address that it came from.
    Ready(Ready, Option<IpAddr>),
    AddBots(AddBots),
    Remove(Seat),
    Swap(Swap),
    /// Those who were removed may take seats again.
    Readmit,
    Configure(Change),
    Pause(bool),
    Autoplay(bool),
    Wait(Wait),
    AlwaysWait(bool),
    Rematch,
    /// With the house rules that its room has for it.
    ChangeRule(RuleId, Option<Json>),
    GiveSeat(User),
    Queue(bool),
    Claim(UserId),
    AnswerClaim(ClaimAnswer),
    TakeBack,
    /// The user is no longer a member of the table's room.
    Expel,
    Rename,
    /// The user is being deleted, and their name goes from the sheet and the chat.
    Erase,
    /// The user's seat goes to this one, who is the same person.
    HandOver(User),
}

/// The password hash that the caller's password matched. Checking is slow, so it is done
/// beforehand, and the table only sees that its hash is still this one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pass(pub Option<String>);
