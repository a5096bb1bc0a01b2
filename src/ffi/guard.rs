//! What surrounds every export: the default float mode, the panic guard, and the last error.

use std::any::Any;
use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::types::*;
use crate::backend::cpu::float_mode;
use crate::error::{Cause, Error, Result, error};

const MESSAGE_BYTES: usize = 512;

thread_local! {
    /// A plain array, because a destructor here would keep the library from being unloaded.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

pub fn last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

#[inline]
pub fn guard(function: &str, body: impl FnOnce() -> Result) -> SinewResult {
    float_mode::with_default(|| match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => SINEW_OK,
        Ok(Err(error)) => report(function, &error),
        Err(panic) => report(function, &internal(&*panic)),
    })
}

#[cold]
fn internal(panic: &(dyn Any + Send)) -> Error {
    let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
    error!(Poisoned, "internal fault: {}", text.unwrap_or("unknown"))
}

#[cold]
fn report(function: &str, error: &Error) -> SinewResult {
    let text = format!("{function}: {}", error.message);
    let (length, mut message) = (text.floor_char_boundary(MESSAGE_BYTES - 1), [0; MESSAGE_BYTES]);
    message[..length].copy_from_slice(&text.as_bytes()[..length]);
    MESSAGE.set(message);
    match error.cause {
        Cause::NullPointer => SINEW_ERROR_NULL_POINTER,
        Cause::InvalidHandle => SINEW_ERROR_INVALID_HANDLE,
        Cause::InvalidArgument => SINEW_ERROR_INVALID_ARGUMENT,
        Cause::BufferTooSmall => SINEW_ERROR_BUFFER_TOO_SMALL,
        Cause::Limit => SINEW_ERROR_LIMIT,
        Cause::Unsupported => SINEW_ERROR_UNSUPPORTED,
        Cause::Poisoned => SINEW_ERROR_POISONED,
    }
}
