using System;
using System.IO;
using System.Linq;
using System.Threading;
using Sinew;

/// <summary>Reload SCENE: loads and unloads the binding as Unity's editor does. Only Mono has domains.</summary>
static class Reload
{
    const int Cycles = 50, Workers = 4;

    static void Main(string[] arguments)
    {
        if (!AppDomain.CurrentDomain.IsDefaultAppDomain())
        {
            PlayAndShutDown(arguments[0]);
            return;
        }
        for (var cycle = 0; cycle < Cycles; cycle++)
        {
            var domain = AppDomain.CreateDomain("scripts");
            domain.ExecuteAssembly(typeof(Reload).Assembly.Location, arguments);
            AppDomain.Unload(domain);
        }
        Assert.Equal((0, 0, 0), Library.CountLive());
        Assert.That(SpinWait.SpinUntil(() => CountWorkers() == 0, 5000));
    }

    static void PlayAndShutDown(string path)
    {
        Assert.Equal((0, 0, 0), Library.CountLive());
        var scene = new Scene(path, Workers);
        scene.Play(0);
        Assert.That(SpinWait.SpinUntil(() => CountWorkers() == Workers - 1, 5000));
        Library.Shutdown();
    }

    static int CountWorkers() => Directory.GetDirectories("/proc/self/task").Count(IsWorker);

    static bool IsWorker(string task)
    {
        try { return File.ReadAllText(task + "/comm").StartsWith("sinew-", StringComparison.Ordinal); }
        catch (IOException) { return false; } // It has ended since it was listed.
    }
}
