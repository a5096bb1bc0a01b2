//! The protocol by which every engine is timed.

use std::time::{Duration, Instant};

use glam::Vec3;
use sinew_scenes::Spec;
use sinew_scenes::spec::{FRAMES, STRETCH_FRAMES, WARM_UP_FRAMES, mean_stretch};

/// An engine that has built a [`Spec`].
pub trait Contender {
    /// Steps one frame, then reads the positions of every instance.
    fn frame(&mut self);

    /// World positions as of the last frame, in the order of the instance's template.
    fn positions(&self, instance: usize) -> &[Vec3];
}

/// One engine's result on one scene.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// Per timed frame.
    pub mean_ms: f64,
    pub slowest_ms: f64,
    /// Mean of |length / rest - 1| over every instance and the last frames: 0.01 is 1%.
    pub stretch: f64,
}

/// Warms up and times a contender freshly built from `spec`. Measuring stretch is not timed.
pub fn measure(spec: &Spec, contender: &mut dyn Contender) -> Measurement {
    for _ in 0..WARM_UP_FRAMES {
        contender.frame();
    }
    let (mut total, mut slowest, mut stretch) = (Duration::ZERO, Duration::ZERO, 0.0);
    for frame in 0..FRAMES {
        let start = Instant::now();
        contender.frame();
        let elapsed = start.elapsed();
        total += elapsed;
        slowest = slowest.max(elapsed);
        if frame >= FRAMES - STRETCH_FRAMES {
            stretch += scene_stretch(spec, contender);
        }
    }
    Measurement {
        mean_ms: 1e3 * total.as_secs_f64() / f64::from(FRAMES),
        slowest_ms: 1e3 * slowest.as_secs_f64(),
        stretch: stretch / f64::from(STRETCH_FRAMES),
    }
}

fn scene_stretch(spec: &Spec, contender: &dyn Contender) -> f64 {
    let stretches = spec.instances.iter().enumerate().map(|(index, instance)| {
        let template = &spec.templates[instance.template];
        mean_stretch(contender.positions(index), &template.positions, &template.edges)
    });
    stretches.sum::<f64>() / spec.instances.len() as f64
}
