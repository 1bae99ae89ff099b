/* Prints what FreeType makes of some characters: freetype FONT SIZE default|light|mono CODE...
 * Each line has the advance, the kerning after the character before, left, top, width and height, then the pixels. */

#include <ft2build.h>
#include FT_FREETYPE_H
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
    FT_Library library;
    FT_Face face;
    if (count < 5 || FT_Init_FreeType(&library) || FT_New_Face(library, arguments[1], 0, &face) ||
        FT_Set_Pixel_Sizes(face, 0, (FT_UInt)atoi(arguments[2]))) {
        return 1;
    }
    int is_mono = strcmp(arguments[3], "mono") == 0;
    int target = is_mono ? FT_LOAD_TARGET_MONO : strcmp(arguments[3], "light") == 0 ? FT_LOAD_TARGET_LIGHT : 0;
    FT_UInt before = 0;
    for (int index = 4; index < count; index++) {
        FT_UInt glyph = FT_Get_Char_Index(face, strtoul(arguments[index], NULL, 10));
        FT_Vector kerning;
        if (!glyph || FT_Get_Kerning(face, before, glyph, FT_KERNING_UNFITTED, &kerning) ||
            FT_Load_Glyph(face, glyph, FT_LOAD_RENDER | target)) {
            return 1;
        }
        const FT_GlyphSlot slot = face->glyph;
        printf("%ld %ld %d %d %u %u", slot->advance.x / 64, kerning.x / 64, slot->bitmap_left, -slot->bitmap_top,
               slot->bitmap.width, slot->bitmap.rows);
        for (unsigned y = 0; y < slot->bitmap.rows; y++) {
            const unsigned char *row = slot->bitmap.buffer + (int)y * slot->bitmap.pitch;
            for (unsigned x = 0; x < slot->bitmap.width; x++) {
                printf(" %d", is_mono ? 255 * (row[x / 8] >> (7 - x % 8) & 1) : row[x]);
            }
        }
        printf("\n");
        before = glyph;
    }
    return 0;
}
