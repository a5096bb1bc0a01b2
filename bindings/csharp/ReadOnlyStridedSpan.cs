using System;
using System.Runtime.InteropServices;

namespace Sinew
{
    /// <summary>Values to be read that may lie apart, as in a vertex buffer. Arrays and spans convert to it.</summary>
    public readonly unsafe ref struct ReadOnlyStridedSpan<T> where T : unmanaged
    {
        private readonly ReadOnlySpan<byte> bytes;

        private ReadOnlyStridedSpan(ReadOnlySpan<byte> bytes, int length, int stride)
        {
            this.bytes = bytes;
            (Length, Stride) = (length, stride);
        }

        /// <summary>The number of values.</summary>
        public int Length { get; }

        /// <summary>Bytes from one value to the next.</summary>
        public int Stride { get; }

        /// <summary>The value at a byte offset in each vertex, or in each of the host's own vectors.</summary>
        public static ReadOnlyStridedSpan<T> Over<TElement>(ReadOnlySpan<TElement> elements, int offset = 0)
            where TElement : unmanaged
        {
            if (offset < 0 || offset > sizeof(TElement) - sizeof(T))
                throw new ArgumentOutOfRangeException(nameof(offset), offset, "The value does not fit in an element.");
            if (elements.IsEmpty) return default;
            var first = MemoryMarshal.AsBytes(elements.Slice(0, 1)).Slice(offset);
            return new ReadOnlyStridedSpan<T>(first, elements.Length, sizeof(TElement));
        }

        /// <summary>Packed values.</summary>
        public static implicit operator ReadOnlyStridedSpan<T>(ReadOnlySpan<T> values) => Over(values);

        /// <summary>Packed values.</summary>
        public static implicit operator ReadOnlyStridedSpan<T>(Span<T> values) => Over<T>(values);

        /// <summary>Packed values.</summary>
        public static implicit operator ReadOnlyStridedSpan<T>(T[] values) => Over<T>(values);

        /// <summary>For <c>fixed</c>: the first value's first byte, or null if there is none.</summary>
        public ref readonly byte GetPinnableReference() => ref bytes.GetPinnableReference();
    }
}
