using Quoin;
using static Sdl;

/// <summary>Draws Quoin's frames. One for another engine has the same two loops.</summary>
sealed unsafe class SdlRenderer(nint renderer)
{
    readonly List<nint> textures = [];

    public void Draw(Frame frame)
    {
        foreach (var upload in frame.Uploads)
        {
            if (upload.Texture == textures.Count)
            {
                textures.Add(SDL_CreateTexture(renderer, Rgba32, 0, upload.Side, upload.Side));
                Check(SDL_SetTextureScaleMode(textures[^1], upload.IsNearest ? 0 : 1) == 0);
            }
            var (x, y, width, height) = upload.Area;
            fixed (byte* pixels = upload.Pixels)
                Check(SDL_UpdateTexture(textures[upload.Texture], new Sdl.Rect(x, y, width, height), pixels, upload.Pitch) == 0);
        }
        foreach (var call in frame.Calls)
        {
            // A game would draw its own texture here.
            if (call.Slot != null) continue;
            var (texture, (x, y, width, height)) = (textures[call.Texture], call.Scissor);
            Check(SDL_SetTextureBlendMode(texture, BlendMode(call.Blend)) == 0);
            Check(SDL_RenderSetClipRect(renderer, new Sdl.Rect(x, y, width, height)) == 0);
            fixed (Vertex* vertices = frame.Vertices)
            fixed (int* indices = frame.Indices[call.FirstIndex..])
                Check(SDL_RenderGeometry(renderer, texture, vertices, frame.Vertices.Length, indices, call.IndexCount) == 0);
        }
    }

    static int BlendMode(Blend blend)
    {
        var (source, target, sourceAlpha, targetAlpha) = blend switch
        {
            Blend.Multiply => (Factor.TargetColor, Factor.OneMinusSourceAlpha, Factor.Zero, Factor.One),
            Blend.Screen => (Factor.One, Factor.OneMinusSourceColor, Factor.One, Factor.OneMinusSourceAlpha),
            Blend.Subtract => (Factor.One, Factor.One, Factor.Zero, Factor.One),
            Blend.Erase => (Factor.Zero, Factor.OneMinusSourceAlpha, Factor.Zero, Factor.OneMinusSourceAlpha),
            _ => (Factor.One, Factor.OneMinusSourceAlpha, Factor.One, Factor.OneMinusSourceAlpha),
        };
        var operation = blend == Blend.Subtract ? Operation.ReverseSubtract : Operation.Add;
        return SDL_ComposeCustomBlendMode(source, target, operation, sourceAlpha, targetAlpha, operation);
    }
}
