using System;
using System.Runtime.InteropServices;

namespace Quoin
{
    /// <summary>A corner of a triangle. What is drawn is its colour times the texture.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vertex
    {
        /// <summary>Pixels from the top left corner.</summary>
        public readonly float X, Y;

        /// <summary>The colour, premultiplied.</summary>
        public readonly byte R, G, B, A;

        /// <summary>From 0 to 1, with the texture's first row at 0.</summary>
        public readonly float U, V;
    }

    /// <summary>A rectangle of premultiplied RGBA to copy into a texture.</summary>
    public readonly unsafe struct Upload
    {
        readonly Native.QuoinSimpleUpload native;

        /// <summary>The texture's number. They count up from 0: make one when it is first named.</summary>
        public int Texture => (int)native.texture;

        /// <summary>The texture's width and height.</summary>
        public int Side => (int)native.side;

        /// <summary>Whether the texture takes the nearest filter in place of the linear one.</summary>
        public bool IsNearest => native.is_nearest != 0;

        /// <summary>Where the pixels go.</summary>
        public (int X, int Y, int Width, int Height) Area => ((int)native.x, (int)native.y, (int)native.width, (int)native.height);

        /// <summary>Bytes from one row of <see cref="Pixels"/> to the next.</summary>
        public int Pitch => (int)native.pitch;

        /// <summary>From the first pixel to the last.</summary>
        public ReadOnlySpan<byte> Pixels => new ReadOnlySpan<byte>(native.pixels, (Area.Height - 1) * Pitch + 4 * Area.Width);

        /// <summary>The same with nothing between the rows, as most engines take them.</summary>
        public byte[] ToArray()
        {
            var row = 4 * Area.Width;
            var packed = new byte[row * Area.Height];
            for (var y = 0; y < Area.Height; y++) Pixels.Slice(y * Pitch, row).CopyTo(packed.AsSpan(y * row));
            return packed;
        }
    }

    /// <summary>One draw call. Its triangles wind both ways.</summary>
    public unsafe struct Call
    {
        Native.QuoinSimpleCall native;

        /// <summary>Where its part of <see cref="Frame.Indices"/> starts.</summary>
        public readonly int FirstIndex => (int)native.first_index;

        /// <summary>The length of that.</summary>
        public readonly int IndexCount => (int)native.index_count;

        /// <summary>The texture that it samples, unless it has a slot.</summary>
        public readonly int Texture => (int)native.texture;

        /// <summary>The name of the game's own texture that it samples.</summary>
        public readonly string? Slot => native.slot == null ? null : Marshalling.Text(native.slot);

        /// <summary>How it blends.</summary>
        public readonly Blend Blend => (Blend)native.blend;

        /// <summary>The rectangle outside which it must not draw.</summary>
        public readonly (int X, int Y, int Width, int Height) Scissor =>
            ((int)native.scissor[0], (int)native.scissor[1], (int)native.scissor[2], (int)native.scissor[3]);
    }

    /// <summary>What to draw, as simple triangles.</summary>
    public readonly unsafe ref struct Frame
    {
        readonly Native.QuoinSimpleFrame* native;

        internal Frame(Native.QuoinSimpleFrame* native) => this.native = native;

        /// <summary>Whether anything differs from the frame before.</summary>
        public bool IsChanged => native->is_changed != 0;

        /// <summary>Every vertex.</summary>
        public ReadOnlySpan<Vertex> Vertices => new ReadOnlySpan<Vertex>(native->vertices.bytes, (int)native->vertices.size / sizeof(Vertex));

        /// <summary>Three to a triangle.</summary>
        public ReadOnlySpan<int> Indices => new ReadOnlySpan<int>(native->indices.bytes, (int)native->indices.size / sizeof(int));

        /// <summary>What to copy into textures first.</summary>
        public ReadOnlySpan<Upload> Uploads => new ReadOnlySpan<Upload>(native->uploads, (int)native->upload_count);

        /// <summary>What to draw, in order.</summary>
        public ReadOnlySpan<Call> Calls => new ReadOnlySpan<Call>(native->calls, (int)native->call_count);
    }
}
