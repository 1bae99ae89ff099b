// Plays a bundle through quoin_capi.dll, and has a command export over that while it is open: windows BUNDLE COMMAND

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include "quoin.h"

static const char *hear_call(void *user, const char *name, const char *arguments) {
    (void)user, (void)arguments;
    printf("game: called %s\n", name);
    return NULL;
}

static bool draws(QuoinUi *ui, const char *screen) {
    return quoin_open(ui, screen) && quoin_update(ui, 0, 1280, 720) && quoin_update(ui, 5, 1280, 720) &&
           quoin_frame(ui, true)->indices.size > 0 && !*quoin_problems(ui);
}

int main(int count, char **arguments) {
    QuoinUi *ui = count == 3 ? quoin_load_file(arguments[1]) : NULL;
    if (!ui || !quoin_on_call(ui, hear_call, NULL) || !draws(ui, "login")) return 1;
    quoin_text(ui, "Ann");
    quoin_focus(ui, "password");
    quoin_text(ui, "Open-7");
    quoin_update(ui, 0, 1280, 720);
    quoin_element_click(ui, quoin_find(ui, "sign_in"));
    quoin_update(ui, 0, 1280, 720);

    if (system(arguments[2]) != 0) return 2;
    // Its pages are read only now, from the file that has been replaced.
    if (draws(ui, "hud")) puts("game: drew the old hud");
    QuoinUi *next = quoin_load_file(arguments[1]);
    if (draws(next, "main")) puts("game: drew the new main");
    quoin_free(next);
    quoin_free(ui);

    HMODULE addon = LoadLibraryA("quoin_godot.dll");
    if (addon && GetProcAddress(addon, "gdext_rust_init")) puts("game: found Godot's entry");
    return 0;
}
