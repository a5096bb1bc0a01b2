using System;
using System.Runtime.InteropServices;
using Sinew;

/// <summary>Play SCENE: prints how the scene ends.</summary>
static class Play
{
    static void Main(string[] arguments)
    {
        var scene = new Scene(arguments[0]);
        for (var frame = 0; frame < scene.FrameCount; frame++) scene.Play(frame);
        ulong sum = 0;
        foreach (var bits in MemoryMarshal.Cast<Vec3, uint>(scene.Vertices.AsSpan())) sum += bits;
        Console.WriteLine($"{scene.Solver.GetStateHash():x16} {sum:x16}");
    }
}
