//! Moves actors between the layouts as they come to share constraints, or stop sharing them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::group::Group;
use super::{ActorMut, Place, WorkingSet};
use crate::id::Id;

/// Larger actors gain nothing from lanes, because their group no longer fits the cache.
const LARGEST_IN_LANES: usize = 4096;

impl WorkingSet {
    /// Gives an actor a group of its own, so that its constraints may change or it may be disabled.
    pub fn isolate(&mut self, id: Id) -> ActorMut<'_> {
        let place = self.places[&id];
        if self.groups[place.group].in_lanes() {
            let group = self.push_group_like(place.group, 1);
            self.relocate(place, Place { group, lane: 0 });
            self.drop_if_empty(place.group);
        }
        self.groups[self.places[&id].group].changed = true;
        self.actor_mut(id)
    }

    /// Lanes cost the same full or empty. They pay from about half full, and are given up a little below
    /// that, so that one actor coming and going does not move the others each time.
    pub(super) fn regroup(&mut self) {
        let width = self.instruction_set.width();
        let (to_form, to_keep) = ((width / 2).max(3), (width * 3 / 8).max(2));
        // A family has the same tables. Addresses order them only here: no result depends on the grouping.
        let tables = |group: &Group| group.tables().each_ref().map(Arc::as_ptr);
        let changed = self
            .groups
            .iter_mut()
            .filter_map(|group| std::mem::take(&mut group.changed).then(|| tables(group)));
        let mut families: FxHashMap<_, Vec<usize>> = changed.map(|tables| (tables, Vec::new())).collect();
        if families.is_empty() {
            return;
        }
        for (index, group) in self.groups.iter().enumerate() {
            if let Some(family) = families.get_mut(&tables(group))
                && group.is_enabled()
                && group.apart == 0
                && group.blueprint.len() <= LARGEST_IN_LANES
                && group.members().count() < width
            {
                family.push(index);
            }
        }
        for family in families.into_values() {
            let (mut vacancies, mut loose) = (Vec::new(), Vec::new());
            for &group in &family {
                let members = &self.groups[group].members;
                let kept = members.iter().flatten().count() >= to_keep;
                let lanes = (0..members.len()).filter(|&lane| members[lane].is_some() != kept);
                if kept { &mut vacancies } else { &mut loose }
                    .extend(lanes.map(|lane| Place { group, lane }));
            }
            loose.reverse();
            vacancies.reverse();
            while let Some(&from) = loose.last() {
                if vacancies.is_empty() && (loose.len() >= to_form || self.groups[from.group].in_lanes()) {
                    let lanes = if loose.len() >= to_form { width } else { 1 };
                    let group = self.push_group_like(from.group, lanes);
                    vacancies.extend((0..lanes).rev().map(|lane| Place { group, lane }));
                }
                loose.pop();
                vacancies.pop().into_iter().for_each(|to| self.relocate(from, to));
            }
        }
        for index in (0..self.groups.len()).rev() {
            if std::mem::take(&mut self.groups[index].changed) {
                self.drop_if_empty(index);
            }
        }
    }

    fn push_group_like(&mut self, index: usize, lanes: usize) -> usize {
        let (like, width) = (&self.groups[index], self.instruction_set.width());
        self.groups.push(Group::new(like.blueprint.clone(), like.tables().clone(), lanes, width));
        self.groups.len() - 1
    }

    fn relocate(&mut self, from: Place, to: Place) {
        let [source, target] = self.groups.get_disjoint_mut([from.group, to.group]).expect("two groups");
        target.adopt(to.lane, source, from.lane);
        self.places.insert(target.members[to.lane].as_ref().expect("a place names a member").id, to);
    }

    pub(super) fn drop_if_empty(&mut self, index: usize) {
        if self.groups[index].members().next().is_none() {
            self.groups.swap_remove(index);
            for (lane, member) in self.groups.get(index).into_iter().flat_map(Group::members) {
                self.places.insert(member.id, Place { group: index, lane });
            }
        }
    }
}
