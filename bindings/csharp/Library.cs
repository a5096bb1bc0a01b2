using System;
using System.Runtime.InteropServices;
using static Sinew.Native;

namespace Sinew
{
    /// <summary>Calls on the native library as a whole.</summary>
    public static unsafe partial class Library
    {
        private static bool abiFits;

        /// <summary>The native library's version, as "major.minor.patch".</summary>
        public static string Version => Marshal.PtrToStringUTF8((IntPtr)sinew_version());

        /// <summary>
        /// Loads the native library, and throws if it does not fit this binding. Every <c>Default</c> calls it, so
        /// nothing is created without the check.
        /// </summary>
        public static void CheckAbi()
        {
            if (abiFits) return;
            sinew_check_abi(AbiVersion).Check();
            abiFits = true;
        }

        /// <inheritdoc cref="sinew_count_live"/>
        public static (int Solvers, int Blueprints, int Geometries) CountLive()
        {
            int solvers, blueprints, geometries;
            sinew_count_live(&solvers, &blueprints, &geometries).Check();
            return (solvers, blueprints, geometries);
        }

        /// <inheritdoc cref="sinew_shutdown"/>
        public static void Shutdown() => sinew_shutdown().Check();
    }
}
