using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Quoin
{
    /// <summary>A call that Quoin has refused. The message names the cause.</summary>
    public sealed class QuoinException : Exception
    {
        internal QuoinException(string message) : base(message) { }
    }

    internal static unsafe class Marshalling
    {
        /// <summary>UTF-8 that ends in a zero.</summary>
        public static byte[] Utf8(string text)
        {
            var bytes = new byte[Encoding.UTF8.GetByteCount(text) + 1];
            Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0);
            return bytes;
        }

        public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        /// <summary>Throws if the last call has failed.</summary>
        public static void Check()
        {
            if (Native.quoin_failed() != 0) throw new QuoinException(Text(Native.quoin_error()));
        }

        public static bool Checked(byte result)
        {
            Check();
            return result != 0;
        }

        public static string Checked(byte* result)
        {
            Check();
            return Text(result);
        }
    }
}
