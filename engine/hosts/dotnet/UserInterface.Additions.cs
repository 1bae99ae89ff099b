using System;
using static Quoin.Marshalling;
using static Quoin.Native;

namespace Quoin
{
    // What a game adds while it runs.
    public sealed unsafe partial class UserInterface
    {
        /// <summary>Adds an image under a name that elements and the data can give. It is RGBA with straight alpha, top row first.</summary>
        public void AddImage(string name, ReadOnlySpan<byte> pixels, int width, int height)
        {
            if (pixels.Length != 4L * width * height) throw new ArgumentException("needs four bytes for each pixel", nameof(pixels));
            fixed (byte* text = Utf8(name), bytes = pixels)
                Checked(quoin_add_pixels(Pointer, text, bytes, (uint)width, (uint)height, 4 * (nuint)width));
        }

        /// <summary>The same from the bytes of a PNG or a JPEG.</summary>
        public void AddImage(string name, ReadOnlySpan<byte> file)
        {
            fixed (byte* text = Utf8(name), bytes = file) Checked(quoin_add_image(Pointer, text, bytes, (nuint)file.Length));
        }

        /// <summary>Adds a font to the end of a group, where it draws the characters that the others lack.</summary>
        public void AddFont(string group, string name, ReadOnlySpan<byte> file)
        {
            fixed (byte* groupText = Utf8(group), nameText = Utf8(name), bytes = file)
                Checked(quoin_add_font(Pointer, groupText, nameText, bytes, (nuint)file.Length));
        }

        /// <summary>Lays another bundle over those that it has, as for a mod.</summary>
        public void AddBundle(string name, ReadOnlySpan<byte> bundle)
        {
            fixed (byte* text = Utf8(name), bytes = bundle) Checked(quoin_add_bundle(Pointer, text, bytes, (nuint)bundle.Length));
        }

        /// <summary>Takes back an image that was added.</summary>
        public void RemoveImage(string name)
        {
            fixed (byte* nameText = Utf8(name)) Checked(quoin_remove_image(Pointer, nameText));
        }

        /// <summary>Takes back a font that was added.</summary>
        public void RemoveFont(string name)
        {
            fixed (byte* nameText = Utf8(name)) Checked(quoin_remove_font(Pointer, nameText));
        }

        /// <summary>Takes back a bundle that was added.</summary>
        public void RemoveBundle(string name)
        {
            fixed (byte* nameText = Utf8(name)) Checked(quoin_remove_bundle(Pointer, nameText));
        }
    }
}
