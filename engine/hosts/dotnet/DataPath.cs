using static Quoin.Marshalling;
using static Quoin.Native;

namespace Quoin
{
    /// <summary>A path into a UI's data. Setting a number through one allocates nothing.</summary>
    public readonly unsafe struct DataPath
    {
        readonly UserInterface ui;
        readonly uint handle;

        internal DataPath(UserInterface ui, uint handle)
        {
            Check();
            (this.ui, this.handle) = (ui, handle);
        }

        /// <summary>The number there.</summary>
        public double GetNumber()
        {
            double value;
            Checked(quoin_path_get_number(ui.Pointer, handle, &value));
            return value;
        }

        /// <summary>The true or false there.</summary>
        public bool GetBool()
        {
            byte value;
            Checked(quoin_path_get_bool(ui.Pointer, handle, &value));
            return value != 0;
        }

        /// <summary>The text there.</summary>
        public string GetText() => Checked(quoin_path_get_text(ui.Pointer, handle));

        /// <summary>Sets it to a number.</summary>
        public void Set(double value) => Checked(quoin_path_set_number(ui.Pointer, handle, value));

        /// <summary>Sets it to true or false.</summary>
        public void Set(bool value) => Checked(quoin_path_set_bool(ui.Pointer, handle, Flag(value)));

        /// <summary>Sets it to a text.</summary>
        public void Set(string value)
        {
            fixed (byte* valueText = Utf8(value)) Checked(quoin_path_set_text(ui.Pointer, handle, valueText));
        }

        /// <summary>Sets it to a list, an object or any other JSON.</summary>
        public void SetJson(string json)
        {
            fixed (byte* jsonText = Utf8(json)) Checked(quoin_path_set(ui.Pointer, handle, jsonText));
        }

        /// <summary>Adds an item, given as JSON, to the end of the list there.</summary>
        public void PushItem(string json)
        {
            fixed (byte* jsonText = Utf8(json)) Checked(quoin_list_push(ui.Pointer, handle, jsonText));
        }

        /// <summary>Puts one before the item at an index.</summary>
        public void InsertItem(int index, string json)
        {
            fixed (byte* jsonText = Utf8(json)) Checked(quoin_list_insert(ui.Pointer, handle, (nuint)index, jsonText));
        }

        /// <summary>Takes one out.</summary>
        public void RemoveItem(int index) => Checked(quoin_list_remove(ui.Pointer, handle, (nuint)index));

        /// <summary>Moves one.</summary>
        public void MoveItem(int from, int to) => Checked(quoin_list_move(ui.Pointer, handle, (nuint)from, (nuint)to));
    }
}
