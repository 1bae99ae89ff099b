using System.Runtime.InteropServices;

/// <summary>As much of SDL2 as the sample uses.</summary>
static unsafe class Sdl
{
    const string Library = "libSDL2-2.0.so.0";

    public const uint InitVideo = 0x20, WindowResizable = 0x20, Accelerated = 2, VerticalSync = 4;
    public const uint Rgba32 = 0x16762004, Rgb24 = 0x17101803;
    public const int Centered = 0x2FFF0000;
    public const uint Quit = 0x100, KeyDown = 0x300, KeyUp = 0x301, TextInput = 0x303;
    public const uint MouseMotion = 0x400, MouseDown = 0x401, MouseUp = 0x402, MouseWheel = 0x403;

    public enum Factor { Zero = 1, One = 2, OneMinusSourceColor = 4, OneMinusSourceAlpha = 6, TargetColor = 7 }

    public enum Operation { Add = 1, ReverseSubtract = 3 }

    public readonly record struct Rect(int X, int Y, int Width, int Height);

    [StructLayout(LayoutKind.Explicit, Size = 56)]
    public struct Event
    {
        [FieldOffset(0)] public uint Type;
        [FieldOffset(12)] public fixed byte Text[32];
        [FieldOffset(16)] public byte Button;
        [FieldOffset(20)] public int Key;
        [FieldOffset(24)] public ushort Modifiers;
        [FieldOffset(20)] public int X;
        [FieldOffset(24)] public int Y;
        [FieldOffset(20)] public int WheelY;
    }

    [DllImport(Library)] public static extern int SDL_Init(uint flags);
    [DllImport(Library)] public static extern nint SDL_GetError();
    [DllImport(Library)] public static extern int SDL_PollEvent(Event* found);
    [DllImport(Library)] public static extern nint SDL_CreateWindow(string title, int x, int y, int width, int height, uint flags);
    [DllImport(Library)] public static extern nint SDL_CreateRenderer(nint window, int index, uint flags);
    [DllImport(Library)] public static extern int SDL_GetRendererOutputSize(nint renderer, out int width, out int height);
    [DllImport(Library)] public static extern nint SDL_CreateTexture(nint renderer, uint format, int access, int width, int height);
    [DllImport(Library)] public static extern int SDL_SetTextureScaleMode(nint texture, int mode);
    [DllImport(Library)] public static extern int SDL_UpdateTexture(nint texture, in Rect rect, byte* pixels, int pitch);
    [DllImport(Library)] public static extern int SDL_SetTextureBlendMode(nint texture, int mode);
    [DllImport(Library)] public static extern int SDL_ComposeCustomBlendMode(Factor source, Factor target, Operation color, Factor sourceAlpha, Factor targetAlpha, Operation alpha);
    [DllImport(Library)] public static extern int SDL_RenderSetClipRect(nint renderer, in Rect rect);
    [DllImport(Library)] public static extern int SDL_RenderGeometry(nint renderer, nint texture, void* vertices, int vertexCount, int* indices, int indexCount);
    [DllImport(Library)] public static extern int SDL_RenderReadPixels(nint renderer, Rect* rect, uint format, byte[] pixels, int pitch);
    [DllImport(Library)] public static extern int SDL_RenderClear(nint renderer);
    [DllImport(Library)] public static extern void SDL_RenderPresent(nint renderer);

    public static void Check(bool isWell)
    {
        if (!isWell) throw new InvalidOperationException(Marshal.PtrToStringUTF8(SDL_GetError()));
    }
}
