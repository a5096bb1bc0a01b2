using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Sinew
{
    /// <summary>A refused call, which changed nothing. The message is the library's own.</summary>
    public sealed class SinewException : Exception
    {
        internal SinewException(ResultCode code, string message) : base(message) => Code = code;

        /// <summary>Why the call was refused.</summary>
        public ResultCode Code { get; }
    }

    internal static class Results
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void Check(this ResultCode code)
        {
            if (code != ResultCode.Ok) Throw(code);
        }

        private static unsafe void Throw(ResultCode code) =>
            throw new SinewException(code, Marshal.PtrToStringUTF8((IntPtr)Native.sinew_last_error()));

        /// <summary>The length of two arrays that the library reads in pairs.</summary>
        internal static int SameLength(int first, int second, string secondName) =>
            first == second ? first : throw new ArgumentException($"Has {second} values, not {first}.", secondName);

        /// <summary>An index into a fixed buffer, which the runtime does not check.</summary>
        internal static int Index(int index, int length) =>
            (uint)index < length ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
