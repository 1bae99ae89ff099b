namespace Quoin
{
    /// <summary>Something that has happened in a UI. quoin.h says what each kind holds.</summary>
    public readonly unsafe struct UiEvent
    {
        internal UiEvent(UserInterface ui, Native.QuoinEvent* native)
        {
            Kind = (EventKind)native->kind;
            Name = Marshalling.Text(native->name);
            Item = native->item < 0 ? (int?)null : (int)native->item;
            Text = Marshalling.Text(native->text);
            Json = Marshalling.Text(native->value);
            Number = native->number;
            Element = Quoin.Element.Of(ui, native->source.element);
            Target = Quoin.Element.Of(ui, native->target.element);
        }

        /// <summary>What has happened.</summary>
        public EventKind Kind { get; }

        /// <summary>The element's name.</summary>
        public string Name { get; }

        /// <summary>The index of the item whose row that lies in.</summary>
        public int? Item { get; }

        /// <summary>What its kind says, or else the value if that is a text.</summary>
        public string Text { get; }

        /// <summary>The value.</summary>
        public string Json { get; }

        /// <summary>The value if it is a number, or 1 if it is true.</summary>
        public double Number { get; }

        /// <summary>The element that it comes from.</summary>
        public Element? Element { get; }

        /// <summary>What a drop was on.</summary>
        public Element? Target { get; }
    }
}
