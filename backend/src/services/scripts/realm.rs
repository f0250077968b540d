//! One copy of a logic file's module in QuickJS, with nothing of the outside but `random` and `console`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use cpu_time::ProcessTime;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Rng;
use rquickjs::context::intrinsic;
use rquickjs::function::Rest;
use rquickjs::{Coerced, Context, Ctx, Error, Exception, Function, Module, Object, Runtime, Value};

use super::wire::{Call, Key, Remark, Reply, Request, TIME_LIMIT};
use crate::base::locked::Locked;

pub(super) const HEAP_BYTES: usize = 64 << 20;
pub(super) const STACK_BYTES: usize = 4 << 20;
/// For a state, a view or a list of actions, as JSON.
const RESULT_BYTES: usize = 128 << 10;
/// Well within what a JSON parser takes, with a record around it.
const RESULT_DEPTH: usize = 64;
const PRINTED_LINES: usize = 50;
const REMARK_CHARS: usize = 500;
/// What stack traces call the file.
const MODULE: &str = "logic-file";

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

type Progress = Arc<Locked<Reply>>;

/// Makes a request's calls, and adds each result and printed line to `progress` as it comes.
pub(super) fn run(
    request: &Request,
    started: ProcessTime,
    progress: &Progress,
) -> Result<(), Remark> {
    let overdue = move || started.try_elapsed().is_ok_and(|time| time > TIME_LIMIT);
    let together = if request.shared_realm { usize::MAX } else { 1 };
    for calls in request.calls.chunks(together) {
        let runtime = Runtime::new().map_err(Remark::new)?;
        let context = Context::custom::<Language>(&runtime).map_err(Remark::new)?;
        runtime.set_memory_limit(HEAP_BYTES);
        runtime.set_max_stack_size(STACK_BYTES);
        runtime.set_interrupt_handler(Some(Box::new(overdue)));
        let ran = context.with(|ctx| {
            let failed = |error| explain(&ctx, error);
            let exports = evaluate(&ctx, &request.source, progress).map_err(failed)?;
            for call in calls {
                let text = make(&ctx, &exports, call).map_err(failed)?;
                let result = canonical(&text)?;
                progress.lock().results.push(result);
            }
            Ok(())
        });
        if let Err(remark @ Remark { line, .. }) = ran {
            // The process is about to end, and freeing an exhausted heap might abort it too soon.
            std::mem::forget((context, runtime));
            return Err(if overdue() {
                Remark::overrun(line)
            } else {
                remark
            });
        }
    }
    Ok(())
}

fn evaluate<'js>(
    ctx: &Ctx<'js>,
    source: &str,
    progress: &Progress,
) -> rquickjs::Result<Object<'js>> {
    let progress = progress.clone();
    let print = move |ctx: Ctx<'js>, values: Rest<Value<'js>>| -> rquickjs::Result<()> {
        if progress.lock().printed.len() < PRINTED_LINES {
            let words = Vec::from_iter(values.0.into_iter().map(|value| show(&ctx, value)));
            let line = line_in(Exception::from_message(ctx, "")?.as_object());
            progress.lock().printed.push(remark(line, &words.join(" ")));
        }
        Ok(())
    };
    let console = Object::new(ctx.clone())?;
    let print = Function::new(ctx.clone(), print)?;
    for level in ["log", "info", "warn", "error", "debug"] {
        console.set(level, print.clone())?;
    }
    ctx.globals().set("console", console)?;
    let unseeded = |ctx: Ctx<'js>| -> rquickjs::Result<()> {
        let advice =
            "Math.random would make a round impossible to verify; use random.int or random.shuffle";
        Err(Exception::throw_message(&ctx, advice))
    };
    let math: Object = ctx.globals().get("Math")?;
    math.set("random", Function::new(ctx.clone(), unseeded)?)?;

    let (module, evaluated) = Module::declare(ctx.clone(), MODULE, source)?.eval()?;
    evaluated.finish::<()>()?;
    module.namespace()
}

/// A call's result as JSON text.
fn make<'js>(ctx: &Ctx<'js>, exports: &Object<'js>, call: &Call) -> rquickjs::Result<String> {
    let (name, arguments) = match call {
        Call::Describe => return describe(ctx, exports),
        Call::Setup { config, seats, key } => {
            let inputs = Object::new(ctx.clone())?;
            inputs.set("config", ctx.json_parse(config.as_str())?)?;
            inputs.set("seats", *seats)?;
            inputs.set("random", random(ctx, *key)?)?;
            ("setup", vec![inputs.into_value()])
        }
        Call::Function {
            name,
            arguments,
            key,
        } => {
            let data = arguments.iter().map(|json| ctx.json_parse(json.as_str()));
            let chance = key.map(|key| random(ctx, key));
            (name.as_str(), data.chain(chance).collect::<Result<_, _>>()?)
        }
    };
    let result: Value = exports.get::<_, Function>(name)?.call((Rest(arguments),))?;
    let text = match name {
        "setup" | "apply" => {
            ctx.json_stringify_replacer(result, Function::new(ctx.clone(), only_json)?)?
        }
        _ => ctx.json_stringify(result)?,
    };
    text_or_null(text)
}

fn text_or_null(text: Option<rquickjs::String<'_>>) -> rquickjs::Result<String> {
    text.map_or_else(|| Ok("null".to_owned()), |text| text.to_string())
}

fn describe<'js>(ctx: &Ctx<'js>, exports: &Object<'js>) -> rquickjs::Result<String> {
    let mut lines = BTreeMap::new();
    for name in exports.keys::<String>() {
        let name = name?;
        if let Some(function) = exports.get::<_, Value>(name.as_str())?.as_function() {
            lines.insert(name, function.get::<_, Option<u32>>("lineNumber")?);
        }
    }
    let meta = text_or_null(ctx.json_stringify(exports.get::<_, Value>("meta")?)?)?;
    Ok(format!("[{meta},{}]", Json::of(&lines).as_str()))
}

/// Refuses what `JSON.stringify` would quietly turn into something else.
fn only_json<'js>(
    ctx: Ctx<'js>,
    key: Coerced<String>,
    value: Value<'js>,
) -> rquickjs::Result<Value<'js>> {
    let prototype = value.as_object().and_then(Object::get_prototype);
    let class =
        prototype.filter(|prototype| !value.is_array() && prototype.get_prototype().is_some());
    let what = match (class, value.as_number()) {
        (Some(class), _) => {
            let constructor: Object = class.get("constructor")?;
            format!("a {}", constructor.get::<_, String>("name")?)
        }
        (_, Some(number)) if !number.is_finite() => show(&ctx, value),
        _ => return Ok(value),
    };
    let place = match key.0.as_str() {
        "" => "it is".to_owned(),
        key => format!("`{key}` in it is"),
    };
    let message = format!("the state must be plain JSON, and {place} {what}");
    Err(Exception::throw_message(&ctx, &message))
}

fn random<'js>(ctx: &Ctx<'js>, key: Key) -> rquickjs::Result<Value<'js>> {
    let rng = Rc::new(RefCell::new(Rng::from_key(key)));
    let below = move |bound: u32| rng.borrow_mut().below(bound);
    let draw = below.clone();
    let int = move |ctx: Ctx<'js>, bound: Value<'js>| match bound.as_number() {
        Some(n) if n.fract() == 0.0 && (1.0..=f64::from(u32::MAX)).contains(&n) => {
            Ok(draw(n as u32))
        }
        _ => Err(Exception::throw_range(
            &ctx,
            "random.int(n) needs a whole number from 1",
        )),
    };
    let shuffle = move |ctx: Ctx<'js>, array: Value<'js>| -> rquickjs::Result<Value<'js>> {
        let Some(items) = array.as_object().filter(|_| array.is_array()) else {
            return Err(Exception::throw_type(
                &ctx,
                "random.shuffle(array) needs an array",
            ));
        };
        for place in (1..items.get::<_, u32>("length")?).rev() {
            let other = below(place + 1);
            let (first, second): (Value, Value) = (items.get(place)?, items.get(other)?);
            items.set(place, second)?;
            items.set(other, first)?;
        }
        Ok(array)
    };
    let random = Object::new(ctx.clone())?;
    random.set("int", Function::new(ctx.clone(), int)?)?;
    random.set("shuffle", Function::new(ctx.clone(), shuffle)?)?;
    Ok(random.into_value())
}

fn canonical(text: &str) -> Result<Json, Remark> {
    fn depth(value: &serde_json::Value) -> usize {
        let deepest = match value {
            serde_json::Value::Array(items) => items.iter().map(depth).max(),
            serde_json::Value::Object(fields) => fields.values().map(depth).max(),
            _ => None,
        };
        deepest.map_or(0, |inner| inner + 1)
    }
    let cause = match (text.len() <= RESULT_BYTES).then(|| serde_json::from_str(text)) {
        Some(Ok(value)) if depth(&value) <= RESULT_DEPTH => return Ok(Json::canonical(&value)),
        Some(Ok(_)) => format!("returned a value that is nested more than {RESULT_DEPTH} deep"),
        Some(Err(error)) => format!("returned a value that cannot be stored: {error}"),
        None => format!(
            "returned {} bytes of JSON, and {RESULT_BYTES} are allowed",
            text.len()
        ),
    };
    Err(Remark::new(cause))
}

fn explain(ctx: &Ctx<'_>, error: Error) -> Remark {
    match error {
        Error::Exception => {
            let thrown = ctx.catch();
            let line = thrown.as_object().and_then(line_in);
            // With no room left even for an error, QuickJS throws null.
            if thrown.is_null() {
                return Remark::new("out of memory");
            }
            remark(line, &show(ctx, thrown))
        }
        Error::WouldBlock => Remark::new("it waits for a promise that nothing will settle"),
        Error::InvalidString(_) => Remark::new("the file holds a zero byte, so it is not text"),
        other => Remark::new(other),
    }
}

/// A value as `console.log` shows it.
fn show<'js>(ctx: &Ctx<'js>, value: Value<'js>) -> String {
    let data = value.is_object() && !value.is_error() && !value.is_function();
    let shown = match data {
        true => ctx.json_stringify(value).and_then(text_or_null),
        false => value.get::<Coerced<String>>().map(|text| text.0),
    };
    let mut shown = shown.unwrap_or_else(|_| {
        ctx.catch();
        "(a value that cannot be shown)".to_owned()
    });
    shown.truncate(shown.floor_char_boundary(4 * REMARK_CHARS));
    shown.shrink_to_fit();
    shown
}

/// The innermost line of the file in an error's stack trace.
fn line_in(error: &Object<'_>) -> Option<u32> {
    let stack: String = error.get("stack").ok()?;
    let (_, place) = stack.split_once(&format!("{MODULE}:"))?;
    place
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// One short line, since it goes to logs and terminals.
fn remark(line: Option<u32>, text: &str) -> Remark {
    let plain = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let message = plain.take(REMARK_CHARS).collect();
    Remark { line, message }
}
