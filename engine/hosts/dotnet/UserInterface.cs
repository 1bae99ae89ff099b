using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Quoin.Marshalling;
using static Quoin.Native;

namespace Quoin
{
    /// <summary>
    /// A running UI. It stays on the thread that loaded it, and has to be disposed of there.
    /// A call that fails throws a <see cref="QuoinException"/>.
    /// </summary>
    public sealed unsafe partial class UserInterface : IDisposable
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate IntPtr NativeCall(IntPtr user, byte* name, byte* arguments);

        /// <summary>Unity's IL2CPP finds the methods that native code calls by this name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => _ = type;
        }

        static readonly NativeCall answer = Answer;

        readonly List<UiEvent> events = new List<UiEvent>();
        QuoinUi* pointer;
        GCHandle self;
        IntPtr reply;
        Exception? failedCall;

        UserInterface(QuoinUi* pointer)
        {
            Check();
            this.pointer = pointer;
            self = GCHandle.Alloc(this, GCHandleType.Weak);
            quoin_on_call(pointer, Marshal.GetFunctionPointerForDelegate(answer), (void*)GCHandle.ToIntPtr(self));
        }

        /// <summary>The UI as <see cref="Native"/> takes it, which has every function of quoin.h.</summary>
        public QuoinUi* Pointer => pointer != null ? pointer : throw new ObjectDisposedException(nameof(UserInterface));

        /// <summary>
        /// Answers a script's game.call. It gets the name and the arguments as a JSON array, and returns JSON or null.
        /// It must not use this UI.
        /// </summary>
        public Func<string, string, string?>? OnCall { get; set; }

        /// <summary>The name of the top screen, or an empty string.</summary>
        public string Screen => Checked(quoin_screen(Pointer));

        /// <summary>The present locale. Setting it finds the nearest to a tag such as "de-DE".</summary>
        public string Locale
        {
            get => Checked(quoin_locale(Pointer));
            set
            {
                fixed (byte* text = Utf8(value)) Checked(quoin_set_locale(Pointer, text));
            }
        }

        /// <summary>Whether time would change anything.</summary>
        public bool IsAnimating => Checked(quoin_is_animating(Pointer));

        /// <summary>What is wrong with the open screens, one to a line.</summary>
        public string Problems => Checked(quoin_problems(Pointer));

        /// <summary>The control that has the focus.</summary>
        public Element? Focused => Element.Of(this, quoin_focused(Pointer));

        /// <summary>Loads the bytes of a .quoin file. No screen is open yet.</summary>
        public static UserInterface Load(ReadOnlySpan<byte> bundle)
        {
            if (quoin_version() < Native.Version) throw new QuoinException("the quoin_capi library is older than Quoin.dll");
            fixed (byte* bytes = bundle) return new UserInterface(quoin_load(bytes, (nuint)bundle.Length));
        }

        /// <summary>Moves the clock, and returns what has happened. The list lasts until the next update.</summary>
        public IReadOnlyList<UiEvent> Update(float seconds, int width, int height)
        {
            Checked(quoin_update(Pointer, seconds, (uint)width, (uint)height));
            events.Clear();
            for (QuoinEvent* next; (next = quoin_next_event(Pointer)) != null;) events.Add(new UiEvent(this, next));
            var failure = failedCall;
            failedCall = null;
            return failure == null ? events : throw new InvalidOperationException("OnCall has thrown", failure);
        }

        /// <summary>
        /// What to draw, which lasts until the next call on this UI. Take the uploads of every frame that you ask for.
        /// With <paramref name="everything"/>, as after a lost device, all of it counts as changed.
        /// </summary>
        public Frame Draw(bool everything = false)
        {
            var frame = quoin_simple_frame(Pointer, Flag(everything));
            Check();
            return new Frame(frame);
        }

        /// <summary>Goes on with a new export, keeping the screens and the data.</summary>
        public void Reload(ReadOnlySpan<byte> bundle)
        {
            fixed (byte* bytes = bundle) Checked(quoin_reload(Pointer, bytes, (nuint)bundle.Length));
        }

        /// <summary>Another UI with this one's fonts and textures, as for split screen. Update both before you draw either.</summary>
        public UserInterface Share() => new UserInterface(quoin_share(Pointer));

        /// <summary>Shows a screen in place of all that are open.</summary>
        public void Open(string screen)
        {
            fixed (byte* screenText = Utf8(screen)) Checked(quoin_open(Pointer, screenText));
        }

        /// <summary>Shows a screen over those that are open.</summary>
        public void Push(string screen)
        {
            fixed (byte* screenText = Utf8(screen)) Checked(quoin_push(Pointer, screenText));
        }

        /// <summary>Closes the top screen.</summary>
        public void Close() => Checked(quoin_close(Pointer));

        /// <summary>The data at a path such as "ship.hull". Keep it, to set that often.</summary>
        public DataPath Data(string path)
        {
            fixed (byte* pathText = Utf8(path)) return new DataPath(this, quoin_path(Pointer, pathText));
        }

        /// <summary>The element with a name, on the top screen that has one.</summary>
        public Element Find(string name)
        {
            fixed (byte* nameText = Utf8(name)) return Element.Of(this, quoin_find(Pointer, nameText)).GetValueOrDefault();
        }

        /// <summary>What a click on a pixel would reach, or null over the game's own picture.</summary>
        public Element? HitTest(float x, float y) => Element.Of(this, quoin_hit_test(Pointer, x, y));

        /// <summary>Hands some JSON to each game.on of the bundle's scripts.</summary>
        public void Send(string name, string json)
        {
            fixed (byte* nameText = Utf8(name), jsonText = Utf8(json)) Checked(quoin_send(Pointer, nameText, jsonText));
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            quoin_free(pointer);
            pointer = null;
            Marshal.FreeCoTaskMem(reply);
            reply = IntPtr.Zero;
            if (self.IsAllocated) self.Free();
        }

        [MonoPInvokeCallback(typeof(NativeCall))]
        static IntPtr Answer(IntPtr user, byte* name, byte* arguments)
        {
            var ui = (UserInterface)GCHandle.FromIntPtr(user).Target!;
            Marshal.FreeCoTaskMem(ui.reply);
            ui.reply = IntPtr.Zero;
            try
            {
                ui.reply = Marshal.StringToCoTaskMemUTF8(ui.OnCall?.Invoke(Text(name), Text(arguments)));
            }
            catch (Exception failure)
            {
                // It cannot pass through native code, so Update throws it.
                ui.failedCall = failure;
            }
            return ui.reply;
        }
    }
}
