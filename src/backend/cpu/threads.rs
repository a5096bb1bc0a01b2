//! Where a step's threads come from: nowhere, a private rayon pool, or the host's task system.

use std::ffi::c_void;
use std::thread::JoinHandle;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Result, error};
use crate::limits;

pub type Task = unsafe extern "C" fn(context: *mut c_void, worker: u32);

#[derive(Clone, Copy, Debug)]
pub struct HostTasks {
    pub enqueue: unsafe extern "C" fn(Option<Task>, *mut c_void, u32, *mut c_void) -> *mut c_void,
    pub finish: unsafe extern "C" fn(*mut c_void, *mut c_void),
    /// The host's own pointer, as an address.
    pub user: usize,
}

/// Rayon only signals its threads when a pool is dropped, so they are joined here.
struct Joiner(Vec<JoinHandle<()>>);

impl Drop for Joiner {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

enum Source {
    Caller,
    /// The fields drop in this order.
    Pool {
        pool: ThreadPool,
        _joiner: Joiner,
    },
    Host(HostTasks),
}

pub struct Threads {
    /// The caller included.
    count: usize,
    source: Source,
}

type Work<'a> = &'a (dyn Fn(usize) + Sync);

impl Threads {
    /// Starts `count - 1` threads.
    pub fn pool(count: usize) -> Result<Self> {
        if count == 1 {
            return Ok(Self { count, source: Source::Caller });
        }
        let mut joiner = Joiner(Vec::new());
        let builder = ThreadPoolBuilder::new().num_threads(count - 1).spawn_handler(|thread| {
            let name = format!("sinew-{}", thread.index() + 1);
            joiner.0.push(std::thread::Builder::new().name(name).spawn(|| thread.run())?);
            Ok(())
        });
        let pool =
            builder.build().map_err(|cause| error!(Unsupported, "worker_count is {count}, but: {cause}"))?;
        Ok(Self { count, source: Source::Pool { pool, _joiner: joiner } })
    }

    /// # Safety
    /// The hooks must stay callable from any thread; `enqueue` must run its task at most once, and the task must
    /// not be running, nor run later, once `finish` returns.
    pub unsafe fn host(count: usize, tasks: HostTasks) -> Self {
        Self { count, source: Source::Host(tasks) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Calls `work(0)` here and offers `work(1..workers)` to other threads. `work` must not unwind.
    pub fn fork(&self, workers: usize, work: Work) {
        match &self.source {
            Source::Caller => work(0),
            Source::Pool { pool, .. } => pool.in_place_scope(|scope| {
                (1..workers).for_each(|worker| scope.spawn(move |_| work(worker)));
                work(0);
            }),
            Source::Host(tasks) => fork_on_host(tasks, workers, work),
        }
    }
}

fn fork_on_host(tasks: &HostTasks, workers: usize, work: Work) {
    unsafe extern "C" fn task(context: *mut c_void, worker: u32) {
        // SAFETY: `context` is the address of `work` below, which outlives every task.
        unsafe { (*context.cast::<Work>())(worker as usize) }
    }
    let (context, user) = ((&raw const work).cast_mut().cast(), tasks.user as *mut c_void);
    let mut tickets = [std::ptr::null_mut(); limits::WORKERS];
    // SAFETY: the promises made to `Threads::host`.
    unsafe {
        (1..workers)
            .for_each(|worker| tickets[worker] = (tasks.enqueue)(Some(task), context, worker as u32, user));
        work(0);
        tickets[1..workers].iter().for_each(|&ticket| (tasks.finish)(ticket, user));
    }
}
