using System;
using static Sinew.Native;

namespace Sinew
{
    public readonly unsafe partial struct Geometry
    {
        /// <summary>Triangles with two sides and no inside. Without indices, each three positions are one.</summary>
        public static Geometry CreateMesh(ReadOnlyStridedSpan<Vec3> positions, ReadOnlySpan<int> indices) =>
            FromMesh(GeometryKind.Mesh, positions, indices);

        /// <summary>Triangles with 16-bit indices.</summary>
        public static Geometry CreateMesh(ReadOnlyStridedSpan<Vec3> positions, ReadOnlySpan<ushort> indices) =>
            FromMesh(GeometryKind.Mesh, positions, indices);

        /// <summary>The solid convex hull of at least four points, not all in a plane.</summary>
        public static Geometry CreateHull(ReadOnlyStridedSpan<Vec3> points) =>
            FromMesh(GeometryKind.Hull, points, ReadOnlySpan<int>.Empty);

        /// <summary>The solid that a mesh encloses. See <see cref="GeometryDef.CellSize"/>.</summary>
        public static Geometry CreateDistanceField(
            ReadOnlyStridedSpan<Vec3> positions, ReadOnlySpan<int> indices, float cellSize = 0) =>
            FromMesh(GeometryKind.DistanceField, positions, indices, cellSize);

        /// <summary>The solid that a mesh with 16-bit indices encloses.</summary>
        public static Geometry CreateDistanceField(
            ReadOnlyStridedSpan<Vec3> positions, ReadOnlySpan<ushort> indices, float cellSize = 0) =>
            FromMesh(GeometryKind.DistanceField, positions, indices, cellSize);

        /// <summary>Ground from row after row of samples. See <see cref="GeometryDef.Heights"/>.</summary>
        public static Geometry CreateHeightField(ReadOnlySpan<float> heights, int columns)
        {
            if (columns <= 0 || heights.Length % columns != 0)
                throw new ArgumentException($"{heights.Length} values do not make rows of {columns}.", nameof(heights));
            var def = GeometryDef.Default;
            (def.Kind, def.Columns, def.Rows) = (GeometryKind.HeightField, columns, heights.Length / columns);
            fixed (float* first = heights)
            {
                def.Heights = first;
                return Create(def);
            }
        }

        private static Geometry FromMesh<TIndex>(
            GeometryKind kind, ReadOnlyStridedSpan<Vec3> positions, ReadOnlySpan<TIndex> indices, float cellSize = 0)
            where TIndex : unmanaged
        {
            var def = GeometryDef.Default;
            (def.Kind, def.CellSize) = (kind, cellSize);
            fixed (byte* firstPosition = positions)
            fixed (TIndex* firstIndex = indices)
            {
                def.Mesh = RawMesh.Over(firstPosition, positions, firstIndex, indices.Length);
                return Create(def);
            }
        }

        private static Geometry Create(GeometryDef def)
        {
            Geometry geometry;
            sinew_geometry_create(&def, &geometry).Check();
            return geometry;
        }

        /// <summary>Three corners for each unscaled triangle, anticlockwise from outside a solid.</summary>
        /// <returns>The number of corners. An empty span only counts them.</returns>
        public int ReadTriangles(Span<Vec3> into)
        {
            int count;
            fixed (Vec3* data = into) sinew_geometry_read_triangles(this, data, into.Length, &count).Check();
            return count;
        }
    }
}
