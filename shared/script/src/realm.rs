//! A logic file's module in QuickJS. Each call finds it as it was when it had loaded.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use paizhuo_engine::Json;
use rquickjs::context::intrinsic;
use rquickjs::function::Rest;
use rquickjs::{Context, Ctx, Error, Function, Module, Object, Persistent, Value};

use crate::heap::{Heap, Rewinding};
use crate::natives::{self, Outside, line_in, remark, show, text_or_null};
use crate::wire::{Argument, Call, Key, Remark};

pub const HEAP_BYTES: usize = 64 << 20;
/// A wasm module's whole stack is 1 MiB.
pub const STACK_BYTES: usize = if cfg!(target_arch = "wasm32") {
    512 << 10
} else {
    4 << 20
};
/// For a state, a view or a list of actions, as JSON.
pub const RESULT_BYTES: usize = 128 << 10;
/// What stack traces call the file.
pub(crate) const MODULE: &str = "logic-file";
/// A call that leaves less garbage than this never waits for the collector.
const UNCOLLECTED_BYTES: usize = 4 << 20;

/// Each after those that it imports, since there is no loader.
#[rustfmt::skip]
const SEARCH_IMPORTS: [(&str, &str); 4] = [
    ("search/playing.js", include_str!("search/playing.js")),
    ("search/one-ahead.js", include_str!("search/one-ahead.js")),
    ("search/alpha-beta.js", include_str!("search/alpha-beta.js")),
    ("search/monte-carlo.js", include_str!("search/monte-carlo.js")),
];

/// The time that scripts have had so far. Processor time is best, since then a busy machine fails no script.
pub type Clock = fn() -> Duration;

/// All but `Date`, `performance` and `WeakRef`, through which a script would see time pass.
type Language = (
    intrinsic::Eval,
    intrinsic::RegExp,
    intrinsic::Json,
    intrinsic::Proxy,
    intrinsic::MapSet,
    intrinsic::TypedArrays,
    intrinsic::Promise,
);

/// In wasm, QuickJS's C library asks for the time, which no script here can see.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "it is found by its name")]
#[unsafe(no_mangle)]
extern "C" fn __rquickjs_host_now_us() -> f64 {
    0.0
}

pub(crate) struct Realm {
    /// The native functions, `exports` and `search`. It is dropped before the context.
    held: Persistent<Object<'static>>,
    context: Rewinding,
    outside: Rc<Outside>,
}

impl Realm {
    pub(crate) fn load(source: &str, outside: Rc<Outside>) -> Result<Self, Remark> {
        let heap = Heap::default();
        let runtime = heap.runtime().map_err(Remark::new)?;
        let context = Context::custom::<Language>(&runtime).map_err(Remark::new)?;
        runtime.set_memory_limit(HEAP_BYTES);
        runtime.set_max_stack_size(STACK_BYTES);
        let watched = outside.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || watched.tick())));
        let loaded = context.with(|ctx| match evaluate(&ctx, source, &outside) {
            Ok(held) => Ok(Persistent::save(&ctx, held)),
            Err(error) => Err(explain(&ctx, error, &outside)),
        });
        let held = match loaded {
            Ok(held) => held,
            Err(remark) => {
                drop(runtime);
                heap.abandon(context);
                return Err(remark);
            }
        };
        runtime.run_gc();
        let used = usize::try_from(runtime.memory_usage().malloc_size).unwrap_or(0);
        runtime.set_gc_threshold(used + UNCOLLECTED_BYTES);
        Ok(Self {
            held,
            context: Rewinding::of(context, heap),
            outside,
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.context.bytes()
    }

    /// A call's result. One of a function that the file lacks is `null`.
    pub(crate) fn call(&self, call: &Call) -> Result<Json, Remark> {
        self.outside.quiet.set(matches!(call, Call::Search { .. }));
        let text = self.context.visit(|ctx| self.attempt(&ctx, call))?;
        if text.len() > RESULT_BYTES {
            let length = text.len();
            let cause = format!("returned {length} bytes of JSON, and {RESULT_BYTES} are allowed");
            return Err(Remark::new(cause));
        }
        Json::from_text(text).map_err(Remark::new)
    }

    /// Makes the calls twice over with no rewinding, and fails at the first that gives another result.
    pub(crate) fn doubt(&self, made: &[(Call, Json)]) -> Result<(), Remark> {
        self.outside.quiet.set(true);
        self.context.visit(|ctx| {
            for (call, result) in made.iter().chain(made) {
                self.outside.progress.enter(call.name());
                if self.attempt(&ctx, call)? != result.as_str() {
                    return Err(Remark::new(
                        "it is not deterministic: the same call gave another result the second \
                         time. Variables outside the state are forgotten between calls",
                    ));
                }
            }
            Ok(())
        })
    }

    fn attempt(&self, ctx: &Ctx<'_>, call: &Call) -> Result<String, Remark> {
        let held = self.held.clone().restore(ctx);
        held.and_then(|held| self.make(ctx, &held, call))
            .map_err(|error| explain(ctx, error, &self.outside))
    }

    fn make<'js>(
        &self,
        ctx: &Ctx<'js>,
        held: &Object<'js>,
        call: &Call,
    ) -> rquickjs::Result<String> {
        let exports: Object = held.get("exports")?;
        let random = |key: &Key| {
            self.outside.seed(*key);
            let random = Object::new(ctx.clone())?;
            for name in ["int", "shuffle"] {
                random.set(name, held.get::<_, Value>(name)?)?;
            }
            Ok::<_, Error>(random.into_value())
        };
        let (function, arguments): (Option<Function>, _) = match call {
            Call::Describe => return describe(ctx, &exports),
            Call::Setup { inputs, key } => {
                let inputs: Object = ctx.json_parse(inputs.as_str())?.get()?;
                inputs.set("random", random(key)?)?;
                (exports.get("setup")?, vec![inputs.into_value()])
            }
            Call::Function { name, arguments } => {
                let read = |argument: &Argument| match argument {
                    Argument::Data(json) => ctx.json_parse(json.as_str()),
                    Argument::Random(key) => random(key),
                };
                let function = exports.get::<_, Value>(name.as_str())?.into_function();
                (
                    function,
                    arguments.iter().map(read).collect::<Result<_, _>>()?,
                )
            }
            Call::Search { question, key } => {
                let (question, spent) = (ctx.json_parse(question.as_str())?, held.get("spent")?);
                let arguments = vec![exports.into_value(), question, random(key)?, spent];
                (held.get("search")?, arguments)
            }
        };
        let Some(function) = function else {
            return Ok("null".to_owned());
        };
        let result: Value = function.call((Rest(arguments),))?;
        text_or_null(match call.name() {
            "setup" | "apply" | "resolveClaims" => {
                ctx.json_stringify_replacer(result, held.get::<_, Function>("onlyJson")?)?
            }
            _ => ctx.json_stringify(result)?,
        })
    }
}

fn evaluate<'js>(
    ctx: &Ctx<'js>,
    source: &str,
    outside: &Rc<Outside>,
) -> rquickjs::Result<Object<'js>> {
    let exports_of = |name, source| {
        let (module, evaluated) = Module::declare(ctx.clone(), name, source)?.eval()?;
        evaluated.finish::<()>()?;
        module.namespace()
    };
    let held = natives::install(ctx, outside)?;
    let exports = exports_of(MODULE, source)?;
    // What is loaded is copied at each call, so the search is left out where a `bot` takes its place.
    if !exports.get::<_, Value>("bot")?.is_function() {
        for (name, source) in SEARCH_IMPORTS {
            exports_of(name, source)?;
        }
        let search = exports_of("search/choose.js", include_str!("search/choose.js"))?;
        held.set("search", search.get::<_, Value>("choose")?)?;
    }
    held.set("exports", exports)?;
    Ok(held)
}

fn describe<'js>(ctx: &Ctx<'js>, exports: &Object<'js>) -> rquickjs::Result<String> {
    let mut functions = BTreeMap::new();
    for name in exports.keys::<String>() {
        let name = name?;
        if let Some(function) = exports.get::<_, Value>(name.as_str())?.as_function() {
            let line: Option<u32> = function.get("lineNumber")?;
            functions.insert(name, (line, function.get::<_, u32>("length")?));
        }
    }
    let meta = text_or_null(ctx.json_stringify(exports.get::<_, Value>("meta")?)?)?;
    Ok(format!("[{meta},{}]", Json::of(&functions).as_str()))
}

fn explain(ctx: &Ctx<'_>, error: Error, outside: &Outside) -> Remark {
    let cause = match error {
        Error::Exception => {
            let thrown = ctx.catch();
            let line = thrown.as_object().and_then(line_in);
            // With no room left even for an error, QuickJS throws null.
            match thrown.is_null() {
                true => Remark::new("out of memory"),
                false => remark(line, &show(ctx, thrown)),
            }
        }
        Error::WouldBlock => Remark::new("it waits for a promise that nothing will settle"),
        Error::InvalidString(_) => Remark::new("the file holds a zero byte, so it is not text"),
        other => Remark::new(other),
    };
    match outside.is_overdue() {
        true => Remark::overrun(cause.line),
        false => cause,
    }
}
