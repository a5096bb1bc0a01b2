//! Safe rays, nearest points and overlaps.

use sinew::ffi::*;

use super::{Solver, fetch_all, ok};

// SAFETY, of every block in this file: pointers are to locals or to slices, with their own lengths.

impl Solver {
    #[track_caller]
    pub fn cast_rays(&self, rays: &[SinewRay]) -> Vec<SinewHit> {
        let mut hits = vec![SinewHit::default(); rays.len()];
        ok(unsafe { sinew_solver_cast_rays(self.0, rays.as_ptr(), rays.len() as u32, hits.as_mut_ptr()) });
        hits
    }

    #[track_caller]
    pub fn find_nearest(&self, points: &[SinewPointQuery]) -> Vec<SinewHit> {
        let (mut hits, count) = (vec![SinewHit::default(); points.len()], points.len() as u32);
        ok(unsafe { sinew_solver_find_nearest(self.0, points.as_ptr(), count, hits.as_mut_ptr()) });
        hits
    }

    #[track_caller]
    pub fn find_overlaps(&self, regions: &[SinewRegion]) -> Vec<SinewOverlap> {
        fetch_all(|out, capacity, count| unsafe {
            sinew_solver_find_overlaps(self.0, regions.as_ptr(), regions.len() as u32, out, capacity, count)
        })
    }
}
