// Runs a Quoin bundle from C#, with SDL2 as its engine.
// Given a file for it, it runs for ten seconds of the UI's time, rests, saves the last frame there as RGB, and ends.

using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Text;
using Quoin;
using static Sdl;

if (args.Length is < 2 or > 4)
{
    Console.Error.WriteLine("usage: Sample BUNDLE.quoin SCREEN [LOCALE [PICTURE.ppm]]");
    return 2;
}
try
{
    using var ui = UserInterface.Load(File.ReadAllBytes(args[0]));
    ui.Open(args[1]);
    if (args.Length > 2) ui.Locale = args[2];
    ui.OnCall = (name, arguments) =>
    {
        Console.WriteLine($"a script called {name} with {arguments}");
        return null;
    };
    Run(ui, args.ElementAtOrDefault(3));
    return 0;
}
catch (Exception failure) when (failure is QuoinException or IOException)
{
    Console.Error.WriteLine(failure.Message);
    return 1;
}

static unsafe void Run(UserInterface ui, string? picture)
{
    Check(SDL_Init(InitVideo) == 0);
    var window = SDL_CreateWindow("Quoin in C#", Centered, Centered, 1280, 720, WindowResizable);
    var renderer = SDL_CreateRenderer(window, -1, Accelerated | VerticalSync);
    Check(renderer != 0);
    var (painter, clock) = (new SdlRenderer(renderer), Stopwatch.StartNew());
    for (var frame = 0; ; frame++)
    {
        for (Event input; picture == null && SDL_PollEvent(&input) != 0;)
        {
            if (input.Type == Quit) return;
            // A game would act on an event only if this returned false.
            Pass(ui, input);
        }

        SDL_GetRendererOutputSize(renderer, out var width, out var height);
        var seconds = picture == null ? (float)clock.Elapsed.TotalSeconds : frame is >= 1 and <= 4 ? 2.5f : 0;
        clock.Restart();
        foreach (var happened in ui.Update(seconds, width, height))
        {
            if (happened.Kind == EventKind.Clicked) Console.WriteLine($"clicked {happened.Name}");
            if (happened.Kind == EventKind.Changed) Console.WriteLine($"{happened.Name} is {happened.Json}");
            if (happened.Kind == EventKind.Log) Console.WriteLine(happened.Text);
        }

        SDL_RenderClear(renderer);
        painter.Draw(ui.Draw());
        if (picture != null && frame == 15)
        {
            var pixels = new byte[3 * width * height];
            Check(SDL_RenderReadPixels(renderer, null, Rgb24, pixels, 3 * width) == 0);
            File.WriteAllBytes(picture, [.. Encoding.ASCII.GetBytes($"P6\n{width} {height}\n255\n"), .. pixels]);
            return;
        }
        SDL_RenderPresent(renderer);
    }
}

static unsafe bool Pass(UserInterface ui, Event input) => input.Type switch
{
    MouseMotion => ui.PointerMoved(input.X, input.Y),
    MouseDown or MouseUp when input.Button is 1 or 3 => ui.PointerButton(input.Type == MouseDown, input.Button == 3),
    MouseWheel => ui.Wheel(0, -80 * input.WheelY),
    KeyDown or KeyUp when KeyOf(input.Key) is Key key => ui.Key(key, input.Type == KeyDown, ModifiersOf(input.Modifiers)),
    TextInput => ui.Type(Marshal.PtrToStringUTF8((nint)input.Text) ?? ""),
    _ => false,
};

static Modifiers ModifiersOf(ushort held) =>
    ((held & 0x3) != 0 ? Modifiers.Shift : 0) | ((held & 0xC0) != 0 ? Modifiers.Command | Modifiers.Word : 0);

static Key? KeyOf(int code) => code switch
{
    '\b' => Key.Backspace,
    '\t' => Key.Tab,
    '\r' => Key.Enter,
    0x1B => Key.Escape,
    0x7F => Key.Delete,
    0x4000004A => Key.Home,
    0x4000004D => Key.End,
    0x4000004F => Key.Right,
    0x40000050 => Key.Left,
    0x40000051 => Key.Down,
    0x40000052 => Key.Up,
    < 0x40000000 => (Key)code,
    _ => null,
};
