//! A way from one node to a service, which a test can cut.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

use url::Url;

pub(crate) struct Link {
    /// The service's URL, by way of this link.
    pub(crate) url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    cut: bool,
    /// Each with whether what it sends goes nowhere.
    open: Vec<(TcpStream, Arc<AtomicBool>)>,
}

impl Link {
    pub(crate) fn to(service: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut url = Url::parse(service).unwrap();
        let target = ("127.0.0.1", url.port().unwrap());
        url.set_port(Some(listener.local_addr().unwrap().port()))
            .unwrap();
        let state = Arc::<Mutex<State>>::default();
        let weak = Arc::downgrade(&state);
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Some(state) = weak.upgrade() else { return };
                let mut state = state.lock().unwrap();
                let Some(Ok(far)) = (!state.cut).then(|| TcpStream::connect(target)) else {
                    continue;
                };
                let dead = Arc::<AtomicBool>::default();
                pump(&near, &far, dead.clone());
                pump(&far, &near, dead.clone());
                state.open.push((near, dead));
            }
        });
        Self {
            url: url.into(),
            state,
        }
    }

    /// Closes its connections, and each new one until [`Self::mend`].
    pub(crate) fn cut(&self) {
        let mut state = self.state.lock().unwrap();
        state.cut = true;
        for (stream, _) in state.open.drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    pub(crate) fn mend(&self) {
        self.state.lock().unwrap().cut = false;
    }

    /// Its connections stay open and carry nothing more. New ones work.
    pub(crate) fn go_dead(&self) {
        for (_, dead) in &self.state.lock().unwrap().open {
            dead.store(true, SeqCst);
        }
    }
}

fn pump(from: &TcpStream, to: &TcpStream, dead: Arc<AtomicBool>) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut bytes = [0; 8192];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            if !dead.load(SeqCst) && to.write_all(&bytes[..count]).is_err() {
                break;
            }
        }
        if !dead.load(SeqCst) {
            let _ = to.shutdown(Shutdown::Both);
        }
    });
}
