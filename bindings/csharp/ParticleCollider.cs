using static Sinew.Native;

namespace Sinew
{
    public readonly unsafe partial struct ParticleCollider
    {
        /// <inheritdoc cref="sinew_collider_set_def"/>
        public void SetDef(ColliderDef def) => sinew_collider_set_def(this, &def).Check();

        /// <inheritdoc cref="sinew_collider_move_vertices"/>
        public void MoveVertices(ReadOnlyStridedSpan<Vec3> positions)
        {
            fixed (byte* data = positions)
                sinew_collider_move_vertices(this, data, positions.Stride, positions.Length).Check();
        }
    }
}
