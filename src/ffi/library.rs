//! Calls on the library as a whole.

use libc::c_char;

use super::arguments::Out;
use super::guard::{guard, last_error};
use super::handles;
use super::types::SinewResult;
use crate::error::ensure;

/// Rises whenever a program built against an older header could go wrong with this library.
pub const SINEW_ABI_VERSION: u32 = 1;

/// The library's version, as "major.minor.patch". Never null.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Pass `SINEW_ABI_VERSION`. Fails as unsupported if this library does not fit the header that it came from.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_check_abi(abi_version: u32) -> SinewResult {
    guard("sinew_check_abi", || {
        let fits = abi_version == SINEW_ABI_VERSION;
        ensure!(fits, Unsupported, "abi_version is {abi_version}, but this library's is {SINEW_ABI_VERSION}");
        Ok(())
    })
}

/// This thread's last failure, naming the function, the argument and its value. Never null; empty before the
/// first failure, and valid until the next.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_last_error() -> *const c_char {
    last_error()
}

/// Counts the solvers and the blueprint and geometry handles that have not been destroyed, for leak reports.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_count_live(
    solvers: *mut u32,
    blueprints: *mut u32,
    geometries: *mut u32,
) -> SinewResult {
    guard("sinew_count_live", || {
        // SAFETY: the module's contract.
        let outs = unsafe {
            [
                Out::new("solvers", solvers)?,
                Out::new("blueprints", blueprints)?,
                Out::new("geometries", geometries)?,
            ]
        };
        std::iter::zip(outs, handles::counts()).try_for_each(|(out, count)| out.set(count as u32))
    })
}

/// Destroys every solver, blueprint and geometry and joins every thread. It may be repeated, and the library
/// stays usable; old handles stay dead.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_shutdown() -> SinewResult {
    guard("sinew_shutdown", || {
        handles::remove_all();
        Ok(())
    })
}
