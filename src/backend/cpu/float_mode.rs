//! Runs code in the default floating-point mode, whatever the host thread's is.
//!
//! Hosts may flush denormals to zero, round another way or unmask traps. Rust assumes none of that,
//! and it would change results. No float work happens between the host's call and the switch.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod register {
    use std::arch::asm;

    pub const DEFAULT: u64 = 0x1F80;
    /// The bits that only record which exceptions have occurred.
    pub const STATUS: u64 = 0x3F;

    pub fn read() -> u64 {
        let mut mode = 0u32;
        // SAFETY: stores four bytes in a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack, preserves_flags)) };
        mode.into()
    }

    pub fn write(mode: u64) {
        // SAFETY: loads the default mode, or on the way out the one that the host called with.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &(mode as u32), options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub const DEFAULT: u64 = 0;
    pub const STATUS: u64 = 0;

    pub fn read() -> u64 {
        let mode;
        // SAFETY: reads a control register that user code owns.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: u64) {
        // SAFETY: loads the default mode, or on the way out the one that the host called with.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// WebAssembly has one mode only.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub const DEFAULT: u64 = 0;
    pub const STATUS: u64 = 0;

    pub fn read() -> u64 {
        DEFAULT
    }

    pub fn write(_mode: u64) {}
}

struct Restore(u64);

impl Drop for Restore {
    fn drop(&mut self) {
        register::write(self.0);
    }
}

#[inline]
pub fn with_default<T>(work: impl FnOnce() -> T) -> T {
    /// A real call, so that the compiler cannot move `work`'s arithmetic across the switch.
    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let host = register::read();
    let _restore = (host & !register::STATUS != register::DEFAULT).then(|| {
        register::write(register::DEFAULT);
        Restore(host)
    });
    std::hint::black_box(call(std::hint::black_box(work)))
}
