using System;
using static Sinew.Native;

namespace Sinew
{
    public partial struct RayQuery
    {
        /// <summary>Looks at every actor, through the default filter.</summary>
        public RayQuery(Vec3 origin, Vec3 direction, float maxDistance = float.PositiveInfinity, float radius = 0)
            : this() =>
            (Filter, Origin, Direction, MaxDistance, Radius) = (Filter.Default, origin, direction, maxDistance, radius);
    }

    public partial struct PointQuery
    {
        /// <summary>Looks at every actor, through the default filter.</summary>
        public PointQuery(Vec3 point, float maxDistance = float.PositiveInfinity) : this() =>
            (Filter, Point, MaxDistance) = (Filter.Default, point, maxDistance);
    }

    public partial struct RegionQuery
    {
        /// <summary>A box, which looks at every actor through the default filter.</summary>
        public static RegionQuery Box(RigidPose pose, Vec3 halfExtents, float radius = 0) =>
            new RegionQuery { Filter = Filter.Default, Pose = pose, HalfExtents = halfExtents, Radius = radius };

        /// <summary>As <see cref="Box"/>, for a sphere.</summary>
        public static RegionQuery Sphere(Vec3 centre, float radius) => Box(new RigidPose(centre), default, radius);

        /// <summary>As <see cref="Box"/>, for a capsule along its own y. The half height excludes the caps.</summary>
        public static RegionQuery Capsule(RigidPose pose, float radius, float halfHeight) =>
            Box(pose, new Vec3(0, halfHeight, 0), radius);
    }

    public unsafe partial struct Hit
    {
        /// <summary>Whether the query found nothing.</summary>
        public readonly bool IsMiss => Actor.IsNone;

        /// <summary>One of its three <see cref="Particles"/>, without unsafe code.</summary>
        public readonly int GetParticle(int index) => Particles[Results.Index(index, 3)];

        /// <summary>One of its three <see cref="Weights"/>, without unsafe code.</summary>
        public readonly float GetWeight(int index) => Weights[Results.Index(index, 3)];
    }

    public readonly unsafe partial struct Solver
    {
        /// <summary>The first hit of one ray.</summary>
        public Hit CastRay(RayQuery ray) { Hit hit; sinew_solver_cast_rays(this, &ray, 1, &hit).Check(); return hit; }

        /// <inheritdoc cref="sinew_solver_cast_rays"/>
        public void CastRays(ReadOnlySpan<RayQuery> rays, Span<Hit> hits)
        {
            var count = Results.SameLength(rays.Length, hits.Length, nameof(hits));
            fixed (RayQuery* r = rays) fixed (Hit* h = hits) sinew_solver_cast_rays(this, r, count, h).Check();
        }

        /// <summary>The nearest place to one point.</summary>
        public Hit FindNearest(PointQuery point)
        {
            Hit hit;
            sinew_solver_find_nearest(this, &point, 1, &hit).Check();
            return hit;
        }

        /// <inheritdoc cref="sinew_solver_find_nearest"/>
        public void FindNearest(ReadOnlySpan<PointQuery> points, Span<Hit> hits)
        {
            var count = Results.SameLength(points.Length, hits.Length, nameof(hits));
            fixed (PointQuery* p = points) fixed (Hit* h = hits) sinew_solver_find_nearest(this, p, count, h).Check();
        }

        /// <inheritdoc cref="sinew_solver_find_overlaps"/>
        /// <returns>The number of values. An empty span only counts them.</returns>
        public int FindOverlaps(ReadOnlySpan<RegionQuery> regions, Span<Overlap> into)
        {
            int count;
            fixed (RegionQuery* first = regions)
            fixed (Overlap* data = into)
                sinew_solver_find_overlaps(this, first, regions.Length, data, into.Length, &count).Check();
            return count;
        }
    }
}
