//! Debug lines.

use bytemuck::{Pod, Zeroable};

use super::arguments::{Out, Output, bits};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::solver::{Layer, Sink};

/// Each collider's surface, with its scale and thickness: green for a solid, yellow for a trigger and cyan for a zone.
/// A plane is a patch 10 m wide and its normal. A distance field is its source mesh. A geometry of over 4,096
/// triangles is its sections by 12 planes across each axis.
pub const SINEW_LINES_COLLIDERS: u32 = 1;
/// Distance constraints: from grey at rest to red at 10% longer and blue at 10% shorter, and dark when asleep.
pub const SINEW_LINES_DISTANCES: u32 = 2;
/// Tethers, in violet. A cloth's follow its pins at the next step.
pub const SINEW_LINES_TETHERS: u32 = 4;
/// A cross where each particle is held, and a line to the particle: orange, or magenta for a stitch.
pub const SINEW_LINES_ATTACHMENTS: u32 = 8;
/// Each body's x, y and z, in red, green and blue, 0.2 m long. A body with mass is where its stand-in ended.
pub const SINEW_LINES_BODIES: u32 = 16;
/// A red cross and 0.1 m of normal at the strongest contact of an actor with a collider or another actor, if the
/// collider is on a body or either reports its contacts.
pub const SINEW_LINES_CONTACTS: u32 = 32;
/// All of them.
pub const SINEW_LINES_ALL: u32 = 63;

/// A line to draw. Its size is frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewLine {
    /// m, in the solver's frame.
    pub start: SinewVec3,
    /// m, in the solver's frame.
    pub end: SinewVec3,
    /// 0xRRGGBBAA, in sRGB.
    pub color: u32,
    /// One `SINEW_LINES_*` bit.
    pub kind: u32,
}

/// The lines of the `SINEW_LINES_*` bits in `what`: by bit, and then by collider, actor or body in order of creation.
/// Disabled actors have none. A move that the next step will sweep does not show yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_read_debug_lines(
    solver: SinewSolver,
    what: u32,
    out: *mut SinewLine,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    guard("sinew_solver_read_debug_lines", || {
        // SAFETY: the module's contract.
        let (out, count) = unsafe { (Output::packed("out", out, capacity)?, Out::new("count", count)?) };
        let wanted: [bool; Layer::ALL.len()] = bits("what", what)?;
        handles::read("solver", solver, |hosted, _| {
            let trace = |visit: &mut dyn FnMut(usize, SinewLine)| {
                let mut index = 0;
                for layer in Layer::ALL.into_iter().filter(|&layer| wanted[layer as usize]) {
                    hosted.solver.trace(layer, |ends, color| {
                        let [start, end] = ends.map(Into::into);
                        visit(index, SinewLine { start, end, color, kind: 1 << layer as u32 });
                        index += 1;
                    });
                }
                index
            };
            out.deliver(trace(&mut |_, _| ()), count, |out| {
                trace(&mut |index, line| out.put(index, std::iter::once(line)));
            })
        })
    })
}
