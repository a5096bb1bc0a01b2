namespace Sinew
{
    public partial struct Filter
    {
        /// <summary>From its bits; -1 is every category.</summary>
        public Filter(int categories, int mask) => (Categories, Mask) = (categories, mask);

        /// <summary>In category 1, and meets every category. <c>default</c> is not this, and meets nothing.</summary>
        public static Filter Default => new Filter(1, -1);
    }

    public partial struct ContactMaterial
    {
        /// <summary>The library's defaults. <c>default</c> is not this, and has no friction.</summary>
        public static ContactMaterial Default => ActorDef.Default.Material;
    }
}
