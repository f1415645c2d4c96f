//! Runs jobs and batches in Web Workers. Each worker runs this same module, and `web/pool.js` hands out the requests.

use std::{
    any::{Any, type_name},
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    sync::{Arc, Mutex, OnceLock},
};

use bevy::utils::Instant;
use wasm_bindgen::prelude::*;

use super::{
    SamplerSource,
    tasks::{AddExtras, Advise, Play, Solve},
};
use crate::{
    analysis::compare::VariantSet,
    batch::{Batch, Message, Sampler, Stage, Tally, Task},
    catalog::{Checked, DrawChart, FilmTheCard, OutlookTask, Scenario, each_dice_game, each_game},
    game::Game,
};

/// A batch goes out in slices that take about this long, so that its progress shows.
const SLICE_SECONDS: f64 = 0.3;

#[wasm_bindgen(js_namespace = skirmishPool)]
extern "C" {
    fn size() -> u32;
    fn submit(ticket: u32, request: Vec<u8>);
    fn cancel(ticket: u32);
}

/// Takes a ticket's number and its reply. It may then submit another request under the same ticket.
type Listener = Box<dyn FnMut(u32, &[u8])>;

thread_local! {
    static LISTENERS: RefCell<BTreeMap<u32, Listener>> = RefCell::default();
    static LAST_TICKET: Cell<u32> = const { Cell::new(0) };
    /// In a worker: the serialised scenario of the last slice, and the sampler built from it.
    static LAST_SAMPLER: RefCell<Option<(Vec<u8>, Rc<dyn Any>)>> = RefCell::default();
}

/// A place for one request at a time. Dropping it cancels the request.
struct Ticket(u32);

impl Ticket {
    fn new(listener: Listener) -> Self {
        let number = LAST_TICKET.replace(LAST_TICKET.get() + 1);
        LISTENERS.with_borrow_mut(|listeners| listeners.insert(number, listener));
        Self(number)
    }

    fn cancel(&self) {
        LISTENERS.with_borrow_mut(|listeners| listeners.remove(&self.0));
        cancel(self.0);
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Called on the page when a worker replies.
#[wasm_bindgen]
pub fn finished(ticket: u32, reply: &[u8]) {
    LISTENERS.with_borrow_mut(|listeners| listeners.get_mut(&ticket).map(|listener| listener(ticket, reply)));
}

/// Called in a worker: runs a request, which is a type's name followed by its data, and returns the reply.
#[wasm_bindgen]
pub fn work(request: &[u8]) -> Vec<u8> {
    type Handler = (&'static str, fn(&[u8]) -> Vec<u8>);
    fn task<T: Task>() -> Handler {
        (type_name::<T>(), |body| packed(&unpacked::<T>(body).run(&|| false)))
    }
    fn slice<F: SamplerSource>() -> Handler {
        (type_name::<Slices<F>>(), fight_slice::<F>)
    }
    fn handlers_for<G: Game>() -> Vec<Handler> {
        let answers = [task::<Solve<G>>(), task::<AddExtras<G>>()];
        // The light page tells no battle roll by roll, and has no room for what it does not use.
        let told = cfg!(feature = "gui").then(task::<Play<G>>);
        answers.into_iter().chain(told).chain([slice::<Checked<G>>()]).collect()
    }
    let others = [
        task::<VariantSet>(),
        slice::<VariantSet>(),
        task::<DrawChart>(),
        task::<OutlookTask>(),
        task::<FilmTheCard>(),
    ];
    let of_each_game = each_game!(G => handlers_for::<G>()).into_iter().flatten();
    let mut known = of_each_game.chain(each_dice_game!(G => task::<Advise<G>>())).chain(others);
    let (name, body) = postcard::take_from_bytes::<&str>(request).expect("the page wrote it");
    known.find(|&(known, _)| known == name).expect("every task is listed").1(body)
}

/// A scenario's `exact`, `sampled` and `estimate`, as `skirmish odds --format json` gives them. It is how the browser's results
/// and speed are set against the native ones.
#[wasm_bindgen]
pub fn odds(scenario: &str) -> Result<String, String> {
    let odds = scenario.parse::<Scenario>().map_err(|problems| problems.to_string())?.odds();
    Ok(serde_json::json!({ "exact": odds.exact, "sampled": odds.sampled, "estimate": odds.estimate, "squads": odds.breakdown.squads }).to_string())
}

/// Runs one slice of a batch. Replies with its tally and the seconds that it took.
fn fight_slice<F: SamplerSource>(body: &[u8]) -> Vec<u8> {
    let (seed, after, runs, scenario): (u32, u32, u32, Vec<u8>) = unpacked(body);
    let kept = LAST_SAMPLER.take().filter(|(last, _)| *last == scenario).and_then(|(_, game)| game.downcast().ok());
    let game = kept.unwrap_or_else(|| Rc::new(unpacked::<F>(&scenario).sampler(&|| false)));
    let started = Instant::now();
    let tally = Batch::new(seed, after, runs).fight_on_this_thread(&*game, &|| false);
    LAST_SAMPLER.set(Some((scenario, game)));
    packed(&(tally, started.elapsed().as_secs_f64()))
}

fn packed(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("messages are plain data")
}

fn unpacked<T: Message>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("this same module packed it")
}

pub struct Job<T> {
    result: Arc<OnceLock<T>>,
    _ticket: Option<Ticket>,
}

impl<T: Message> Job<T> {
    pub fn start<K: Task<Output = T>>(task: K) -> Self {
        let result = Arc::new(OnceLock::new());
        let shared = result.clone();
        let ticket = Ticket::new(Box::new(move |_, reply| _ = shared.get_or_init(|| unpacked(reply))));
        submit(ticket.0, packed(&(type_name::<K>(), task)));
        Self { result, _ticket: Some(ticket) }
    }

    pub fn done(result: T) -> Self {
        Self { result: Arc::new(result.into()), _ticket: None }
    }

    pub fn result(&self) -> Option<&T> {
        self.result.get()
    }
}

pub struct BatchJob<T> {
    shared: Arc<Mutex<Slices<T>>>,
    /// One request for each worker.
    tickets: Vec<Ticket>,
    pub batch: Batch,
}

/// A batch being handed out to the workers, a range of runs at a time.
struct Slices<T> {
    tally: T,
    batch: Batch,
    stage: Stage,
    /// How many runs have been handed out.
    handed_out: u32,
    /// The tickets that have no request, as happens at the end of each stage.
    idle: Vec<u32>,
    is_cancelled: bool,
    name: &'static str,
    scenario: Vec<u8>,
}

impl<T: Tally> Slices<T> {
    /// Gives each idle ticket a slice of at most `runs` runs, while any are left.
    fn hand_out(&mut self, runs: u32, workers: u32) {
        if self.tally.runs() == u64::from(self.stage.runs) {
            self.stage = self.batch.next_stage(&self.tally);
        }
        let (Batch { seed, after, .. }, share) = (self.batch, (self.stage.runs - self.handed_out).div_ceil(workers));
        while let Some(ticket) = self.idle.pop_if(|_| self.handed_out < self.stage.runs) {
            let first = after + self.handed_out;
            self.handed_out = self.stage.runs.min(self.handed_out + runs.min(share));
            submit(ticket, packed(&(self.name, seed, first, after + self.handed_out, &self.scenario)));
        }
    }
}

impl<T: Tally + Message> BatchJob<T> {
    pub fn start<F: SamplerSource<Sampler: Sampler<Tally = T>>>(batch: Batch, source: F) -> Self {
        let (name, scenario, workers) = (type_name::<Slices<F>>(), packed(&source), size());
        let (tally, stage, handed_out, idle, is_cancelled) = Default::default();
        let shared =
            Arc::new(Mutex::new(Slices::<T> { tally, batch, stage, handed_out, idle, is_cancelled, name, scenario }));
        let ticket = |_| {
            let shared = shared.clone();
            Ticket::new(Box::new(move |ticket, reply| {
                let ((tally, seconds), mut slices) = (unpacked::<(T, f64)>(reply), lock(&shared));
                let runs = tally.runs() as f64 * (SLICE_SECONDS / seconds).min(100.0);
                slices.tally.merge(tally);
                slices.idle.push(ticket);
                slices.hand_out((runs as u32).max(1), workers);
            }))
        };
        let tickets = Vec::from_iter((0..workers).map(ticket));
        lock(&shared).idle.extend(tickets.iter().map(|ticket| ticket.0));
        lock(&shared).hand_out(1, workers);
        Self { tickets, shared, batch }
    }

    /// How many runs the whole batch takes, or probably will.
    pub fn runs(&self) -> u64 {
        lock(&self.shared).stage.expected.into()
    }

    /// The tally of the runs finished so far.
    pub fn tally(&self) -> T {
        lock(&self.shared).tally.clone()
    }

    pub fn is_running(&self) -> bool {
        let slices = lock(&self.shared);
        !slices.is_cancelled && slices.tally.runs() < slices.stage.runs.into()
    }

    pub fn cancel(&self) {
        lock(&self.shared).is_cancelled = true;
        self.tickets.iter().for_each(Ticket::cancel);
    }
}

/// The page has one thread. The lock is there because a Bevy resource must be `Sync`.
fn lock<T>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().expect("a panic ends the page")
}
