//! All that a script has of the outside: `console`, `random`, and for the search its budget.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use paizhuo_engine::Rng;
use rquickjs::function::Rest;
use rquickjs::{Array, Coerced, Ctx, Exception, Function, Object, Value};

use crate::realm::{Clock, MODULE};
use crate::realms::Progress;
use crate::wire::{Key, Remark, TIME_LIMIT};

const PRINTED_LINES: usize = 50;
const REMARK_CHARS: usize = 500;
/// A hard bot's budget. QuickJS ticks once in 10,000 calls and loops, so a search repeats exactly.
const SEARCH_TICKS: f64 = 300.0;
/// Ends a search whose work is mostly inside built-ins, or whose machine is slow.
const SEARCH_TIME: Duration = Duration::from_millis(650);

/// What the native functions of one realm share.
pub(crate) struct Outside {
    clock: Clock,
    pub(crate) progress: Progress,
    rng: RefCell<Rng>,
    ticks: Cell<u32>,
    /// Nothing is printed during a search, or when a call is only made again.
    pub(crate) quiet: Cell<bool>,
}

impl Outside {
    pub(crate) fn new(clock: Clock, progress: Progress) -> Rc<Self> {
        Rc::new(Self {
            clock,
            progress,
            rng: RefCell::new(Rng::from_number(0)),
            ticks: Cell::new(0),
            quiet: Cell::new(false),
        })
    }

    pub(crate) fn seed(&self, key: Key) {
        self.rng.replace(Rng::from_key(key));
        self.ticks.set(0);
    }

    fn elapsed(&self) -> Duration {
        self.progress.elapsed((self.clock)())
    }

    pub(crate) fn is_overdue(&self) -> bool {
        self.elapsed() > TIME_LIMIT
    }

    /// Whether to stop the script.
    pub(crate) fn tick(&self) -> bool {
        self.ticks.set(self.ticks.get().saturating_add(1));
        self.is_overdue()
    }

    fn spent(&self) -> f64 {
        let fuel = f64::from(self.ticks.get()) / SEARCH_TICKS;
        match self.elapsed() < SEARCH_TIME {
            true => fuel,
            false => fuel.max(1.0),
        }
    }
}

/// Gives the globals theirs, and returns an object that holds every native function for good:
/// `int`, `shuffle`, `spent` and `onlyJson`.
pub(crate) fn install<'js>(ctx: &Ctx<'js>, outside: &Rc<Outside>) -> rquickjs::Result<Object<'js>> {
    let held = Object::new(ctx.clone())?;
    let own = outside.clone();
    let print = move |ctx: Ctx<'js>, values: Rest<Value<'js>>| -> rquickjs::Result<()> {
        if !own.quiet.get() && own.progress.with(|reply| reply.printed.len()) < PRINTED_LINES {
            let words = Vec::from_iter(values.0.into_iter().map(|value| show(&ctx, value)));
            let line = line_in(Exception::from_message(ctx, "")?.as_object());
            let printed = remark(line, &words.join(" "));
            own.progress.with(|reply| reply.printed.push(printed));
        }
        Ok(())
    };
    let console = Object::new(ctx.clone())?;
    let print = Function::new(ctx.clone(), print)?;
    for level in ["log", "info", "warn", "error", "debug"] {
        console.set(level, print.clone())?;
    }
    ctx.globals().set("console", console)?;
    held.set("print", print)?;

    let unseeded = |ctx: Ctx<'js>| -> rquickjs::Result<()> {
        let advice =
            "Math.random would make a round impossible to verify; use random.int or random.shuffle";
        Err(Exception::throw_message(&ctx, advice))
    };
    let unseeded = Function::new(ctx.clone(), unseeded)?;
    let math: Object = ctx.globals().get("Math")?;
    math.set("random", unseeded.clone())?;
    held.set("unseeded", unseeded)?;

    let own = outside.clone();
    let int = move |ctx: Ctx<'js>, bound: Value<'js>| match bound.as_number() {
        Some(n) if n.fract() == 0.0 && (1.0..=f64::from(u32::MAX)).contains(&n) => {
            Ok(own.rng.borrow_mut().below(n as u32))
        }
        _ => Err(Exception::throw_range(
            &ctx,
            "random.int(n) needs a whole number from 1",
        )),
    };
    held.set("int", Function::new(ctx.clone(), int)?)?;
    let own = outside.clone();
    let shuffle = move |ctx: Ctx<'js>, array: Value<'js>| shuffle(&ctx, &own, array);
    held.set("shuffle", Function::new(ctx.clone(), shuffle)?)?;
    let own = outside.clone();
    held.set("spent", Function::new(ctx.clone(), move || own.spent())?)?;
    held.set("onlyJson", Function::new(ctx.clone(), only_json)?)?;
    Ok(held)
}

fn shuffle<'js>(
    ctx: &Ctx<'js>,
    outside: &Outside,
    array: Value<'js>,
) -> rquickjs::Result<Value<'js>> {
    let Some(items) = array.as_array().map(Array::as_object) else {
        let advice = "random.shuffle(array) needs an array";
        return Err(Exception::throw_type(ctx, advice));
    };
    for place in (1..items.get::<_, u32>("length")?).rev() {
        let other = outside.rng.borrow_mut().below(place + 1);
        let (first, second): (Value, Value) = (items.get(place)?, items.get(other)?);
        items.set(place, second)?;
        items.set(other, first)?;
    }
    Ok(array)
}

/// Refuses what `JSON.stringify` would quietly turn into something else.
fn only_json<'js>(
    ctx: Ctx<'js>,
    key: Value<'js>,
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
    let place = match key.get::<Coerced<String>>()?.0.as_str() {
        "" => "it is".to_owned(),
        key => format!("`{key}` in it is"),
    };
    let message = format!("the state must be plain JSON, and {place} {what}");
    Err(Exception::throw_message(&ctx, &message))
}

pub(crate) fn text_or_null(text: Option<rquickjs::String<'_>>) -> rquickjs::Result<String> {
    text.map_or_else(|| Ok("null".to_owned()), |text| text.to_string())
}

/// A value as `console.log` shows it.
pub(crate) fn show<'js>(ctx: &Ctx<'js>, value: Value<'js>) -> String {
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
pub(crate) fn line_in(error: &Object<'_>) -> Option<u32> {
    let stack: String = error.get("stack").ok()?;
    let (_, place) = stack.split_once(&format!("{MODULE}:"))?;
    place
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// One short line, since it goes to logs and terminals.
pub(crate) fn remark(line: Option<u32>, text: &str) -> Remark {
    let plain = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let message = plain.take(REMARK_CHARS).collect();
    Remark { line, message }
}
