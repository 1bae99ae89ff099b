using static Quoin.Marshalling;
using static Quoin.Native;

namespace Quoin
{
    /// <summary>An element of an open screen. Once that has gone, each use of this throws.</summary>
    public readonly unsafe struct Element
    {
        readonly UserInterface ui;

        Element(UserInterface ui, ulong handle) => (this.ui, Handle) = (ui, handle);

        /// <summary>The element as <see cref="Native"/> takes it.</summary>
        public ulong Handle { get; }

        /// <summary>Whether it is still there.</summary>
        public bool Exists => Checked(quoin_element_exists(ui.Pointer, Handle));

        /// <summary>The name that events know it by.</summary>
        public string Name => Checked(quoin_element_name(ui.Pointer, Handle));

        /// <summary>What it said at the last update.</summary>
        public string ShownText => Checked(quoin_element_shown_text(ui.Pointer, Handle));

        /// <summary>Where it lay at the last update.</summary>
        public Rect Bounds
        {
            get
            {
                Rect rect;
                Checked(quoin_element_bounds(ui.Pointer, Handle, (QuoinRect*)&rect));
                return rect;
            }
        }

        internal static Element? Of(UserInterface ui, ulong handle)
        {
            Check();
            return handle == 0 ? (Element?)null : new Element(ui, handle);
        }

        /// <summary>Sets a property such as "opacity" to a number.</summary>
        public void Set(string property, double value)
        {
            fixed (byte* propertyText = Utf8(property)) Checked(quoin_element_set_number(ui.Pointer, Handle, propertyText, value));
        }

        /// <summary>The same for true or false.</summary>
        public void Set(string property, bool value)
        {
            fixed (byte* propertyText = Utf8(property)) Checked(quoin_element_set_bool(ui.Pointer, Handle, propertyText, Flag(value)));
        }

        /// <summary>The same for a text or a colour such as "#ff8800".</summary>
        public void Set(string property, string value)
        {
            fixed (byte* propertyText = Utf8(property), valueText = Utf8(value))
                Checked(quoin_element_set_text(ui.Pointer, Handle, propertyText, valueText));
        }

        /// <summary>A property's present value, as JSON.</summary>
        public string GetJson(string property)
        {
            fixed (byte* propertyText = Utf8(property)) return Checked(quoin_element_get(ui.Pointer, Handle, propertyText));
        }

        /// <summary>Shows or hides it, with any entrance or exit.</summary>
        public void Show(bool isVisible) => Checked(quoin_element_show(ui.Pointer, Handle, Flag(isVisible)));

        /// <summary>Gives it the focus.</summary>
        public void Focus() => Checked(quoin_element_focus(ui.Pointer, Handle));

        /// <summary>Presses a control, as a click would.</summary>
        public void Click() => Checked(quoin_element_click(ui.Pointer, Handle));

        /// <summary>Starts an animation.</summary>
        public void Play(string animation)
        {
            fixed (byte* animationText = Utf8(animation)) Checked(quoin_element_play(ui.Pointer, Handle, animationText));
        }

        /// <summary>Adds a child after the others, spelled in JSON as in a screen's file.</summary>
        public Element Add(string json)
        {
            fixed (byte* jsonText = Utf8(json)) return Of(ui, quoin_element_add(ui.Pointer, Handle, ~(nuint)0, jsonText)).GetValueOrDefault();
        }

        /// <summary>Removes it and all inside it.</summary>
        public void Remove() => Checked(quoin_element_remove(ui.Pointer, Handle));
    }

    /// <summary>A rectangle, in pixels from the top left corner.</summary>
    public readonly struct Rect
    {
        /// <summary>Its corner and its size.</summary>
        public readonly float X, Y, Width, Height;
    }
}
