using System;
using System.Runtime.CompilerServices;
using Sinew;

static class Assert
{
    public static void That(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"line {line} does not hold");
    }

    public static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0)
    {
        if (!Equals(expected, actual)) throw new Exception($"line {line}: expected\n{expected}\nbut got\n{actual}");
    }

    public static bool IsNear(Vec3 a, Vec3 b, float tolerance = 1e-5f) =>
        Math.Abs(a.X - b.X) + Math.Abs(a.Y - b.Y) + Math.Abs(a.Z - b.Z) <= tolerance;

    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { action(); }
        catch (T exception) { return exception; }
        throw new Exception($"line {line} threw no {typeof(T).Name}");
    }

    public static void Refused(ResultCode code, Action action, [CallerLineNumber] int line = 0) =>
        Equal(code, Throws<SinewException>(action, line).Code, line);
}
