using System;
using System.Text;
using static Quoin.Marshalling;
using static Quoin.Native;

namespace Quoin
{
    // Each of these returns whether the UI took the input, in which case the game should ignore it.
    public sealed unsafe partial class UserInterface
    {
        /// <summary>The cursor to show.</summary>
        public Cursor Cursor => (Cursor)quoin_cursor(Pointer);

        /// <summary>Where the caret is, or null while no field takes text.</summary>
        public Rect? Caret
        {
            get
            {
                Rect rect;
                return Checked(quoin_caret(Pointer, (QuoinRect*)&rect)) ? rect : (Rect?)null;
            }
        }

        /// <summary>The pointer is at these pixels from the top left corner.</summary>
        public bool PointerMoved(float x, float y) => Checked(quoin_pointer_moved(Pointer, x, y));

        /// <summary>The pointer has left the window.</summary>
        public bool PointerLeft() => Checked(quoin_pointer_left(Pointer));

        /// <summary>One of its two buttons.</summary>
        public bool PointerButton(bool isDown, bool isSecondary = false) =>
            Checked(quoin_pointer_button(Pointer, Flag(isSecondary), Flag(isDown)));

        /// <summary>Asks to see this many pixels further right and down.</summary>
        public bool Wheel(float x, float y) => Checked(quoin_wheel(Pointer, x, y));

        /// <summary>A finger.</summary>
        public bool Touch(ulong finger, TouchPhase phase, float x, float y) => Checked(quoin_touch(Pointer, finger, (uint)phase, x, y));

        /// <summary>A key that types nothing, or a lower-case character cast to one. What a key types goes to <see cref="Type"/> too.</summary>
        public bool Key(Key key, bool isDown, Modifiers modifiers = Modifiers.None) =>
            Checked(quoin_key(Pointer, (uint)key, (uint)modifiers, Flag(isDown)));

        /// <summary>These are now held. A click goes by them.</summary>
        public bool Hold(Modifiers modifiers) => Checked(quoin_modifiers(Pointer, (uint)modifiers));

        /// <summary>Text that was typed, pasted or committed by an input method.</summary>
        public bool Type(string typed)
        {
            fixed (byte* typedText = Utf8(typed)) return Checked(quoin_text(Pointer, typedText));
        }

        /// <summary>A gamepad's button.</summary>
        public bool Button(GamepadButton button, bool isDown) => Checked(quoin_gamepad_button(Pointer, (uint)button, Flag(isDown)));

        /// <summary>A gamepad's stick, from -1 to 1, with y down.</summary>
        public bool Stick(float x, float y, bool isRight = false) => Checked(quoin_gamepad_stick(Pointer, Flag(isRight), x, y));

        /// <summary>The window has lost the focus, so all that was held is let go.</summary>
        public bool Interrupt() => Checked(quoin_interrupt(Pointer));

        /// <summary>What an input method has so far, with its caret as an index into that.</summary>
        public bool Compose(string composed, int caret)
        {
            var bytes = Encoding.UTF8.GetByteCount(composed.AsSpan(0, Math.Clamp(caret, 0, composed.Length)));
            fixed (byte* text = Utf8(composed)) return Checked(quoin_compose(Pointer, text, (nuint)bytes));
        }
    }
}
