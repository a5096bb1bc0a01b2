using System;

namespace Sinew
{
    /// <summary>Room for values that may lie apart, as in a vertex buffer. Arrays and spans convert to it.</summary>
    public readonly ref struct StridedSpan<T> where T : unmanaged
    {
        // Only writable memory gets in, and the library does the writing.
        private readonly ReadOnlyStridedSpan<T> values;

        private StridedSpan(ReadOnlyStridedSpan<T> values) => this.values = values;

        /// <inheritdoc cref="ReadOnlyStridedSpan{T}.Length"/>
        public int Length => values.Length;

        /// <inheritdoc cref="ReadOnlyStridedSpan{T}.Stride"/>
        public int Stride => values.Stride;

        /// <inheritdoc cref="ReadOnlyStridedSpan{T}.Over"/>
        public static StridedSpan<T> Over<TElement>(Span<TElement> elements, int offset = 0)
            where TElement : unmanaged =>
            new StridedSpan<T>(ReadOnlyStridedSpan<T>.Over<TElement>(elements, offset));

        /// <summary>Packed values.</summary>
        public static implicit operator StridedSpan<T>(Span<T> values) => Over(values);

        /// <summary>Packed values.</summary>
        public static implicit operator StridedSpan<T>(T[] values) => Over<T>(values);

        /// <inheritdoc cref="ReadOnlyStridedSpan{T}.GetPinnableReference"/>
        public ref readonly byte GetPinnableReference() => ref values.GetPinnableReference();
    }
}
