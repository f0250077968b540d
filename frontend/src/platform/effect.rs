//! Effects that share one copy of Leptos's code, which `Effect::new` compiles anew for each closure.

use leptos::prelude::Effect;
use leptos::reactive::effect::EffectFunction;

/// Runs soon, and again whenever a signal that it read changes. It may take what it gave last time.
pub(crate) fn effect<T: 'static, M>(mut work: impl EffectFunction<T, M> + 'static) {
    #[inline(never)]
    fn erased(work: Box<dyn FnMut()>) {
        Effect::new(work);
    }
    let mut last = None;
    erased(Box::new(move || last = Some(work.run(last.take()))));
}
