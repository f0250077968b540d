//! What the parts of a rule's editor share.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, Revision, RuleDraft};

use super::draft::Draft;

#[derive(Clone, Copy)]
pub(super) struct Editor {
    pub(super) draft: Draft,
    /// The newest revision, as of when the editor opened.
    pub(super) base: StoredValue<Revision>,
    pub(super) start: StoredValue<RuleDraft>,
    pub(super) copying: bool,
    pub(super) problem: RwSignal<Option<ApiError>>,
    pub(super) busy: RwSignal<bool>,
}

impl Editor {
    /// Does one thing at a time. A complaint about the config opens the form at its key.
    pub(super) fn attempt(self, work: impl Future<Output = Result<(), ApiError>> + 'static) {
        if self.busy.get_untracked() {
            return;
        }
        self.busy.set(true);
        self.complain(None);
        spawn_local(async move {
            let done = work.await;
            // Success may have taken the editor away.
            if self.busy.try_set(false).is_none() {
                self.complain(done.err());
            }
        });
    }

    pub(super) fn complain(self, error: Option<ApiError>) {
        let fault = error.as_ref().and_then(|error| {
            let (path, _) = error
                .message
                .strip_prefix("config_json.")?
                .split_once(": ")?;
            Some(path.to_owned())
        });
        self.draft.form.point_at(fault);
        self.problem.set(error);
    }
}
