using System;
using static Sinew.Native;

namespace Sinew
{
    public readonly unsafe partial struct Blueprint
    {
        /// <summary>
        /// Builds cloth from a mesh, which replaces the def's. Without indices, each three positions are a triangle.
        /// Nothing in it is pinned: pin or attach particles of each actor.
        /// </summary>
        public static Blueprint CreateCloth(
            ReadOnlyStridedSpan<Vec3> positions, ReadOnlySpan<int> indices, ClothDef? def = null) =>
            FromMesh(positions, indices, def ?? ClothDef.Default);

        /// <summary>Builds cloth from a mesh with 16-bit indices.</summary>
        public static Blueprint CreateCloth(
            ReadOnlyStridedSpan<Vec3> positions, ReadOnlySpan<ushort> indices, ClothDef? def = null) =>
            FromMesh(positions, indices, def ?? ClothDef.Default);

        private static Blueprint FromMesh<TIndex>(
            ReadOnlyStridedSpan<Vec3> positions, ReadOnlySpan<TIndex> indices, ClothDef def)
            where TIndex : unmanaged
        {
            Blueprint blueprint;
            fixed (byte* firstPosition = positions)
            fixed (TIndex* firstIndex = indices)
            {
                def.Mesh = RawMesh.Over(firstPosition, positions, firstIndex, indices.Length);
                sinew_blueprint_create_cloth(&def, &blueprint).Check();
            }
            return blueprint;
        }

        /// <summary>Builds a blueprint from particles and constraints, which replace the def's.</summary>
        public static Blueprint CreateCustom(
            ReadOnlySpan<Vec3> positions, ReadOnlySpan<float> inverseMasses, ReadOnlySpan<Constraint> constraints,
            CustomDef? def = null)
        {
            var whole = def ?? CustomDef.Default;
            whole.ParticleCount = Results.SameLength(positions.Length, inverseMasses.Length, nameof(inverseMasses));
            whole.ConstraintCount = constraints.Length;
            Blueprint blueprint;
            fixed (Vec3* firstPosition = positions)
            fixed (float* firstMass = inverseMasses)
            fixed (Constraint* firstConstraint = constraints)
            {
                whole.Positions = firstPosition;
                whole.InverseMasses = firstMass;
                whole.Constraints = firstConstraint;
                sinew_blueprint_create_custom(&whole, &blueprint).Check();
            }
            return blueprint;
        }

        /// <inheritdoc cref="BlueprintInfo"/>
        public BlueprintInfo GetInfo()
        {
            var info = BlueprintInfo.Default;
            sinew_blueprint_get_info(this, &info).Check();
            return info;
        }

        /// <inheritdoc cref="sinew_blueprint_read_vertex_map"/>
        /// <returns>The number of values. An empty span only counts them.</returns>
        public int ReadVertexMap(Span<int> into)
        {
            int count;
            fixed (int* data = into) sinew_blueprint_read_vertex_map(this, data, into.Length, &count).Check();
            return count;
        }

        /// <summary>A cloth's kept faces, wound alike: three actor indices each.</summary>
        /// <returns>The number of indices. An empty span only counts them.</returns>
        public int ReadTriangles(Span<int> into)
        {
            int count;
            fixed (int* data = into) sinew_blueprint_read_triangles(this, data, into.Length, &count).Check();
            return count;
        }
    }
}
