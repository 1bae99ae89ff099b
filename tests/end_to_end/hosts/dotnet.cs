// Uses each part of the library that the sample does not.

using System.Runtime.CompilerServices;
using Quoin;

using var ui = UserInterface.Load(File.ReadAllBytes("ui.quoin"));
ui.Open(Ui.Screen.ODD);
Expect(ui.Find(Ui.Element.ODD_U958B_U1F600).Name == "*/ \"\\ \n開😀");

ui.Open(Ui.Screen.MAIN_MENU);
var (hull, own) = (ui.Data(Ui.Data.SHIP_HULL), ui.Data("own"));
hull.Set(0.25);
own.Set("é \"quoted\"");
Expect(hull.GetNumber() == 0.25 && own.GetText() == "é \"quoted\"");
own.SetJson("[1]");
own.PushItem("true");
own.MoveItem(1, 0);
Expect(ui.Data("own.0").GetBool());
Expect(Failure(() => own.GetNumber()).Contains("not a number") && Failure(() => ui.Find("absent")).Contains("absent"));

ui.Locale = "ja-JP";
ui.AddImage("dot", [0, 255, 0, 255], 1, 1);
var added = ui.Find("root").Add("""{ "id": "added", "kind": "button", "image": "dot", "layout": { "width": 40, "height": 30 } }""");
added.Set("text", "Go");
ui.Update(0, 1280, 720);
ui.Update(5, 1280, 720);
Expect(ui.Locale == Ui.Locale.JA && added.ShownText == "Go" && added.Bounds.Width == 40);
Expect(ui.Problems.Contains("\"own\" was set"));
Expect(ui.HitTest(9, 9)?.Handle == added.Handle && ui.PointerMoved(9, 9) && ui.PointerButton(true) && ui.PointerButton(false));
Expect(ui.Update(0, 1280, 720).Any(happened => happened is { Kind: EventKind.Clicked, Name: "added", Item: null }));
Expect(ui.Draw().Uploads[0].ToArray() is [255, 255, 255, 255, ..] && !ui.Draw().IsChanged);
added.Remove();
Expect(!added.Exists && Failure(() => added.Focus()).Contains("no longer"));

using var second = ui.Share();
second.OnCall = (_, _) => throw new FormatException("from the game");
second.Open(Ui.Screen.LOGIN);
second.Update(0, 1280, 720);
second.Data("login.name").Set("Ann");
second.Data("login.password").Set("secret");
second.Find("sign_in").Click();
Expect(Failure(() => second.Update(0, 1280, 720)) == "from the game");
second.Dispose();
Expect(Failure(second.Close).Contains("disposed"));
Console.WriteLine("passed");

static void Expect(bool isSo, [CallerLineNumber] int line = 0)
{
    if (!isSo) throw new InvalidOperationException($"line {line}");
}

static string Failure(Action work)
{
    try
    {
        work();
        return "none";
    }
    catch (Exception failure)
    {
        return failure.GetBaseException().Message;
    }
}
