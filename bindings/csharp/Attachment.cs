using static Sinew.Native;

namespace Sinew
{
    public readonly unsafe partial struct Attachment
    {
        /// <inheritdoc cref="sinew_attachment_get_force"/>
        public Vec3 GetForce() { Vec3 newtons; sinew_attachment_get_force(this, &newtons).Check(); return newtons; }
    }
}
