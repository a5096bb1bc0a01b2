//! From a host's handle to a locked solver, a blueprint or a geometry.
//!
//! A handle holds a kind, its solver's slot and an [`Id`]. Only those three have entries here;
//! a solver knows its own objects, so their handles die with them and need no upkeep.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::RwLock;
use slab::Slab;

use super::solver::SinewSolverDef;
use super::types::*;
use crate::blueprint::Blueprint;
use crate::collision::Geometry;
use crate::error::{Error, Result, at_most, ensure, error};
use crate::id::Id;
use crate::solver::{Object, Solver};

const ID_BITS: u32 = 44;
const SLOT_BITS: u32 = 16;
const ID_MASK: u64 = (1 << ID_BITS) - 1;
/// Ids are multiplied by the first on the way out and by its inverse on the way in, so that a handle that is
/// slightly wrong is not its neighbour's.
const SCRAMBLE: (u64, u64) = (0x9E37_79B9_7F4A_7C15, 0xF1DE_83E1_9937_733D);
const _: () = assert!(SCRAMBLE.0.wrapping_mul(SCRAMBLE.1) == 1);
/// By tag; zero is no kind.
const KINDS: [&str; 8] = ["", "solver", "blueprint", "actor", "body", "collider", "attachment", "geometry"];

pub trait Handle: Copy {
    const TAG: usize;
    /// What it names in its solver, if it is in one.
    const OBJECT: Option<Object>;

    fn bits(self) -> u64;
    fn from_bits(bits: u64) -> Self;

    fn new(slot: usize, id: Id) -> Self {
        Self::from_bits(
            ((Self::TAG << SLOT_BITS | slot) as u64) << ID_BITS | id.0.wrapping_mul(SCRAMBLE.0) & ID_MASK,
        )
    }

    fn tag(self) -> usize {
        (self.bits() >> (ID_BITS + SLOT_BITS)) as usize
    }

    fn slot(self) -> usize {
        (self.bits() >> ID_BITS) as usize & ((1 << SLOT_BITS) - 1)
    }

    fn id(self) -> Id {
        Id(self.bits().wrapping_mul(SCRAMBLE.1) & ID_MASK)
    }

    #[cold]
    fn refused(self, name: impl Display) -> Error {
        let (bits, wanted) = (self.bits(), KINDS[Self::TAG]);
        match KINDS.get(self.tag()) {
            _ if bits == 0 => error!(InvalidHandle, "{name} is 0, which stands for no {wanted}"),
            Some(&kind) if kind != wanted && self.tag() != 0 => {
                error!(InvalidHandle, "{name} is {bits:#x}, whose kind is {kind} and not {wanted}")
            }
            _ => error!(
                InvalidHandle,
                "{name} is {bits:#x}, which was destroyed, never issued or is another solver's"
            ),
        }
    }
}

macro_rules! handles {
    ($($name:ident $tag:literal $object:expr;)+) => {$(
        impl Handle for $name {
            const TAG: usize = $tag;
            const OBJECT: Option<Object> = $object;

            fn bits(self) -> u64 {
                self.bits
            }

            fn from_bits(bits: u64) -> Self {
                Self { bits }
            }
        }
    )+};
}
handles! {
    SinewSolver 1 None;
    SinewBlueprint 2 None;
    SinewActor 3 Some(Object::Actor);
    SinewBody 4 Some(Object::Body);
    SinewCollider 5 Some(Object::Collider);
    SinewAttachment 6 Some(Object::Attachment);
    SinewGeometry 7 None;
}

/// A solver as the boundary keeps it.
pub struct Hosted {
    pub solver: Solver,
    /// As the host last gave it.
    pub def: SinewSolverDef,
    id: Id,
    slot: usize,
}

// SAFETY: the only pointer is `def.task_user`, which the library never follows.
unsafe impl Send for Hosted {}
// SAFETY: as above.
unsafe impl Sync for Hosted {}

impl Hosted {
    /// The id behind a handle to this solver or to something in it.
    #[inline]
    pub fn check<H: Handle>(&self, name: impl Display, handle: H) -> Result<Id> {
        let id = handle.id();
        let live = H::OBJECT.map_or(id == self.id, |object| self.solver.has(object, id));
        if live && handle.tag() == H::TAG && handle.slot() == self.slot {
            Ok(id)
        } else {
            Err(handle.refused(name))
        }
    }

    /// As [`Self::check`], but zero is none.
    pub fn check_optional<H: Handle>(&self, name: &str, handle: H) -> Result<Option<Id>> {
        (handle.bits() != 0).then(|| self.check(name, handle)).transpose()
    }

    pub fn handle<H: Handle>(&self, id: Id) -> H {
        H::new(self.slot, id)
    }
}

struct Entry {
    /// None once destroyed, for the calls that were already waiting.
    hosted: RwLock<Option<Hosted>>,
    poisoned: AtomicBool,
}

/// Poisons a solver unless it is forgotten, which a panic prevents.
struct Poison<'a>(&'a AtomicBool);

impl Drop for Poison<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Entry {
    #[inline]
    fn run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        ensure!(
            !self.poisoned.load(Ordering::Relaxed),
            Poisoned,
            "an internal fault struck this solver; destroy it"
        );
        let poison = Poison(&self.poisoned);
        let result = work();
        std::mem::forget(poison);
        result
    }
}

/// Immutable things that belong to no solver.
struct Registry<T>(RwLock<BTreeMap<Id, Arc<T>>>);

impl<T> Registry<T> {
    const fn new() -> Self {
        Self(RwLock::new(BTreeMap::new()))
    }

    fn add<H: Handle>(&self, thing: T) -> H {
        let id = Id::fresh();
        self.0.write().insert(id, Arc::new(thing));
        H::new(0, id)
    }

    fn get<H: Handle>(&self, name: &str, handle: H) -> Result<Arc<T>> {
        let well_formed = handle.tag() == H::TAG && handle.slot() == 0;
        self.0.read().get(&handle.id()).filter(|_| well_formed).cloned().ok_or_else(|| handle.refused(name))
    }

    fn remove<H: Handle>(&self, handle: H) -> Result {
        let _freed_after_unlocking = self.get(KINDS[H::TAG], handle)?;
        let mut things = self.0.write();
        things.remove(&handle.id()).ok_or_else(|| handle.refused(KINDS[H::TAG]))?;
        if things.is_empty() {
            *things = BTreeMap::new();
        }
        Ok(())
    }

    fn len(&self) -> usize {
        self.0.read().len()
    }

    fn clear(&self) {
        let _freed_after_unlocking = std::mem::take(&mut *self.0.write());
    }
}

// None of these locks is held while a solver's is awaited, so solvers never wait for each other.
static SOLVERS: RwLock<Slab<Arc<Entry>>> = RwLock::new(Slab::new());
static BLUEPRINTS: Registry<Blueprint> = Registry::new();
static GEOMETRIES: Registry<Geometry> = Registry::new();

#[inline]
fn entry<H: Handle>(name: impl Display, handle: H) -> Result<Arc<Entry>> {
    SOLVERS
        .read()
        .get(handle.slot())
        .filter(|_| handle.tag() == H::TAG)
        .cloned()
        .ok_or_else(|| handle.refused(name))
}

/// Runs `work` on the solver that `handle` is, or is in, beside other readers.
#[inline]
pub fn read<H: Handle, T>(
    name: impl Display,
    handle: H,
    work: impl FnOnce(&Hosted, Id) -> Result<T>,
) -> Result<T> {
    let entry = entry(&name, handle)?;
    let guard = entry.hosted.read();
    let hosted = guard.as_ref().ok_or_else(|| handle.refused(&name))?;
    let id = hosted.check(&name, handle)?;
    entry.run(|| work(hosted, id))
}

/// As [`read`], but alone.
#[inline]
pub fn write<H: Handle, T>(
    name: impl Display,
    handle: H,
    work: impl FnOnce(&mut Hosted, Id) -> Result<T>,
) -> Result<T> {
    let entry = entry(&name, handle)?;
    let mut guard = entry.hosted.write();
    let hosted = guard.as_mut().ok_or_else(|| handle.refused(&name))?;
    let id = hosted.check(&name, handle)?;
    entry.run(|| work(hosted, id))
}

/// As [`write`], for a change that cannot fail.
pub fn apply<H: Handle>(name: &str, handle: H, change: impl FnOnce(&mut Solver, Id)) -> Result {
    write(name, handle, |hosted, id| {
        change(&mut hosted.solver, id);
        Ok(())
    })
}

pub fn add_solver(solver: Solver, def: SinewSolverDef) -> Result<SinewSolver> {
    let mut solvers = SOLVERS.write();
    at_most("the number of solvers", solvers.len() + 1, 1 << SLOT_BITS)?;
    let (id, slot) = (Id::fresh(), solvers.vacant_key());
    let hosted = RwLock::new(Some(Hosted { solver, def, id, slot }));
    solvers.insert(Arc::new(Entry { hosted, poisoned: AtomicBool::new(false) }));
    Ok(SinewSolver::new(slot, id))
}

/// Waits for the calls in progress, and then frees the solver and joins its threads.
pub fn remove_solver(handle: SinewSolver) -> Result {
    let entry = entry("solver", handle)?;
    let hosted = entry.hosted.write().take_if(|hosted| hosted.check("solver", handle).is_ok());
    hosted.as_ref().ok_or_else(|| handle.refused("solver"))?;
    let mut solvers = SOLVERS.write();
    // A shutdown may have emptied the slot meanwhile, and a new solver taken it.
    if solvers.get(handle.slot()).is_some_and(|listed| Arc::ptr_eq(listed, &entry)) {
        solvers.remove(handle.slot());
    }
    if solvers.is_empty() {
        *solvers = Slab::new();
    }
    Ok(())
}

pub fn add_blueprint(blueprint: Blueprint) -> SinewBlueprint {
    BLUEPRINTS.add(blueprint)
}

pub fn blueprint(name: &str, handle: SinewBlueprint) -> Result<Arc<Blueprint>> {
    BLUEPRINTS.get(name, handle)
}

pub fn remove_blueprint(handle: SinewBlueprint) -> Result {
    BLUEPRINTS.remove(handle)
}

pub fn add_geometry(geometry: Geometry) -> SinewGeometry {
    GEOMETRIES.add(geometry)
}

pub fn geometry(name: &str, handle: SinewGeometry) -> Result<Arc<Geometry>> {
    GEOMETRIES.get(name, handle)
}

pub fn remove_geometry(handle: SinewGeometry) -> Result {
    GEOMETRIES.remove(handle)
}

/// The numbers of live solvers, blueprints and geometries.
pub fn counts() -> [usize; 3] {
    let solvers = SOLVERS.read().len();
    [solvers, BLUEPRINTS.len(), GEOMETRIES.len()]
}

pub fn remove_all() {
    let solvers = std::mem::take(&mut *SOLVERS.write());
    solvers.into_iter().for_each(|(_, entry)| drop(entry.hosted.write().take()));
    BLUEPRINTS.clear();
    GEOMETRIES.clear();
}

#[cfg(test)]
mod tests {
    use super::super::guard::guard;
    use super::super::*;
    use super::write;

    #[test]
    fn a_panic_poisons_one_solver_which_can_still_be_destroyed() {
        let (mut struck, mut spared) = Default::default();
        unsafe {
            assert_eq!(sinew_solver_create(&SinewSolverDef::default(), &mut struck), SINEW_OK);
            assert_eq!(sinew_solver_create(&SinewSolverDef::default(), &mut spared), SINEW_OK);
        }
        assert_eq!(guard("test", || write("solver", struck, |_, _| panic!("planted"))), SINEW_ERROR_POISONED);
        assert_eq!(unsafe { std::ffi::CStr::from_ptr(sinew_last_error()) }, c"test: internal fault: planted");
        assert_eq!(sinew_solver_step(struck, 0.01), SINEW_ERROR_POISONED);
        assert_eq!(sinew_solver_step(spared, 0.01), SINEW_OK);
        assert_eq!([struck, spared].map(|solver| sinew_solver_destroy(solver)), [SINEW_OK; 2]);
    }
}
