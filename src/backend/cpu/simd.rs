//! The instruction sets, and the one operation that is written for each: moving particles between `xyzw`
//! records and lanes.

#[cfg(not(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_feature = "simd128"
)))]
pub use fearless_simd::Fallback as Baseline;
#[cfg(target_arch = "aarch64")]
pub use fearless_simd::Neon as Baseline;
#[cfg(target_feature = "simd128")]
pub use fearless_simd::WasmSimd128 as Baseline;
use fearless_simd::prelude::*;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub use fearless_simd::{Avx2, Avx512, Sse2 as Baseline};
use fearless_simd::{Level, f32x4};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    /// Four lanes: SSE2, NEON or WebAssembly's.
    Baseline,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(Avx512),
}

/// Evaluates `$body` with `$I` naming the [`Isa`] of an [`InstructionSet`].
macro_rules! with_isa {
    ($set:expr, |$I:ident| $body:expr) => {
        $crate::backend::cpu::simd::with_isa!(@match $set, $I, $body, Avx2, Avx512)
    };
    (@match $set:expr, $I:ident, $body:expr, $($x86:ident),+) => {
        match $set {
            $crate::backend::cpu::simd::InstructionSet::Baseline => {
                type $I = $crate::backend::cpu::simd::Baseline;
                $body
            }
            $(#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::backend::cpu::simd::InstructionSet::$x86(_proof) => {
                type $I = $crate::backend::cpu::simd::$x86;
                $body
            })+
        }
    };
}
pub(super) use with_isa;

/// Compiles `$call` as a function of its own, with the instruction set `$I` enabled.
macro_rules! kernel {
    ($I:ident, $call:expr) => {
        fearless_simd::Simd::vectorize(
            $I::get(),
            #[inline(always)]
            || {
                #[allow(unused_unsafe, reason = "it may be used within an unsafe block")]
                unsafe {
                    $call
                }
            },
        )
    };
}
pub(super) use kernel;

impl InstructionSet {
    /// The one with `width` lanes, if this processor has it.
    pub fn with_width(width: usize) -> Option<Self> {
        match (width, Level::new()) {
            (4, _) => Some(Self::Baseline),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (8, level) => level.as_avx2().map(Self::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (16, level) => level.as_avx512().map(Self::Avx512),
            _ => None,
        }
    }

    pub fn widest() -> Self {
        Self::with_width(16).or(Self::with_width(8)).unwrap_or(Self::Baseline)
    }

    pub fn width(self) -> usize {
        with_isa!(self, |I| I::WIDTH)
    }
}

/// An instruction set as a type. Code generic over it is entered only through [`with_isa`], whose
/// argument proves that the processor has it.
pub(super) trait Isa: Simd {
    const WIDTH: usize = Self::f32s::LEN;

    fn get() -> Self;

    /// Loads lane `i` of four vectors from the four floats at `record(i)`.
    ///
    /// # Safety
    /// Each record must be readable.
    unsafe fn gather(record: impl Fn(usize) -> *mut f32) -> [Self::f32s; 4];

    /// The reverse of [`Self::gather`].
    ///
    /// # Safety
    /// Each record must be writable.
    unsafe fn scatter(record: impl Fn(usize) -> *mut f32, vectors: [Self::f32s; 4]);
}

impl Isa for Baseline {
    #[inline(always)]
    fn get() -> Self {
        // SAFETY: the target that this was compiled for includes it.
        #[cfg(any(
            target_arch = "x86",
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_feature = "simd128"
        ))]
        return unsafe { Self::assume_supported() };
        #[cfg(not(any(
            target_arch = "x86",
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_feature = "simd128"
        )))]
        return Self::new();
    }

    #[inline(always)]
    unsafe fn gather(record: impl Fn(usize) -> *mut f32) -> [f32x4<Self>; 4] {
        // SAFETY: the caller's promise.
        let load = |lane| f32x4::load_array(Self::get(), unsafe { record(lane).cast::<[f32; 4]>().read() });
        transpose([load(0), load(1), load(2), load(3)])
    }

    #[inline(always)]
    unsafe fn scatter(record: impl Fn(usize) -> *mut f32, vectors: [f32x4<Self>; 4]) {
        for (lane, values) in transpose(vectors).into_iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe { record(lane).cast::<[f32; 4]>().write(values.to_array()) };
        }
    }
}

#[inline(always)]
fn transpose([a, b, c, d]: [f32x4<Baseline>; 4]) -> [f32x4<Baseline>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((x, y), (z, w)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [x, y, z, w]
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;

    use fearless_simd::SimdInto;

    use super::{Avx2, Avx512, Isa};

    /// Transposes each 128-bit block of four vectors, where shuffles are cheap.
    macro_rules! transpose_blocks {
        ($shuffle:ident, $rows:expr) => {{
            let [a, b, c, d] = $rows;
            let (ab_low, ab_high) = ($shuffle::<0x44>(a, b), $shuffle::<0xEE>(a, b));
            let (cd_low, cd_high) = ($shuffle::<0x44>(c, d), $shuffle::<0xEE>(c, d));
            [
                $shuffle::<0x88>(ab_low, cd_low),
                $shuffle::<0xDD>(ab_low, cd_low),
                $shuffle::<0x88>(ab_high, cd_high),
                $shuffle::<0xDD>(ab_high, cd_high),
            ]
        }};
    }

    // SAFETY, of every block below: `Isa` is used only where the instruction set is present, and the
    // caller vouches for the records.
    impl Isa for Avx2 {
        #[inline(always)]
        fn get() -> Self {
            unsafe { Self::assume_supported() }
        }

        #[inline(always)]
        unsafe fn gather(record: impl Fn(usize) -> *mut f32) -> [Self::f32s; 4] {
            unsafe {
                let mut rows = [_mm256_setzero_ps(); 4];
                for (lane, row) in rows.iter_mut().enumerate() {
                    *row = _mm256_loadu2_m128(record(lane + 4), record(lane));
                }
                let ([x, y, z, w], isa) = (transpose_blocks!(_mm256_shuffle_ps, rows), Self::get());
                [x.simd_into(isa), y.simd_into(isa), z.simd_into(isa), w.simd_into(isa)]
            }
        }

        #[inline(always)]
        unsafe fn scatter(record: impl Fn(usize) -> *mut f32, [x, y, z, w]: [Self::f32s; 4]) {
            unsafe {
                let rows = transpose_blocks!(_mm256_shuffle_ps, [x.into(), y.into(), z.into(), w.into()]);
                for (lane, row) in rows.into_iter().enumerate() {
                    _mm256_storeu2_m128(record(lane + 4), record(lane), row);
                }
            }
        }
    }

    impl Isa for Avx512 {
        #[inline(always)]
        fn get() -> Self {
            unsafe { Self::assume_supported() }
        }

        #[inline(always)]
        unsafe fn gather(record: impl Fn(usize) -> *mut f32) -> [Self::f32s; 4] {
            unsafe {
                let mut rows = [_mm512_setzero_ps(); 4];
                for (lane, row) in rows.iter_mut().enumerate() {
                    *row = _mm512_castps128_ps512(_mm_loadu_ps(record(lane)));
                    *row = _mm512_insertf32x4::<1>(*row, _mm_loadu_ps(record(lane + 4)));
                    *row = _mm512_insertf32x4::<2>(*row, _mm_loadu_ps(record(lane + 8)));
                    *row = _mm512_insertf32x4::<3>(*row, _mm_loadu_ps(record(lane + 12)));
                }
                let ([x, y, z, w], isa) = (transpose_blocks!(_mm512_shuffle_ps, rows), Self::get());
                [x.simd_into(isa), y.simd_into(isa), z.simd_into(isa), w.simd_into(isa)]
            }
        }

        #[inline(always)]
        unsafe fn scatter(record: impl Fn(usize) -> *mut f32, [x, y, z, w]: [Self::f32s; 4]) {
            unsafe {
                let rows = transpose_blocks!(_mm512_shuffle_ps, [x.into(), y.into(), z.into(), w.into()]);
                for (lane, row) in rows.into_iter().enumerate() {
                    _mm_storeu_ps(record(lane), _mm512_castps512_ps128(row));
                    _mm_storeu_ps(record(lane + 4), _mm512_extractf32x4_ps::<1>(row));
                    _mm_storeu_ps(record(lane + 8), _mm512_extractf32x4_ps::<2>(row));
                    _mm_storeu_ps(record(lane + 12), _mm512_extractf32x4_ps::<3>(row));
                }
            }
        }
    }
}
